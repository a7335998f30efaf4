// A chat on the AI SDK with no DOM: the SDK's own chat and route, the packed `withWidgets` and
// `useWidgets`, and a scripted model that binds its thinking as Claude does.

import assert from "node:assert/strict";
import { AbstractChat, simulateReadableStream, streamText, toUIMessageStream } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { withWidgets } from "../../dist/package/dist/host/ai-sdk.js";
import { useWidgets } from "../../dist/package/dist/host/react.js";
import { signatureOf, THINKING_REFUSED } from "./providers.ts";
import { until } from "./server.ts";

const REPORT = { findings: [], seen: { width: 680, theme: "light", digest: "Plan" } };
const asSent = (prompt) =>
  JSON.stringify(prompt, (key, value) => (key === "providerOptions" ? undefined : value));

/** A reply is a list of `{ tool, args }`, where `args` may be text. After the last, the model says "Done.". */
function scripted(app) {
  return new MockLanguageModelV3({
    async doStream({ prompt }) {
      for (const [index, { content }] of app.thinks ? prompt.entries() : [])
        for (const { text } of [content].flat().filter(({ type }) => type === "reasoning")) {
          const isBound = text === signatureOf(asSent(prompt.slice(0, index)));
          if (!isBound) app.refusals++;
          assert.ok(isBound, THINKING_REFUSED);
        }
      app.heard = JSON.stringify(prompt);
      const block = (type, delta) =>
        ["start", "delta", "end"].map((stage) => ({ type: `${type}-${stage}`, id: type, delta }));
      const calls = app.replies.shift()?.map(({ tool, args }) => ({
        type: "tool-call",
        toolCallId: `call_${crypto.randomUUID()}`,
        toolName: tool,
        input: typeof args === "string" ? args : JSON.stringify(args),
      }));
      const finishReason = { unified: calls ? "tool-calls" : "stop" };
      const chunks = [
        ...(app.thinks ? block("reasoning", signatureOf(asSent(prompt))) : []),
        ...(calls ?? block("text", "Done.")),
        { type: "finish", finishReason, usage: { inputTokens: {}, outputTokens: {} } },
      ];
      return { stream: simulateReadableStream({ chunks, initialDelayInMs: null, chunkDelayInMs: null }) };
    },
  });
}

/** A test may change `prepare`, which gives `withWidgets` its options, and `streaming`, which `streamText` gets. */
export function sdkChat({ messages = [], thinks = false } = {}) {
  const app = {
    thinks,
    replies: [],
    refusals: 0,
    heard: "",
    body: "",
    prepare: (body) => body,
    streaming: {},
  };
  app.route = async (body) => {
    const settings = await withWidgets(await app.prepare(JSON.parse(body)));
    const { stream } = streamText({ model: scripted(app), ...settings, ...app.streaming });
    return toUIMessageStream({ stream });
  };
  const transport = {
    sendMessages({ chatId, messages }) {
      app.body = JSON.stringify({ id: chatId, messages });
      return app.route(app.body);
    },
  };
  const fields = {
    status: "ready",
    messages,
    pushMessage: (message) => Object.assign(state, { messages: [...state.messages, message] }),
    popMessage: () => Object.assign(state, { messages: state.messages.slice(0, -1) }),
    replaceMessage: (index, message) =>
      Object.assign(state, { messages: state.messages.with(index, structuredClone(message)) }),
    snapshot: structuredClone,
  };
  const state = new Proxy(fields, {
    set: (...change) => Reflect.set(fields, change[1], change[2]) && render(),
  });
  const chat = new (class extends AbstractChat {})({ state, transport });
  chat.setMessages = (change) => Object.assign(state, { messages: change(state.messages) });
  renderToString(createElement(() => void Object.assign(app, useWidgets(chat)) ?? null));

  const reported = new Set();
  /** What React and the cards would do. */
  function render() {
    app.session.follow(chat, {});
    for (const place of app.places())
      if (!reported.has(place) && reported.add(place)) app.session.report(place, REPORT);
    return true;
  }
  const outputs = () => chat.messages.flatMap(({ parts }) => parts.flatMap(({ output }) => output ?? []));
  const hasEnded = () =>
    chat.error || (chat.status === "ready" && chat.messages.at(-1).parts.at(-1).text === "Done.");
  return Object.assign(app, {
    outputs,
    /** The places of the accepted calls. */
    places: () =>
      chat.messages.flatMap(({ id, parts }) =>
        parts.flatMap(({ output }, index) => (output?.awaitsReport ? `${id}/${index}` : [])),
      ),
    /** Waits until the turn is over, and the page has stored what was sent. */
    async ended() {
      await until(hasEnded);
      assert.ifError(chat.error);
      await until(() => outputs().every(({ isSent, isError }) => isSent || isError));
      await new Promise((resolve) => setTimeout(() => setTimeout(resolve)));
    },
    async turn(...replies) {
      app.replies.push(...replies);
      await chat.sendMessage({ text: "Go on." });
      await app.ended();
    },
    lastId: () => `w${outputs().findLast(({ isError }) => !isError).resultSeq - 1}`,
  });
}

/** One widget of about this many bytes, and then one turn for each edit to it. */
export async function editedChat(edits, bytes) {
  const app = sdkChat();
  const rows = Array.from(
    { length: bytes / 50 },
    (_, row) => `<p class="row">Row ${row} of the plan, "as agreed"</p>`,
  );
  await app.turn([
    { tool: "show_widget", args: { title: "Plan", widget_code: `<h3>Version 0</h3>\n${rows.join("\n")}` } },
  ]);
  for (let count = 0; count < edits; count++) await app.turn([editOf(app.lastId(), count)]);
  return app;
}

export const editOf = (id, version) => ({
  tool: "edit_widget",
  args: { id, edits: [{ old: `Version ${version}<`, new: `Version ${version + 1}<` }] },
});
