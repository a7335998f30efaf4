// Stand-ins that refuse what each provider's documentation says that it refuses. Each thinks, calls
// the app's `lookup` tool, and answers once it has a result.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";

const ARGUMENTS = '{"city":"北京"}';

function only(object, ...keys) {
  for (const key of Object.keys(object)) assert.ok(keys.includes(key), `unknown field ${key}`);
}

/** `keys` are the fields that an assistant message may have, beyond the standard ones. */
function completions({ keys = [], thoughts = [], onCall = {}, id = (count) => `call_${count}`, check }) {
  return ({ messages, ...rest }) => {
    only(rest, "model", "tools", "stream");
    assert.ok(
      !(rest.tools && /^gpt-(5\.6|6)/.test(rest.model)),
      `Function tools with reasoning_effort are not supported for ${rest.model} in /v1/chat/completions. Use /v1/responses.`,
    );
    const open = [];
    for (const [index, message] of messages.entries()) {
      only(
        message,
        "role",
        "content",
        "tool_calls",
        "tool_call_id",
        ...(message.role === "assistant" ? keys : []),
      );
      if (message.role === "tool") assert.equal(message.tool_call_id, open.shift());
      else assert.deepEqual(open, [], "a call has no result");
      for (const call of message.tool_calls ?? []) {
        only(call, "id", "type", "function", ...Object.keys(onCall));
        JSON.parse(call.function.arguments);
        open.push(call.id);
      }
      check?.(message, messages[index - 1]);
    }
    const call = {
      index: 0,
      id: id(messages.length),
      type: "function",
      function: { name: "lookup", arguments: ARGUMENTS },
      ...onCall,
    };
    const isAnswer = messages.at(-1).role === "tool";
    const deltas = [
      { role: "assistant" },
      ...(isAnswer ? [{ content: "Sunny." }] : [...thoughts, { tool_calls: [call] }]),
    ];
    const choices = [
      ...deltas.map((delta) => ({ delta })),
      { delta: {}, finish_reason: isAnswer ? "stop" : "tool_calls" },
    ];
    return choices.map((choice) => ({ id: "c", choices: [{ index: 0, ...choice }] }));
  };
}

const SIGNED = { google: { thought_signature: "SIG" } };
const DETAIL = { type: "reasoning.text", index: 0, format: "anthropic-claude-v1" };

export const COMPLETIONS = {
  OpenAI: completions({}),
  Groq: completions({ keys: ["reasoning"], thoughts: [{ reasoning: "hm" }] }),
  Mistral: completions({
    id: (count) => String(count).padStart(9, "a"),
    thoughts: [{ content: [{ type: "thinking", thinking: [{ type: "text", text: "hm" }] }] }],
    check: ({ role }, before) => assert.ok(role !== "user" || before.role !== "tool", "user after tool"),
  }),
  DeepSeek: completions({
    keys: ["reasoning_content"],
    thoughts: [{ reasoning_content: "hm" }],
    check: ({ role, tool_calls, reasoning_content }) =>
      role === "assistant" && assert.equal(reasoning_content, tool_calls ? "hm" : ""),
  }),
  Gemini: completions({
    onCall: { extra_content: SIGNED },
    check: ({ tool_calls }) => tool_calls && assert.deepEqual(tool_calls[0].extra_content, SIGNED),
  }),
  OpenRouter: completions({
    keys: ["reasoning", "reasoning_details"],
    thoughts: [{ text: "h" }, { text: "m" }, { signature: "SIG" }].map((piece) => ({
      reasoning: piece.text,
      reasoning_details: [{ ...DETAIL, ...piece }],
    })),
    check: ({ tool_calls, reasoning_details }) =>
      tool_calls && assert.deepEqual(reasoning_details, [{ ...DETAIL, text: "hm", signature: "SIG" }]),
  }),
};

export const THINKING_REFUSED =
  "Invalid `signature` in `thinking` block. The block is bound to a different conversation.";

/** Claude binds a thinking block to all that came before it. */
export function signatureOf(...before) {
  return createHash("sha256").update(JSON.stringify(before)).digest("hex");
}

