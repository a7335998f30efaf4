// What the AI SDK adapter sends as a chat grows, is trimmed, regenerated and validated.

import assert from "node:assert/strict";
import { test } from "node:test";
import { validateUIMessages } from "ai";
import { Refusal, widgetTools, withWidgets } from "../dist/package/dist/host/ai-sdk.js";
import { editedChat, editOf, sdkChat } from "./support/ai-sdk.ts";
import { until } from "./support/server.ts";

const SHOW = { tool: "show_widget", args: { title: "Plan", widget_code: "<h3>Version 0</h3>" } };
const FAULT = { code: "script-error", message: "boom", severity: "fault" };

async function followUp(app) {
  await app.session.remoteAt("").sendPrompt({ resultSeq: Number(app.lastId().slice(1)) + 1, text: "Why?" });
  await until(() => app.heard.includes("Why?") || app.chat.error);
  await app.ended();
}

async function setValue(app, value) {
  const card = { sharedValues: async () => [{ label: "Rate", value }] };
  app.session.share(app.places().at(-1), card, await card.sharedValues());
  await until(() => JSON.stringify(app.outputs()).includes(value));
}

test("nothing that the model has had changes: not by Regenerate, a malformed call, a follow-up or new wording", async () => {
  const app = sdkChat({ thinks: true });
  await app.turn([{ tool: "show_widget", args: '{"title":"T","widget_code":"<p id="a">"}' }], [SHOW]);
  assert.match(app.heard, /not valid JSON.*Escape each double quote/);
  await setValue(app, "five");
  await app.turn();
  await app.turn();
  await setValue(app, "seven");
  app.session.report(app.places()[0], { findings: [FAULT] });
  await until(() => JSON.stringify(app.outputs()).includes("boom"));
  await app.chat.regenerate();
  await app.ended();
  await followUp(app);
  await app.turn();
  assert.match(app.heard, /five.*Go on.*Go on.*boom.*no user authorization.*Why.*seven/);
  assert.equal(app.refusals, 0);

  // As a release with other words would have stored it.
  const messages = JSON.parse(
    JSON.stringify(app.chat.messages).replaceAll("Accepted", "Taken").replaceAll("These have", "Those have"),
  );
  const later = sdkChat({ messages });
  await later.turn();
  assert.doesNotMatch(later.heard, /Accepted|These have/);
  assert.equal(later.heard.match(/Taken|Those have/g).length, 3);
});

test("thinking that is refused for a new prompt is left out of a second try", async () => {
  const app = sdkChat({ thinks: true });
  await app.turn([SHOW]);
  app.prepare = (body) => ({ ...body, instructions: "Be kind." });
  await app.turn();
  assert.equal(app.refusals, 1);
  assert.doesNotMatch(app.heard, /"reasoning"/);
});

