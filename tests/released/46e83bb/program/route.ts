// An AI SDK route. It is both run and type-checked.

import assert from "node:assert/strict";
import { type InferUITools, jsonSchema, simulateReadableStream, streamText, tool, type UIMessage } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { Refusal, type WidgetOptions, type WidgetTools, withWidgets } from "inlay-widget/ai-sdk";

const lookup = tool({ inputSchema: jsonSchema<object>({ type: "object" }), execute: () => "Sunny" });
type Message = UIMessage<unknown, never, InferUITools<WidgetTools & { lookup: typeof lookup }>>;
const asked: Message = { id: "m1", role: "user", parts: [{ type: "text", text: "Draw it." }] };

const settings = await withWidgets({
  id: "chat-7",
  messages: [asked],
  system: "Be brief.",
  tools: { lookup },
});
assert.match(settings.system, /^Be brief\..*show_widget/s);
assert.partialDeepStrictEqual(settings.messages, [{ role: "user", content: [{ text: "Draw it." }] }]);
assert.deepEqual(Object.keys(settings.tools).sort(), [
  "edit_widget",
  "lookup",
  "show_widget",
  "widget_guidelines",
]);
assert.ok(Array.isArray(settings.stopWhen) && settings.experimental_repairToolCall);
const other = await withWidgets({
  messages: [asked],
  tool: "render_widget",
  edits: false,
  softBudgetBytes: 4,
});
assert.deepEqual(Object.keys(other.tools).sort(), ["render_widget", "widget_guidelines"]);

/** Runs one request. The model's first step is a call, with a raw newline that the SDK alone would refuse. */
async function respond(options: Partial<WidgetOptions>): Promise<{ steps: number; message: UIMessage }> {
  const input = '{"title":"Tip","widget_code":"<p>One\nTwo</p>","data":{"rows":"prices.csv"}}';
  const replies = [[{ type: "tool-call", toolCallId: "c1", toolName: "show_widget", input }]];
  const model = new MockLanguageModelV3({
    async doStream() {
      const parts = replies.shift() ?? [];
      const finishReason = { unified: parts.length > 0 ? "tool-calls" : "stop" };
      const finish = { type: "finish", finishReason, usage: { inputTokens: {}, outputTokens: {} } };
      return { stream: simulateReadableStream({ chunks: [...parts, finish] as never[] }) };
    },
  });
  const settings = await withWidgets({ messages: [asked], readData: () => "item,price", ...options });
  const { promise, resolve } = Promise.withResolvers<UIMessage>();
  await streamText({ model, ...settings })
    .toUIMessageStreamResponse({ onFinish: ({ responseMessage }) => resolve(responseMessage) })
    .text();
  return { steps: model.doStreamCalls.length, message: { ...(await promise), id: "m2" } };
}

const { steps, message } = await respond({});
assert.equal(steps, 1);
const sources = [{ name: "rows", reference: "prices.csv", text: "item,price" }];
assert.partialDeepStrictEqual(message.parts, [
  { type: "tool-show_widget", state: "output-available", output: { sources } },
]);
assert.equal((await respond({ report: false })).steps, 2);

// The server labels a follow-up itself, and refuses one that is forged or over the limit.
function following(resultSeq: number): Promise<{ messages: unknown[] }> {
  const metadata = { inlay: { followUp: { resultSeq, text: "More" } } };
  const last: UIMessage = { id: "m3", role: "user", parts: [{ type: "text", text: "Unlabelled" }], metadata };
  return withWidgets({ id: "chat-8", messages: [asked, message, last], readData: () => undefined });
}
await assert.rejects(following(99), Refusal);
for (let count = 0; count < 4; count++)
  assert.match(JSON.stringify((await following(1)).messages.at(-1)), /no user authorization.*More/);
await assert.rejects(following(1), (error) => error instanceof Refusal && error.code === "rate-limited");

console.log("ran to the end");
