// Reads streams as the providers' SDKs give them. It is both run and type-checked.

import assert from "node:assert/strict";
import Anthropic from "@anthropic-ai/sdk";
import { readStream, type StreamEvent, type StreamSource } from "inlay-widget/streams";
import OpenAI from "openai";

const read = (source: StreamSource): Promise<StreamEvent[]> => Array.fromAsync(readStream(source));
const textOf = (events: { type?: string; [key: string]: unknown }[]): string =>
  events
    .map((event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`)
    .join("");
const answering = (body: string) => ({
  apiKey: "scripted",
  fetch: async () => new Response(body, { headers: { "content-type": "text/event-stream" } }),
});

const [id, name, json] = ["call_1", "show_widget", '{"title":"Tip","widget_code":"<p>茶</p>"}'];
const completion = (text: string, finish_reason: string): string =>
  textOf(
    [
      { role: "assistant", content: "Hi" },
      { tool_calls: [{ index: 0, id, type: "function", function: { name, arguments: text } }] },
      {},
    ].map((delta, at) => ({
      id: "c",
      choices: [{ index: 0, delta, finish_reason: at === 2 ? finish_reason : null }],
    })),
  );
const whole = completion(json, "tool_calls");
const usage = { input_tokens: 1, output_tokens: 1 };
const message = textOf([
  { type: "message_start", message: { id: "m", role: "assistant", content: [], usage } },
  { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
  { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "Hi" } },
  { type: "content_block_stop", index: 0 },
  { type: "content_block_start", index: 1, content_block: { type: "tool_use", id, name, input: {} } },
  { type: "content_block_delta", index: 1, delta: { type: "input_json_delta", partial_json: json } },
  { type: "content_block_stop", index: 1 },
  { type: "message_delta", delta: { stop_reason: "tool_use" }, usage },
  { type: "message_stop" },
]);

const { completions } = new OpenAI(answering(whole)).chat;
const { messages } = new Anthropic(answering(message));
const asked = { model: "scripted", messages: [], max_tokens: 9 };
const SOURCES: (() => StreamSource | Promise<StreamSource>)[] = [
  () => new Response(whole).body?.pipeThrough(new TextDecoderStream()) as ReadableStream<string>,
  () => completions.create({ ...asked, stream: true }),
  () => completions.stream(asked),
  () => completions.stream(asked).toReadableStream(),
  () => messages.create({ ...asked, stream: true }),
  () => messages.stream(asked),
  () => messages.stream(asked).toReadableStream(),
];
for (const open of SOURCES)
  assert.partialDeepStrictEqual(
    await read(await open()),
    [
      { type: "text", text: "Hi" },
      { type: "call-start", id, name },
      { type: "call-end", arguments: json, ending: "complete" },
      { type: "finish" },
    ],
    String(open),
  );

for (const [text, reason, ending] of [
  [json.slice(0, -5), "length", "cut"],
  ['{"title" 7}', "tool_calls", "malformed"],
])
  assert.partialDeepStrictEqual(await read(new Response(completion(text, reason))), [
    { type: "call-end", ending },
  ]);

const retried = textOf([
  { type: "start-step" },
  { type: "text-delta", id: "a", delta: "Kept" },
  { type: "finish-step" },
  { type: "start-step" },
  { type: "text-delta", id: "b", delta: " and taken back" },
  { type: "tool-input-start", toolCallId: id, toolName: name },
  { type: "reset-step" },
  { type: "finish" },
]);
assert.partialDeepStrictEqual(await read(new Response(retried)), [
  { type: "reset", textLength: 4, firstCall: 0 },
]);

console.log("ran to the end");
