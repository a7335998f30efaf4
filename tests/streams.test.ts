// The packed reader against each provider's own package, on the same bytes.

import assert from "node:assert/strict";
import { test } from "node:test";
import Anthropic from "@anthropic-ai/sdk";
import { jsonSchema, simulateReadableStream, streamText, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import OpenAI from "openai";
import { createHost } from "../dist/package/dist/host/host.js";
import { readStream } from "../dist/package/dist/host/streams.js";

const CALLS = ["<p>图 😀\n</p>", '<svg viewBox="0 0 9 9"/>'].map((widget_code, index) => ({
  id: `call_${index}`,
  name: "show_widget",
  arguments: JSON.stringify({ title: "T", widget_code }),
}));
const pieces = (text) => text.match(/.{1,7}/gsu);
const asCall = (id, name, text) => ({ id, name, arguments: text });

/** Three bytes at a time, with CRLF and a comment, so that splits fall inside characters. */
function sse(events) {
  const lines = events.map(
    (event) =>
      `${event.type ? `event: ${event.type}\r\n` : ""}data: ${event === "[DONE]" ? event : JSON.stringify(event)}`,
  );
  const bytes = Buffer.from(`: keep-alive\r\n\r\n${lines.join("\r\n\r\n")}\r\n\r\n`);
  const chunks = Array.from({ length: Math.ceil(bytes.length / 3) }, (_, at) =>
    bytes.subarray(at * 3, at * 3 + 3),
  );
  return new Response(ReadableStream.from(chunks), { headers: { "content-type": "text/event-stream" } });
}
const client = (events) => ({
  apiKey: "scripted",
  baseURL: "http://127.0.0.1:1",
  fetch: async () => sse(events),
});

async function read(source) {
  const events = await Array.fromAsync(readStream(source));
  const of = (type, index) => events.filter((event) => event.type === type && event.index === index);
  const starts = events.filter(({ type }) => type === "call-start");
  return {
    text: of("text")
      .map(({ text }) => text)
      .join(""),
    calls: starts.map(({ id, name, index }) =>
      asCall(
        id,
        name,
        of("call-delta", index)
          .map(({ delta }) => delta)
          .join(""),
      ),
    ),
    endings: starts.flatMap(({ index }) => of("call-end", index).map(({ ending }) => ending)),
    results: starts.flatMap(({ index }) => of("call-result", index).map(({ isError }) => isError)),
    reason: events.at(-1).reason,
  };
}
const whole = (reason, results = []) => ({
  text: "Here.",
  calls: CALLS,
  endings: ["complete", "complete"],
  results,
  reason,
});

test("Chat Completions, with interleaved calls, reads as the openai package reads it", async () => {
  const chunk = (delta, finish_reason = null) => ({
    id: "c",
    object: "chat.completion.chunk",
    choices: [{ index: 0, delta, finish_reason }],
  });
  const deltas = CALLS.flatMap((call, index) =>
    pieces(call.arguments).map((text, at) => ({ at, index, text })),
  );
  const events = [
    chunk({ role: "assistant", content: "Here." }),
    ...CALLS.map(({ id, name }, index) =>
      chunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] }),
    ),
    ...deltas
      .sort((a, b) => a.at - b.at)
      .map(({ index, text }) => chunk({ tool_calls: [{ index, function: { arguments: text } }] })),
    chunk({}, "tool_calls"),
    { id: "c", choices: [], usage: { total_tokens: 9 } },
    "[DONE]",
  ];
  const { completions } = new OpenAI(client(events)).chat;
  const { tool_calls } = await completions.stream({ model: "m", messages: [] }).finalMessage();
  assert.deepEqual(
    tool_calls.map(({ id, function: f }) => asCall(id, f.name, f.arguments)),
    CALLS,
  );
  assert.deepEqual(await read(sse(events)), whole("tool_calls"));
  assert.deepEqual(
    await read(await completions.create({ model: "m", messages: [], stream: true })),
    whole("tool_calls"),
  );
});

