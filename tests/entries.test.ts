// The packed JavaScript entries, given each wrong type in each place.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as dsh from "../dist/package/dist/dsh/index.js";
import { createHost } from "../dist/package/dist/host/host.js";
import { createChat, drawStream, readStream } from "../dist/package/dist/host/streams.js";

const SAMPLES = { string: "7", number: 7, boolean: true, bigint: 7n, symbol: Symbol(), function: () => 7 };
const VALUES = { ...SAMPLES, object: {}, array: [], null: null, undefined };
const ABSENT = "null undefined";
const WIDGET = { title: "Tip", widget_code: "<button>Split</button>" };
const FAULT = { code: "blank", message: "Nothing visible was drawn." };
const into = { append: () => undefined };
const reply = () => [{ choices: [{ delta: { content: "Hi" }, finish_reason: "stop" }] }];

function dshService(events = []) {
  const services = new Map();
  const ignore = () => undefined;
  const provide = (name, service) => services.set(name, service);
  const get = () => ({ get: ignore, observeSession: async () => ({ events, [Symbol.dispose]: ignore }) });
  dsh.apply({ agents: { get: ignore }, get, on: ignore, inject: ignore, provide }, {});
  return services.get("visualizer");
}

/** Each row is an argument's name, the types that it takes, and a call that puts a value there. */
async function refusesWrongTypes(rows) {
  for (const [name, right, call] of rows)
    for (const [type, value] of Object.entries(VALUES).filter(([type]) => !right.split(" ").includes(type)))
      await assert.rejects(
        async () => call(value),
        (error) => error instanceof TypeError && error.message.startsWith(`${name} must be `),
        `${name}, given ${type}`,
      );
}

const findingRows = (name, call) => [
  [name, "array", call],
  [`${name}[1]`, "object", (v) => call([FAULT, v])],
  [`${name}[0].code`, "string", (v) => call([{ ...FAULT, code: v }])],
  [`${name}[0].message`, "string", (v) => call([{ ...FAULT, message: v }])],
  [`${name}[0].severity`, "string undefined", (v) => call([{ ...FAULT, severity: v }])],
];
const followUpRows = (name, call) => [
  [name, "object", call],
  [`${name}.resultSeq`, "number", (v) => call({ resultSeq: v, text: "Hi" })],
  [`${name}.text`, "string", (v) => call({ resultSeq: 1, text: v })],
];
const fixRows = (name, call) => [
  [name, "object", call],
  [`${name}.resultSeq`, "number", (v) => call({ resultSeq: v, findings: [FAULT] })],
  ...findingRows(`${name}.findings`, (findings) => call({ resultSeq: 1, findings })),
];

test("the host names a wrong argument, and then works as if it had not been called", async () => {
  const [host, untouched] = [await createHost(), await createHost()];
  await refusesWrongTypes([
    ["createHost: config", `object ${ABSENT}`, createHost],
    ["createHost: config.tool", "string undefined", (tool) => createHost({ tool })],
    ["createHost: config.softBudgetBytes", `number ${ABSENT}`, (v) => createHost({ softBudgetBytes: v })],
    ["host.tools: provider", "string", host.tools],
    ["host.call: id", "string", (v) => host.call(v, "show_widget", WIDGET)],
    ["host.call: name", "string", (v) => host.call("c", v, WIDGET)],
    ["host.call: args", `string object array ${ABSENT}`, (v) => host.call("c", "show_widget", v)],
    ...["receipt", "laterReport"].flatMap((method) => [
      [`host.${method}: resultSeq`, "number", (v) => host[method](v, [])],
      ...findingRows(`host.${method}: findings`, (v) => host[method](1, v)),
    ]),
    ...followUpRows("host.followUp: request", host.followUp),
    ...fixRows("host.fix: request", host.fix),
  ]);
  assert.throws(() => host.call(7, "show_widget", WIDGET), {
    message: "host.call: id must be a string, but was 7",
  });
  assert.deepEqual(host.call("c", "show_widget", WIDGET), untouched.call("c", "show_widget", WIDGET));
  assert.match(host.followUp({ resultSeq: 1, text: "By 3?" }).text, /"Tip" wrote/);
});

