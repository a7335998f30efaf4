// A scripted model that speaks Anthropic Messages on loopback.

import { randomUUID } from "node:crypto";
import { listen, readBody } from "../support/server.ts";

export const widget = (widget_code, more = {}) => ({
  tool: "show_widget",
  json: JSON.stringify({ title: "Figure", widget_code, ...more }),
});

export const edit = (id, old, replacement) => ({
  tool: "edit_widget",
  json: JSON.stringify({ id, edits: [{ old, new: replacement }] }),
});

/** All the text of a request's messages, tool results included. */
export function textOf(messages) {
  const flatten = (content) =>
    typeof content === "string"
      ? [content]
      : content.flatMap((block) => block.text ?? flatten(block.content ?? []));
  return messages.flatMap(({ content }) => flatten(content)).join("\n");
}

/**
 * `reply(request)` gives `{ blocks, stop }`. A block is text, or `{ tool, json }`, which may have
 * an `id`, may `pause` on a promise after `upTo` characters, and may then `drop` the connection.
 */
export async function startModel(reply, pace = () => undefined) {
  const requests = [];
  const model = await listen(async (request, response) => {
    const body = await readBody(request);
    requests.push(body);
    const { blocks, stop = blocks.some((block) => block.tool) ? "tool_use" : "end_turn" } = await reply(body);
    const send = (type, data) =>
      response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" });
    send("message_start", {
      message: {
        id: randomUUID(),
        role: "assistant",
        model: body.model,
        content: [],
        usage: { input_tokens: 9, output_tokens: 0 },
      },
    });
    for (const [index, block] of blocks.entries()) {
      const content_block = block.tool
        ? { type: "tool_use", id: block.id ?? `call_${randomUUID()}`, name: block.tool, input: {} }
        : { type: "text", text: "" };
      send("content_block_start", { index, content_block });
      const write = async (text) => {
        for (const piece of text.match(/.{1,40}/gsu) ?? []) {
          send("content_block_delta", {
            index,
            delta: block.tool
              ? { type: "input_json_delta", partial_json: piece }
              : { type: "text_delta", text: piece },
          });
          await pace();
        }
      };
      const text = block.json ?? block;
      await write(text.slice(0, block.upTo));
      await block.pause;
      if (block.drop) return response.destroy();
      await write(text.slice(block.upTo ?? text.length));
      send("content_block_stop", { index });
    }
    send("message_delta", { delta: { stop_reason: stop }, usage: { output_tokens: 9 } });
    send("message_stop", {});
    response.end();
  });
  return { ...model, requests };
}