export function anthropic({ messages, max_tokens, tools, ...rest }) {
  only(rest, "model", "system", "stream");
  assert.ok(max_tokens > 0 && tools.every((tool) => tool.input_schema.type === "object"));
  let open = [];
  const bound = (count) => signatureOf(rest.system, tools, messages.slice(0, count));
  for (const [index, { role, content, ...more }] of messages.entries()) {
    assert.ok(["user", "assistant"].includes(role) && content.length > 0);
    only(more);
    const blocks = typeof content === "string" ? [{ type: "text", text: content }] : content;
    const of = (type) => blocks.filter((block) => block.type === type);
    assert.ok(
      of("text").every(({ text }) => text.trim()),
      "blank text",
    );
    for (const result of of("tool_result")) only(result, "type", "tool_use_id", "content", "is_error");
    assert.deepEqual(
      of("tool_result").map(({ tool_use_id }) => tool_use_id),
      open,
    );
    open = of("tool_use").map(({ id }) => id);
    for (const { thinking, signature } of of("thinking"))
      assert.ok(thinking === "hm" && signature === bound(index), THINKING_REFUSED);
  }
  const block = (index, content_block, ...deltas) => [
    { type: "content_block_start", index, content_block },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
  const isAnswer = Array.isArray(messages.at(-1).content);
  const calling = [
    block(
      0,
      { type: "thinking", thinking: "" },
      { type: "thinking_delta", thinking: "hm" },
      { type: "signature_delta", signature: bound(messages.length) },
    ),
    block(1, { type: "text", text: "" }),
    block(
      2,
      { type: "tool_use", id: `toolu_${messages.length}`, name: "lookup", input: {} },
      { type: "input_json_delta", partial_json: ARGUMENTS },
    ),
  ];
  return [
    {
      type: "message_start",
      message: { id: "m", type: "message", role: "assistant", content: [], usage: {} },
    },
    ...(isAnswer
      ? block(0, { type: "text", text: "" }, { type: "text_delta", text: "Sunny." })
      : calling.flat()),
    { type: "message_delta", delta: { stop_reason: isAnswer ? "end_turn" : "tool_use" }, usage: {} },
    { type: "message_stop" },
  ];
}

export function responses({ input, tools, ...rest }) {
  only(rest, "model", "instructions", "stream");
  assert.ok(tools.every(({ type, name }) => type === "function" && name));
  for (const [index, item] of input.entries()) {
    if (item.type === "function_call_output") only(item, "type", "call_id", "output");
    if (item.type === "reasoning") {
      assert.equal(
        item.encrypted_content,
        "SEALED",
        `The encrypted content for item ${item.id} could not be verified.`,
      );
      assert.equal(input[index + 1]?.id, item.id.replace("rs", "fc"));
    }
    if (item.type !== "function_call") continue;
    if (item.id) assert.equal(input[index - 1].encrypted_content, "SEALED", "a call without its reasoning");
    assert.equal(input[index + 1].call_id, item.call_id, "a call has no result");
  }
  const count = input.length;
  const said = { type: "output_text", text: "Sunny.", annotations: [] };
  const output =
    input.at(-1).type === "function_call_output"
      ? [{ type: "message", id: `msg_${count}`, role: "assistant", status: "completed", content: [said] }]
      : [
          { type: "reasoning", id: `rs_${count}`, summary: [], encrypted_content: "SEALED" },
          {
            type: "function_call",
            id: `fc_${count}`,
            call_id: `call_${count}`,
            name: "lookup",
            arguments: ARGUMENTS,
          },
        ];
  const streamed = (item, output_index) => {
    const at = { item_id: item.id, output_index, content_index: 0 };
    const [empty, ...deltas] = {
      reasoning: [{ encrypted_content: null }],
      function_call: [
        { arguments: "" },
        { type: "response.function_call_arguments.delta", ...at, delta: ARGUMENTS },
      ],
      message: [
        { content: [], status: "in_progress" },
        { type: "response.content_part.added", ...at, part: { ...said, text: "" } },
        { type: "response.output_text.delta", ...at, delta: said.text },
      ],
    }[item.type];
    return [
      { type: "response.output_item.added", output_index, item: { ...item, ...empty } },
      ...deltas,
      { type: "response.output_item.done", output_index, item },
    ];
  };
  return [
    { type: "response.created", response: { id: "r", object: "response", output: [] } },
    ...output.flatMap(streamed),
    { type: "response.completed", response: { id: "r", object: "response", status: "completed", output } },
  ];
}

/** A `fetch` for an SDK's client. */
export const fetching =
  (standIn) =>
  async (_, { body }) => {
    try {
      const events = standIn(JSON.parse(body));
      const lines = events.map(
        (event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
      );
      return new Response(lines.join(""), { headers: { "content-type": "text/event-stream" } });
    } catch ({ message }) {
      return Response.json({ error: { message } }, { status: 400 });
    }
  };