test("Responses reads as the openai package reads it", async () => {
  const message = { type: "message", id: "msg", role: "assistant", content: [] };
  const place = { item_id: "msg", output_index: 0, content_index: 0 };
  const events = [
    { type: "response.created", response: { id: "r", output: [] } },
    { type: "response.output_item.added", output_index: 0, item: message },
    {
      type: "response.content_part.added",
      ...place,
      part: { type: "output_text", text: "", annotations: [] },
    },
    { type: "response.output_text.delta", ...place, delta: "Here." },
    ...CALLS.flatMap(({ id, name, arguments: text }, index) => {
      const at = { item_id: `fc_${index}`, output_index: index + 1 };
      return [
        {
          type: "response.output_item.added",
          output_index: index + 1,
          item: { type: "function_call", id: at.item_id, call_id: id, name, arguments: "" },
        },
        ...pieces(text).map((delta) => ({ type: "response.function_call_arguments.delta", ...at, delta })),
        { type: "response.function_call_arguments.done", ...at, name, arguments: text },
      ];
    }),
  ];
  // With no final event, the package's answer is what it put together from the deltas.
  const { output } = await new OpenAI(client(events)).responses
    .stream({ model: "m", input: "" })
    .finalResponse();
  assert.deepEqual(
    output.slice(1).map((item) => asCall(item.call_id, item.name, item.arguments)),
    CALLS,
  );
  assert.deepEqual(
    await read(sse([...events, { type: "response.completed", response: { id: "r", output } }])),
    whole("completed"),
  );
});

test("Anthropic Messages reads as the Anthropic package reads it", async () => {
  const block = (index, content_block, deltas) => [
    { type: "content_block_start", index, content_block },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
  const events = [
    { type: "message_start", message: { id: "m", role: "assistant", content: [], usage: {} } },
    { type: "ping" },
    ...block(0, { type: "text", text: "" }, [{ type: "text_delta", text: "Here." }]),
    ...CALLS.flatMap(({ id, name, arguments: text }, index) =>
      block(
        index + 1,
        { type: "tool_use", id, name, input: {} },
        pieces(text).map((partial_json) => ({ type: "input_json_delta", partial_json })),
      ),
    ),
    { type: "message_delta", delta: { stop_reason: "tool_use" }, usage: {} },
    { type: "message_stop" },
  ];
  const stream = () =>
    new Anthropic(client(events)).messages.stream({ model: "m", max_tokens: 9, messages: [] });
  const { content } = await stream().finalMessage();
  assert.deepEqual(
    content.slice(1).map(({ id, name, input }) => asCall(id, name, JSON.stringify(input))),
    CALLS,
  );
  assert.deepEqual(await read(sse(events)), whole("tool_use"));
  assert.deepEqual(await read(stream()), whole("tool_use"));
});

async function aiSdk(calls, unified) {
  const host = await createHost();
  const { parameters } = host.tools("openai").find((each) => each.function.name === "show_widget").function;
  const chunks = [
    { type: "text-start", id: "t" },
    { type: "text-delta", id: "t", delta: "Here." },
    { type: "text-end", id: "t" },
    ...calls.flatMap(({ id, name: toolName, arguments: input }) => [
      { type: "tool-input-start", id, toolName },
      ...pieces(input).map((delta) => ({ type: "tool-input-delta", id, delta })),
      { type: "tool-input-end", id },
      { type: "tool-call", toolCallId: id, toolName, input },
    ]),
    { type: "finish", finishReason: { unified }, usage: { inputTokens: {}, outputTokens: {} } },
  ];
  const execute = (args, { toolCallId }) => host.call(toolCallId, "show_widget", args).text;
  return streamText({
    model: new MockLanguageModelV3({ doStream: { stream: simulateReadableStream({ chunks }) } }),
    tools: { show_widget: tool({ inputSchema: jsonSchema(parameters), execute }) },
    prompt: "Draw.",
  }).toUIMessageStreamResponse();
}

test("the UI stream that the ai package emits gives calls and their results", async () => {
  assert.deepEqual(await read(await aiSdk(CALLS, "tool-calls")), whole("tool-calls", [false, false]));
});

test("a call that the ai package got cut is cut, with what arrived", async () => {
  const calls = [{ ...CALLS[1], arguments: CALLS[1].arguments.slice(0, 35) }];
  assert.deepEqual(await read(await aiSdk(calls, "length")), {
    text: "Here.",
    calls,
    endings: ["cut"],
    results: [true],
    reason: "length",
  });
});
