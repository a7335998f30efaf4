// What the packed `withWidgets` gives a model, for messages as a page would store them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readUIMessageStream, simulateReadableStream, streamText } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { Refusal, withWidgets } from "../dist/package/dist/host/ai-sdk.js";
import { useWidgets } from "../dist/package/dist/host/react.js";

const WIDGET = '{"title":"T","widget_code":"<p>a\nb</p>"}';
const FAULT = { code: "script-error", message: "boom", severity: "fault" };
const user = (id, metadata) => ({ id, role: "user", parts: [{ type: "text", text: id }], metadata });

/** One request. The model makes these calls, and then says nothing. */
async function respond(options, ...inputs) {
  const finish = {
    type: "finish",
    finishReason: { unified: "stop" },
    usage: { inputTokens: {}, outputTokens: {} },
  };
  const calls = inputs.map((input, index) => ({
    type: "tool-call",
    toolCallId: `c${index}`,
    toolName: "show_widget",
    input,
  }));
  const model = new MockLanguageModelV3({
    doStream: async () => ({ stream: simulateReadableStream({ chunks: [...calls.splice(0), finish] }) }),
  });
  const stream = streamText({ model, ...(await withWidgets(options)) }).toUIMessageStream();
  const message = (await Array.fromAsync(readUIMessageStream({ stream }))).at(-1);
  const prompts = model.doStreamCalls.map(({ prompt }) => prompt);
  return { message: { ...message, id: "reply" }, prompts, heard: JSON.stringify(prompts.at(-1)) };
}

test("a response ends at a widget, and the next has the report in its receipt and later faults as a note", async () => {
  const { message, prompts } = await respond({ messages: [user("one")] }, WIDGET);
  const [, part] = message.parts;
  assert.deepEqual([prompts.length, part.input.widget_code], [1, "<p>a\nb</p>"]);
  part.output.report = { findings: [FAULT] };
  part.output.later = [{ findings: [FAULT, { ...FAULT, message: "bang" }], after: "reply" }];
  const next = await respond({ messages: [user("one"), message, user("two")] }, WIDGET);
  assert.match(next.heard, /Its id is w0.*boom.*Fix them now.*"role":"user".*Widget report.*bang.*"two"/);
  assert.equal(next.heard.match(/boom/g).length, 1);
  assert.match(next.message.parts[1].output.text, /Its id is w2/);
  assert.equal((await respond({ messages: [user("one")], report: false }, WIDGET)).prompts.length, 2);
});

test("refused, cut and stopped calls are replayed as objects, each with its own error", async () => {
  const { message } = await respond({ messages: [user("one")] }, '{"title":"T"}', WIDGET.slice(0, 30));
  message.parts.push({
    type: "tool-show_widget",
    toolCallId: "c2",
    state: "input-streaming",
    input: { title: "T" },
  });
  const { prompts, heard } = await respond({ messages: [user("one"), message, user("two")] });
  const parts = prompts[0].slice(2).flatMap(({ content }) => content);
  assert.deepEqual(
    parts
      .filter(({ type }) => type === "tool-call")
      .map(({ input }) => JSON.stringify(input))
      .sort(),
    ['{"title":"T"}', "{}", "{}"],
  );
  assert.match(heard, /`widget_code` is required/);
  assert.deepEqual(heard.match(/ended early|cut off before/g).sort(), ["cut off before", "ended early"]);
});

test("the server labels a follow-up itself, and refuses one that no widget could send", async () => {
  const { message } = await respond({ messages: [user("one")] }, WIDGET);
  const from = (resultSeq) => ({
    messages: [
      user("one"),
      message,
      user("unlabelled", { inlay: { followUp: { resultSeq, text: "More" } } }),
    ],
  });
  const { heard } = await respond(from(1));
  assert.match(heard, /no user authorization.*More/);
  assert.doesNotMatch(heard, /unlabelled/);
  await assert.rejects(withWidgets(from(99)), Refusal);
});

test("data is read once, from a tool's result or the app, and the model gets only its shape", async () => {
  const rows = {
    type: "tool-query",
    toolCallId: "q",
    state: "output-available",
    input: {},
    output: [{ a: 1 }],
  };
  const earlier = [user("one"), { id: "rows", role: "assistant", parts: [rows] }, user("two")];
  const input = JSON.stringify({
    title: "T",
    widget_code: "<p>a</p>",
    data: { rows: "query", file: "f.csv" },
  });
  const { message } = await respond({ messages: earlier, readData: () => "head\nsecret" }, input);
  assert.deepEqual(
    message.parts[1].output.sources.map(({ text }) => text),
    ["head\nsecret", '[{"a":1}]'],
  );
  message.parts[1].output.report = { findings: [] };
  const later = await respond({ messages: [...earlier, message], readData: assert.fail });
  assert.match(later.heard, /is 11 bytes.*head/);
  assert.doesNotMatch(later.heard, /secret/);
});

