// The packed `createChat` and reader, through each provider's own package, against strict stand-ins.

import assert from "node:assert/strict";
import { test } from "node:test";
import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { createHost } from "../dist/package/dist/host/host.js";
import { createChat, readStream } from "../dist/package/dist/host/streams.js";
import { anthropic, COMPLETIONS, fetching, responses } from "./support/providers.ts";

const client = (standIn) => ({ apiKey: "scripted", baseURL: "http://127.0.0.1:1", fetch: fetching(standIn) });
const model = "scripted";
const completions = (standIn) => new OpenAI(client(standIn)).chat.completions;
const APIS = [
  ...Object.entries(COMPLETIONS).map(([name, standIn]) => [name, "openai", completions(standIn)]),
  ["Responses", "openai-responses", new OpenAI(client(responses)).responses],
  ["Anthropic", "anthropic", new Anthropic(client(anthropic)).messages],
];

async function chatWith(options, run = ({ city }) => ({ city, sky: "clear" })) {
  const seen = { text: "", errors: [] };
  const chat = await createChat({
    into: { append: () => undefined },
    tools: [{ name: "lookup", description: "The weather", parameters: { type: "object" }, run }],
    onText: (text) => void Object.assign(seen, { text: seen.text + text }),
    onMessage: (text, kind) => kind === "error" && seen.errors.push(text),
    ...options,
  });
  return { chat, seen };
}

