// A scripted model that speaks Chat Completions, or Responses to a request in that form.

import { randomUUID } from "node:crypto";
import { readBody } from "./server.ts";

export const call = (args, more = {}) => ({
  name: "show_widget",
  json: JSON.stringify({ title: "Figure", ...args }),
  ...more,
});

export const edit = (id, old, replacement) => ({
  name: "edit_widget",
  json: JSON.stringify({ id, edits: [{ old, new: replacement }] }),
});

const completionsEvent = (delta, finish_reason) => ({
  object: "chat.completion.chunk",
  choices: [{ index: 0, delta, finish_reason }],
});

function responsesEvent({ content, tool_calls: [call] = [] }, reason) {
  const item_id = `fc_${call?.index}`;
  if (reason) return { type: "response.completed", response: {} };
  if (!call) return { type: "response.output_text.delta", delta: content };
  if (!call.id)
    return { type: "response.function_call_arguments.delta", item_id, delta: call.function.arguments };
  const item = { type: "function_call", id: item_id, call_id: call.id, name: call.function.name };
  return { type: "response.output_item.added", item };
}

/**
 * Answers each request with the next reply, and after them with "Done.". A reply is a function that
 * takes over the response, or a list of text, raw deltas and calls. A call may have an `id`, may `pause` on a promise
 * after `upTo` characters, and then `end` as "length" or "drop".
 */
export function scriptedModel() {
  const [requests, replies] = [[], []];
  async function handle(request, response) {
    response
      .setHeader("access-control-allow-origin", "*")
      .setHeader("access-control-allow-headers", "authorization,content-type");
    if (request.method === "OPTIONS") return response.end();
    const { url, headers } = request;
    requests.push({ ...(await readBody(request)), url, authorization: headers.authorization });
    const reply = replies.shift() ?? ["Done."];
    if (typeof reply === "function") return reply(response);
    const eventOf = requests.at(-1).input ? responsesEvent : completionsEvent;
    const send = (delta, reason = null) =>
      new Promise((resolve) =>
        response.write(`data: ${JSON.stringify(eventOf(delta, reason))}\n\n`, resolve),
      );
    response.writeHead(200, { "content-type": "text/event-stream" });
    let reason = "stop";
    for (const [index, part] of reply.entries()) {
      if (!part.json) {
        await send(typeof part === "string" ? { content: part } : part);
        continue;
      }
      const write = async (text) => {
        for (const piece of text.match(/.{1,40}/gsu) ?? [])
          await send({ tool_calls: [{ index, function: { arguments: piece } }] });
      };
      await send({
        tool_calls: [
          { index, id: part.id ?? `call_${randomUUID()}`, type: "function", function: { name: part.name } },
        ],
      });
      await write(part.json.slice(0, part.upTo));
      await part.pause;
      if (part.end === "drop") return response.destroy();
      if (!part.end) await write(part.json.slice(part.upTo ?? part.json.length));
      reason = part.end ?? "tool_calls";
    }
    await send({}, reason);
    response.end("data: [DONE]\n\n");
  }
  return {
    handle,
    requests,
    script: (...next) => replies.push(...next),
    lastMessage: () => (requests.at(-1)?.messages ?? requests.at(-1)?.input)?.at(-1),
  };
}
