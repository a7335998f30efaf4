// A server that uses the package by its exports. It is both run and type-checked.

import assert from "node:assert/strict";
import "inlay-widget/element";
import {
  type Config,
  createHost,
  type Finding,
  type FixRequest,
  type FollowUp,
  type FollowUpRequest,
  type Host,
  type Outcome,
  type Provider,
  Refusal,
} from "inlay-widget/host";
import { type Ending, readStream, type StreamEvent, type StreamSource } from "inlay-widget/streams";

for (const name of ["frame.html", "package.json", "icon", "locale/zh.json", "model", "client"])
  assert.match(import.meta.resolve(`inlay-widget/${name}`), /^file:/);

const host: Host = await createHost();
assert.match(host.prompt, /show_widget/);

type Offered = { name?: string; function?: { name: string } };
const names = (of: Host, provider: Provider) =>
  of.tools<Offered>(provider).map((tool) => (provider === "openai" ? tool.function?.name : tool.name));
for (const provider of ["openai", "openai-responses", "anthropic"] as const)
  assert.deepEqual(names(host, provider), ["show_widget", "widget_guidelines"]);

host.beginTurn();
const ARGS = { title: "Tip", widget_code: "<button>Split it</button>" };
const first: Outcome = host.call("call_1", "show_widget", JSON.stringify(ARGS));
assert.deepEqual([first.isError, first.resultSeq, first.replaces], [false, 1, null]);
assert.partialDeepStrictEqual(first.result, { accepted: true, kind: "html", bytes: 25, overBudget: false });
assert.match(first.text, /\bw0\b/);

const findings: Finding[] = [{ code: "clipped-text", message: "The total is cut off." }];
assert.match(host.receipt(first.resultSeq, findings) ?? "", /clipped-text.*The total is cut off/);
assert.equal(host.receipt(99, findings), undefined);
assert.equal(host.laterReport(first.resultSeq, findings), undefined);
assert.match(host.laterReport(first.resultSeq, [{ code: "script-error", message: "boom" }]) ?? "", /boom/);

// A stored conversation is reopened by repeating its calls, so these numbers and ids are stored data.
const repair = host.call("call_2", "show_widget", { ...ARGS, replaces: "w0" });
assert.deepEqual([repair.isError, repair.resultSeq, repair.replaces], [false, 3, 1]);
const guidelines = host.call("call_3", "widget_guidelines", { modules: ["chart"] });
assert.deepEqual([guidelines.isError, guidelines.resultSeq], [false, 5]);
assert.equal(host.call("call_4", "show_widget", { ...ARGS, replaces: "w99" }).isError, true);
const drawing = host.call("call_5", "show_widget", { title: "Dot", widget_code: "<svg></svg>" });
assert.deepEqual([drawing.isError, drawing.resultSeq], [false, 9]);

function refusalOf(request: FollowUpRequest): string | undefined {
  try {
    host.followUp(request);
    return undefined;
  } catch (error) {
    assert.ok(error instanceof Refusal && error.message);
    return error.code;
  }
}
const followUp: FollowUp = host.followUp({ resultSeq: 3, text: "By three?" });
assert.match(followUp.text, /no user authorization.*By three\?$/s);
assert.match(followUp.summary, /By three\?/);
const fixRequest: FixRequest = { resultSeq: 3, findings };
assert.match(host.fix(fixRequest).text, /w2.*The total is cut off/s);
for (const [resultSeq, text, code] of [
  [-1, "x", "invalid-seq"],
  [99, "x", "no-such-result"],
  [5, "x", "not-a-widget-result"],
  [9, "x", "not-interactive"],
  [3, " ", "blank"],
  [3, "x".repeat(5000), "too-long"],
  [3, "third", undefined],
  [3, "fourth", undefined],
  [3, "fifth", "rate-limited"],
] as const)
  assert.equal(refusalOf({ resultSeq, text }), code);

const config: Config = { tool: "render_widget", softBudgetBytes: 4 };
const other = await createHost(config);
assert.deepEqual(names(other, "openai"), ["render_widget", "widget_guidelines"]);
assert.partialDeepStrictEqual(
  other.call("call_1", "render_widget", { html: "<p>x</p>", height: 99, allowScripts: true }).result,
  { rendered: true, height: 99, scripted: true, overBudget: true },
);

async function read(source: StreamSource): Promise<StreamEvent[]> {
  return Array.fromAsync(readStream(source));
}
async function* objects(events: object[]) {
  yield* events;
}
const json = JSON.stringify(ARGS);
const [id, name] = ["call_1", "show_widget"];
const item = { type: "function_call", id: "item_1", call_id: id, name };
const WIRES: object[][] = [
  [
    { choices: [{ delta: { reasoning_content: "Hm" } }] },
    { choices: [{ delta: { content: "Hi" } }] },
    { choices: [{ delta: { tool_calls: [{ index: 0, id, function: { name, arguments: json } }] } }] },
    { choices: [{ delta: {}, finish_reason: "tool_calls" }] },
  ],
  [
    { type: "response.output_text.delta", delta: "Hi" },
    { type: "response.output_item.added", output_index: 1, item },
    { type: "response.function_call_arguments.delta", output_index: 1, item_id: item.id, delta: json },
    { type: "response.completed", response: { status: "completed" } },
  ],
  [
    { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "Hi" } },
    { type: "content_block_start", index: 1, content_block: { type: "tool_use", id, name } },
    { type: "content_block_delta", index: 1, delta: { type: "input_json_delta", partial_json: json } },
    { type: "message_delta", delta: { stop_reason: "tool_use" } },
  ],
  [
    { type: "text-delta", id: "text_1", delta: "Hi" },
    { type: "tool-input-start", toolCallId: id, toolName: name },
    { type: "tool-input-delta", toolCallId: id, inputTextDelta: json },
    { type: "tool-input-available", toolCallId: id, toolName: name, input: ARGS },
    { type: "tool-output-available", toolCallId: id, output: "Shown" },
    { type: "finish" },
  ],
];
const ending: Ending = "complete";
for (const wire of WIRES) {
  const body = () => new Response(wire.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  for (const source of [body(), body().body as ReadableStream, objects(wire)]) {
    assert.partialDeepStrictEqual(await read(source), [
      ...(wire === WIRES[0] ? [{ type: "reasoning", text: "Hm" }] : []),
      { type: "text", text: "Hi" },
      { type: "call-start", index: 0, id, name },
      { type: "call-delta", index: 0, delta: json },
      { type: "call-end", index: 0, arguments: json, ending, revised: false },
      ...(wire === WIRES[3] ? [{ type: "call-result", index: 0, isError: false, text: "Shown" }] : []),
      { type: "finish" },
    ]);
  }
}
assert.partialDeepStrictEqual(await read(new Response("slow down", { status: 429 })), [
  { type: "error" },
  { type: "finish", reason: null },
]);

console.log("ran to the end");