test("the streams and the chat name a wrong argument, and then work", async () => {
  const chat = await createChat({ into, request: reply, onMessage: () => undefined });
  const optionRows = (name, call) => [
    [`${name}: options.into`, "", (v) => call({ into: v })],
    [`${name}: options.host`, ABSENT, (v) => call({ host: v })],
    [`${name}: options.onText`, "function undefined", (v) => call({ onText: v })],
    [`${name}: options.onCard`, `function ${ABSENT}`, (v) => call({ onCard: v })],
    [`${name}: options.reportWaitMs`, "number undefined", (v) => call({ reportWaitMs: v })],
  ];
  await refusesWrongTypes([
    ["readStream: source", "array", readStream],
    ["drawStream: source", "array", (v) => drawStream(v, { into })],
    ["drawStream: options", "object", (v) => drawStream(reply(), v)],
    ...optionRows("drawStream", (more) => drawStream(reply(), { into, ...more })),
    ["createChat: options", "object", createChat],
    ["createChat: options.request", "function", (request) => createChat({ into, request })],
    ...optionRows("createChat", (more) => createChat({ into, request: reply, ...more })),
    ["chat.send: text", "string", chat.send],
  ]);
  await chat.send("Hello");
  assert.deepEqual(
    chat.messages.slice(1).map(({ content }) => content),
    ["Hello", "Hi"],
  );
});

test("a chunk of the wrong type fails its stream, by name", async () => {
  assert.deepEqual(await Array.fromAsync(readStream([undefined])), [
    { type: "error", message: "Each chunk of the stream must be a string or an object, but was undefined" },
    { type: "finish", reason: null },
  ]);
});

test("the service that dsh hands to other plugins names a wrong argument, and then works", async () => {
  const service = dshService();
  const report = { callId: "c", findings: [FAULT] };
  await refusesWrongTypes([
    ["visualizer.servesPreset: preset", `string ${ABSENT}`, service.servesPreset],
    ["visualizer.execute: execution.callId", "string", (callId) => service.execute(WIDGET, { callId })],
    [
      "visualizer.execute: execution.agent.id",
      "string",
      (id) => service.execute(WIDGET, { callId: "c", agent: { id } }),
    ],
    ...["accepted", "earlierRecords", "report", "sendPrompt", "requestFix"].map((method) => [
      `visualizer.${method}: agentId`,
      "string",
      service[method],
    ]),
    ["visualizer.drawing: callId", "string", (v) => service.drawing("", v, 1)],
    [
      "visualizer.values: values[0].label",
      "string",
      (label) => service.values("", 1, [{ label, value: "" }]),
    ],
    [
      "visualizer.ask: request.question",
      "string",
      (question) => service.ask("", { resultSeq: 1, question, part: {} }),
    ],
    ["visualizer.accepted: callId", "string", (v) => service.accepted("", v)],
    ["visualizer.report: request.callId", "string", (callId) => service.report("", { ...report, callId })],
    ...findingRows("visualizer.report: request.findings", (findings) =>
      service.report("", { ...report, findings }),
    ),
    ...followUpRows("visualizer.sendPrompt: request", (v) => service.sendPrompt("", v)),
    ...fixRows("visualizer.requestFix: request", (v) => service.requestFix("", v)),
  ]);
  assert.match((await service.execute(WIDGET, { callId: "c" })).receipt, /^Accepted "Tip"/);
  assert.equal(await service.accepted("", "c"), true);
});

test("a note reaches the model as a note, through the host and through dsh's service", async () => {
  const note = { code: "not-measured", message: "It threw.", severity: "note" };
  const host = await createHost();
  const { resultSeq } = host.call("c", "show_widget", WIDGET);
  assert.match(host.receipt(resultSeq, [FAULT]), /Fix them now/);
  assert.equal(host.receipt(resultSeq + 0.5, []), undefined);
  assert.throws(() => host.fix({ resultSeq, findings: [note] }), { code: "blank" });

  const call = {
    type: "tool/call",
    seq: 0,
    data: { turn: 1, step: 1, callId: "c", name: "show_widget", arguments: JSON.stringify(WIDGET) },
  };
  const service = dshService([call]);
  const execution = service.execute(WIDGET, { agent: { id: "a" }, callId: "c" });
  await service.accepted("a", "c");
  assert.equal(await service.report("a", { callId: "c", findings: [note] }), true);
  for (const receipt of [host.receipt(resultSeq, [note]), (await execution).receipt]) {
    assert.match(receipt, /could not be measured/);
    assert.doesNotMatch(receipt, /no fault|Fix them/);
  }
});

test("half of a surrogate pair is replaced wherever it is, and its spelling as text is kept", async () => {
  const host = await createHost();
  const { resultSeq } = host.call("c", "show_widget", WIDGET);
  const { text } = host.followUp({ resultSeq, text: "😀 \ud83d \\ud83d \\\ude00", "\ud83d": 1 });
  assert.equal(text.split("\n").at(-1), "😀 \ufffd \\ud83d \\\ufffd");
});