for (const [name, provider, api] of APIS) {
  test(`${name} takes a tool result, a second turn, a stopped turn and a reopened history`, async () => {
    const bodies = [];
    const request = (body) => bodies.push(body) && api.create({ ...body, model });
    const first = await chatWith({ provider, request, system: "Be brief." });
    await first.chat.send("Weather?");
    await first.chat.send("Again?");
    assert.deepEqual(first.seen, { text: "Sunny.Sunny.", errors: [] });
    assert.match(JSON.stringify(bodies.at(-1)), /Be brief\.\\n\\n## Widgets/);
    assert.match(JSON.stringify(bodies.at(-1)), /北京\\",\\"sky/);

    const messages = JSON.parse(JSON.stringify(first.chat.messages));
    const runs = [
      () => new Promise(() => second.chat.stop()),
      () => Promise.reject(new Error("No such city")),
    ];
    const second = await chatWith({ provider, request, messages }, () => runs.shift()());
    assert.equal(bodies.length, 4);
    assert.match(JSON.stringify(bodies.at(-1)), /OpenAI/.test(name) ? /./ : /"hm"|"SIG"|"SEALED"/);
    await second.chat.send("Stopped");
    await second.chat.send("Failing");
    assert.deepEqual(second.seen, { text: "Sunny.Sunny.Sunny.", errors: [] });
    assert.match(JSON.stringify(bodies.at(-1)), /user stopped the turn.*Error: No such city/);
  });
}

test("a current OpenAI model is refused over Chat Completions, and the error names the provider to use", async () => {
  const request = (body) => completions(COMPLETIONS.OpenAI).create({ ...body, model: "gpt-5.6" });
  const { chat, seen } = await chatWith({ request });
  await chat.send("Weather?");
  assert.match(seen.errors[0], /"openai-responses".*400 Function tools/);
});

for (const [name, provider, api] of APIS.slice(-2)) {
  test(`${name} refuses earlier thinking once, and the chat then goes on as it is stored`, async () => {
    const bodies = [];
    const request = (body) => bodies.push(body) && api.create({ ...body, model });
    const first = await chatWith({ provider, request, system: "Be brief." });
    await first.chat.send("Weather?");
    // A new prompt, or another account.
    let messages = JSON.parse(JSON.stringify(first.chat.messages).replace("SEALED", "OTHER"));
    for (const requests of [3, 2]) {
      bodies.length = 0;
      const { chat, seen } = await chatWith({ provider, request, system: "Be kind.", messages });
      await chat.send("Again?");
      assert.deepEqual([seen.errors, bodies.length], [[], requests]);
      assert.deepEqual(chat.messages.slice(0, messages.length), messages);
      assert.match(JSON.stringify(bodies.at(-1)), /"hm"|"SEALED"/);
      messages = chat.messages;
    }
  });
}

test("arguments that are too large are refused by their size, with the true one", async () => {
  const host = await createHost({ data: true, edits: true });
  const rows = Array.from({ length: 600_000 }, () => [1, 2]);
  const args = { title: "T", widget_code: "<p>x</p>" };
  assert.match(
    (await host.callWithData("c", "show_widget", { ...args, data: { rows } }, assert.fail)).text,
    /not the data itself/,
  );
  assert.match(host.call("c", "edit_widget", { id: "w0", state: { rows } }).text, /`state` is 3600010 bytes/);
  assert.match(host.call("c", "show_widget", "图".repeat(2e6)).text, /`arguments` is 6000000 bytes/);
  assert.equal(host.call("c", "show_widget", args).isError, false);
});

test("the stand-ins do refuse: a history from one server fails on another, with its reason", async () => {
  const from = (name, messages) =>
    chatWith({ messages, request: (body) => completions(COMPLETIONS[name]).create({ ...body, model }) });
  const deepSeek = await from("DeepSeek");
  await deepSeek.chat.send("Weather?");
  const mistral = await from("Mistral", deepSeek.chat.messages);
  await mistral.chat.send("Again?");
  assert.match(mistral.seen.errors[0], /400 unknown field reasoning_content/);
});

for (const [name, provider, api] of APIS.filter(([name]) => /OpenAI|Responses|Anthropic/.test(name))) {
  const helper = (body) => api.stream({ ...body, model });
  const forms = {
    "at once": helper,
    "after it has begun": (body) => {
      const stream = helper(body);
      return new Promise((resolve) =>
        stream.once({ openai: "chunk", anthropic: "streamEvent" }[provider] ?? "event", () =>
          resolve(stream),
        ),
      );
    },
    "after it has ended": (body) => {
      const stream = helper(body);
      return stream.done().then(() => stream);
    },
    "as toReadableStream()": async (body) =>
      new Response((await api.create({ ...body, model })).toReadableStream()),
    "as ArrayBuffers": async function* (body) {
      for await (const chunk of (await api.create({ ...body, model }).asResponse()).body)
        for (const byte of chunk) yield Uint8Array.of(byte).buffer;
    },
  };
  test(`${name}'s helper stream is read whole, however late and in whatever form`, async () => {
    for (const [form, request] of Object.entries(forms)) {
      const { chat, seen } = await chatWith({ provider, request });
      await chat.send("Weather?");
      await chat.send("Again?");
      assert.deepEqual({ form, ...seen }, { form, text: "Sunny.Sunny.", errors: [] });
    }
  });
}

test("an endless line, an endless reply and a web page are each an error, and the source is closed", async () => {
  const event = `data: ${JSON.stringify({ choices: [{ delta: { content: "x".repeat(1 << 16) } }] })}\n\n`;
  for (const [first, repeated, error, status] of [
    ["data: ", "x".repeat(1 << 16), /event in the stream is over the limit of 16 Mi/],
    [": ", "x".repeat(1 << 16), /over the limit/],
    ['{"a":"', "x".repeat(1 << 16), /over the limit/],
    [event, event, /reply is over the limit of 8 MiB/],
    ["busy", "x".repeat(99), /^HTTP 503: busy/, 503],
  ]) {
    const closed = Promise.withResolvers();
    const body = new ReadableStream({
      start: (stream) => stream.enqueue(Buffer.from(first)),
      pull: (stream) => stream.enqueue(Buffer.from(repeated)),
      cancel: closed.resolve,
    });
    const events = await Array.fromAsync(readStream(new Response(body, { status })));
    assert.match(events.at(-2).message, error);
    await closed.promise;
  }
  const [page] = await Array.fromAsync(readStream(new Response("<!doctype html><title>App</title>")));
  assert.match(page.message, /not a stream of events. It begins: <!doctype/);
});

test("Stop ends a request that never answers, and a stream that has gone silent", async () => {
  const silent = async function* () {
    yield { choices: [{ delta: { content: "Par" } }] };
    await new Promise(() => it.chat.stop());
  };
  const [signals, statuses] = [[], []];
  const replies = [() => new Promise(() => it.chat.stop()), silent];
  const request = (_, { signal }) => signals.push(signal) && replies.shift()();
  const it = await chatWith({ request, onStatus: (status) => statuses.push(status) });
  await it.chat.send("One");
  await it.chat.send("Two");
  assert.deepEqual(
    it.chat.messages.slice(1).map(({ content }) => content),
    ["One", "Two", "Par"],
  );
  assert.deepEqual([it.seen.errors, signals.map(({ aborted }) => aborted)], [[], [true, true]]);
  assert.deepEqual(statuses, ["waiting", "idle", "waiting", "writing", "working", "idle"]);
});

test("an app's tool cannot take one of Inlay's names", async () => {
  await assert.rejects(chatWith({ request: () => [], tools: [{ name: "show_widget", run: () => 1 }] }), {
    name: "TypeError",
    message: 'createChat: options.tools[0].name is "show_widget", which is taken',
  });
});

test("hosts that are rebuilt under one id share its follow-up limit, and no other's", async () => {
  const isAdmitted = async (id) => {
    const host = await createHost({ id });
    const { resultSeq } = host.call("c", "show_widget", { title: "T", widget_code: "<p>x</p>" });
    return Promise.try(() => host.followUp({ resultSeq, text: "More" })).then(Boolean, ({ code }) => code);
  };
  const answers = [];
  for (const id of "aaaaab") answers.push(await isAdmitted(id));
  assert.deepEqual(answers, [true, true, true, true, "rate-limited", true]);
});