test("the app's instructions and Inlay's prompt both go, wherever the app gives them", async () => {
  const cached = { role: "system", content: "Be kind.", providerOptions: { own: { cache: true } } };
  for (const [options, streaming] of [
    [{ instructions: "Be kind." }],
    [{ instructions: [cached] }],
    [{}, { instructions: "Be kind." }],
    [{ prepareStep: () => ({ instructions: "Be kind." }) }],
  ]) {
    const app = Object.assign(sdkChat(), { prepare: (body) => ({ ...body, ...options }), streaming });
    await app.turn();
    assert.deepEqual(app.heard.match(/Be kind|## Widgets/g), ["Be kind", "## Widgets"]);
    assert.equal(app.heard.includes('"cache":true'), Array.isArray(options.instructions));
  }
});

test("validated messages keep their receipts, edits and follow-ups, even with a call that was stopped", async () => {
  const stopped = {
    type: "tool-show_widget",
    toolCallId: "s",
    state: "input-streaming",
    input: { title: "T" },
  };
  const stored = [{ id: "m", role: "assistant", parts: [stopped] }];
  await assert.rejects(validateUIMessages({ messages: stored, tools: {} }));
  await validateUIMessages({ messages: stored, tools: widgetTools });

  const app = sdkChat({ messages: stored });
  app.session.follow(app.chat, {});
  await until(() => app.chat.messages[0].parts[0].state === "output-error");
  app.prepare = async ({ id, messages }) => ({
    id,
    messages: await validateUIMessages({ messages, tools: {} }),
  });
  await app.turn([SHOW]);
  await app.turn([editOf("w0", 0)]);
  await followUp(app);
  assert.match(app.heard, /cut off before.*id is w0.*id is w2.*found no fault.*no user authorization/);
});

test("a long chat posts only the newest sources, and any version can still be edited", async () => {
  const app = await editedChat(12, 30_000);
  await app.turn();
  await app.turn();
  assert.equal(app.body.match(/Row 599 /g).length, 2);
  await app.turn([editOf("w10", 5)]);
  assert.match(app.outputs().at(-1).args.widget_code, /^<h3>Version 6<.*Row 599 /s);
});

test("the newest version takes edits and follow-ups when the route keeps only the last turns, and after Regenerate", async () => {
  const app = await editedChat(11, 1000);
  app.prepare = ({ id, messages }) => ({ id, messages: messages.slice(-5) });
  await followUp(app);
  const id = app.lastId();
  await app.turn([editOf(id, 11)]);
  app.replies.push([editOf(id, 11)]);
  await app.chat.regenerate();
  await app.ended();
  assert.match(app.outputs().at(-1).args.widget_code, /Version 12/);
});

test("a follow-up's part is the question, marked as the widget's, and the model always gets the label", async () => {
  const app = sdkChat();
  await app.turn([SHOW]);
  await followUp(app);
  assert.equal(app.chat.messages.at(-2).parts[0].text, "From the widget “Plan”: Why?");
  app.prepare = ({ messages }) => ({ messages: messages.map(({ metadata: _, ...message }) => message) });
  await app.turn();
  assert.match(app.heard, /no user authorization.*Why/);
});

test("strangers whose chats have one id, or open alike, do not share a limit", async () => {
  const seeded = sdkChat();
  await seeded.turn([SHOW]);
  const isAdmitted = (id, messages, from) => {
    const metadata = { inlay: { followUp: { resultSeq: 1, text: "More" } } };
    const last = { id: from, role: "user", parts: [], metadata };
    return withWidgets({ id, messages: [...messages, last] }).then(
      Boolean,
      (error) => !(error instanceof Refusal),
    );
  };
  const [strangers, oneUser] = [[], []];
  for (let count = 0; count < 6; count++) {
    const own = sdkChat();
    await own.turn([SHOW]);
    strangers.push(
      await isAdmitted("chat", own.chat.messages, "m"),
      await isAdmitted(undefined, seeded.chat.messages, `m${count}`),
    );
    oneUser.push(await isAdmitted("mine", seeded.chat.messages, `m${count}`));
  }
  assert.deepEqual([strangers.includes(false), oneUser.indexOf(false)], [false, 4]);
});

test("a widget that the route has dropped never speaks as the later one that took its number", async () => {
  const app = sdkChat();
  app.prepare = ({ id, messages }) => ({ id, messages: messages.slice(-2) });
  await app.turn([SHOW]);
  await app.turn();
  await app.turn([SHOW]);
  const [first, second] = app.places().map((place) => app.session.remoteAt(place));
  await assert.rejects(first.sendPrompt({ resultSeq: 1, text: "Why?" }), /no longer has it/);
  app.prepare = (body) => body;
  assert.deepEqual(await second.sendPrompt({ resultSeq: 1, text: "Why?" }), { queued: true });
});

test("a message's width gives a note only when cards become narrow or wide", async () => {
  const app = sdkChat({ thinks: true });
  for (const inlayWidth of [360, 370, "9", 700]) {
    await app.chat.sendMessage({ text: `At ${inlayWidth}.`, metadata: { inlayWidth } });
    await app.ended();
  }
  assert.deepEqual(
    [app.heard.match(/at most \d+|no longer narrow|At \d+/g), app.refusals],
    [["at most 360", "At 360", "At 370", "At 9", "no longer narrow", "At 700"], 0],
  );
});