test("a file is stored once, and its limit is 4 MiB, since the page posts it with each request", async () => {
  const input = JSON.stringify({ title: "T", widget_code: "<p>a</p>", data: { a: "f.csv", b: "f.csv" } });
  const readData = () => new Blob(["head\nsecret"]);
  const first = await respond({ messages: [user("one")], readData }, input);
  const second = await respond({ messages: [user("one"), first.message, user("two")], readData }, input);
  assert.equal(JSON.stringify([first.message, second.message]).match(/secret/g).length, 1);
  const large = await respond(
    { messages: [user("one")], readData: () => new Uint8Array((4 << 20) + 1) },
    input,
  );
  assert.match(large.message.parts[1].output.text, /the limit is 4194304 bytes/);
});

test("a tool whose latest call never returned, or was denied, gives no older result", async () => {
  const input = JSON.stringify({ title: "T", widget_code: "<p>a</p>", data: { rows: "query" } });
  const call = (toolCallId, more) => ({ type: "tool-query", toolCallId, input: {}, ...more });
  for (const [latest, reason] of [
    [{ state: "input-available" }, /ended before it returned/],
    [{ state: "approval-requested", approval: { id: "a" } }, /ended before it returned/],
    [{ state: "output-denied", approval: { id: "a", approved: false, reason: "Not now" } }, /Not now/],
  ]) {
    const parts = [call("q1", { state: "output-available", output: "old" }), call("q2", latest)];
    const messages = [user("one"), { id: "rows", role: "assistant", parts }, user("two")];
    const { output } = (await respond({ messages }, input)).message.parts[1];
    assert.match(output.text, /that tool call failed/);
    assert.match(output.text, reason);
  }
});

/** The page's side, over a chat whose last response has just ended with these parts. */
function afterResponse(t, ...parts) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const output = { text: "Accepted.", isError: false, resultSeq: 1, replaces: null, awaitsReport: true };
  const widget = {
    type: "tool-show_widget",
    toolCallId: "c",
    state: "output-available",
    input: JSON.parse(WIDGET.replace("\n", "")),
    output,
  };
  const sent = [];
  const chat = {
    id: t.name,
    messages: [
      user("one"),
      { id: "reply", role: "assistant", parts: [{ type: "step-start" }, widget, ...parts] },
    ],
    sendMessage: (message) => sent.push(message ?? "go on"),
    setMessages: (change) => Object.assign(chat, { messages: change(chat.messages) }),
    stop: () => undefined,
  };
  const made = [];
  renderToString(createElement(() => made.push(useWidgets(chat))));
  const [{ session }] = made;
  for (const status of ["streaming", "ready"]) session.follow(Object.assign(chat, { status }), {});
  const settle = () => [1, 60_000].map((ms) => t.mock.timers.tick(ms)) && sent;
  return { chat, session, settle };
}

test("the page goes on after a report that never comes", (t) => {
  assert.deepEqual(afterResponse(t).settle(), ["go on"]);
});

test("the page does not go on from a response that was stopped", (t) => {
  assert.deepEqual(afterResponse(t, { type: "text", state: "streaming" }).settle(), []);
});

test("Stop while a card is measured ends the turn, and keeps a follow-up that was waiting", async (t) => {
  const { chat, session, settle } = afterResponse(t);
  await session.remoteAt("").sendPrompt({ resultSeq: 1, text: "More" });
  session.stop();
  assert.deepEqual(settle(), []);
  assert.match(chat.messages.at(-1).parts[0].text, /From the widget “T”: More/);
});

test("the turn and a follow-up both wait for a client tool", async (t) => {
  const tool = { type: "tool-locate", toolCallId: "d", state: "input-available" };
  const { chat, session, settle } = afterResponse(t, tool);
  await session.remoteAt("").sendPrompt({ resultSeq: 1, text: "More" });
  assert.deepEqual(settle(), []);
  tool.state = "output-available";
  session.follow(chat, {});
  assert.deepEqual(settle(), ["go on"]);
});

test("each call has a tag of its own, so that a regenerated one keeps its work apart", async () => {
  const output = async () =>
    (await respond({ id: "k", messages: [user("one")] }, WIDGET)).message.parts[1].output;
  const [first, second] = [await output(), await output()];
  assert.deepEqual([first.chat, first.resultSeq], ["k", second.resultSeq]);
  assert.notEqual(first.tag, second.tag);
});

test("a Reset is told, and values that were taken back are not, even if that message was regenerated", async () => {
  const { message } = await respond({ messages: [user("one")] }, WIDGET);
  const done = { id: "done", role: "assistant", parts: [{ type: "text", text: "Done" }] };
  const heardAfter = async (first, next) => {
    message.parts[1].output.values = [
      { values: [{ label: "Name", value: "Ada" }], after: first },
      { values: [], ...next },
    ];
    return (await respond({ messages: [user("one"), message, user("two"), done, user("three")] })).heard;
  };
  assert.match(
    await heardAfter("reply", { after: "done", isReset: true }),
    /Ada.*"two".*No longer set.*Name.*"three"/,
  );
  assert.doesNotMatch(await heardAfter("reply", { after: "done" }), /No longer set/);
  assert.doesNotMatch(await heardAfter("done", { after: "regenerated" }), /Ada/);
});
