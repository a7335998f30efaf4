// The documented JavaScript API that ../program.test.ts does not cover.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { before, test } from "node:test";
import { becomes, useProject, widgetOf } from "../installed.ts";
import { eventStream, scriptedModel } from "./apps/model.ts";
import { enter, reaches, reads } from "./reopened.ts";

const { directory, installed, open } = useProject();
const own = join(directory, "46e83bb");
const FORM = "<h3>Bill</h3><label>Name <input></label><p id=p></p><script>p.append(inlay.data.rows)</script>";
const show = (widget_code, more) => ({ tool: "show_widget", args: { title: "Tip", widget_code, ...more } });
const replyOf = (wire, ...blocks) => {
  const model = scriptedModel();
  model.replies.push(blocks);
  return eventStream(wire, model.answer());
};

before(() => {
  cpSync(join(import.meta.dirname, "program"), own, { recursive: true });
  cpSync(join(import.meta.dirname, "conversations/openai.json"), join(own, "openai.json"));
  mkdirSync(join(directory, "node_modules"), { recursive: true });
  for (const name of ["ai", "react", "openai", "@anthropic-ai", "@types"])
    symlinkSync(resolve("node_modules", name), join(directory, "node_modules", name));
});

function run(command, ...args) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd: own, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

async function askAbout(page, card, target, question) {
  await card.getByRole("button", { name: "Ask about a part", exact: true }).click();
  await becomes(async () => {
    const { x, y, height } = await target.boundingBox();
    await page.mouse.click(x + 10, y + height / 2);
    return card.getByRole("textbox").isVisible();
  }, true);
  await card.getByRole("textbox").fill(question);
  await page.keyboard.press("Enter");
}

for (const program of ["server.ts", "streams.ts", "route.ts"])
  test(`${program} runs`, () => assert.equal(run(process.execPath, program), "ran to the end\n"));

test("the programs pass a strict type check", () => {
  const options =
    "--noEmit --strict --skipLibCheck --module nodenext --target esnext --jsx react-jsx --types node";
  const programs = ["server.ts", "streams.ts", "route.ts", "types.tsx"];
  assert.equal(run(resolve("node_modules/.bin/tsc"), ...options.split(" "), ...programs), "");
});

test("a page with its own host has data, edits, values and questions", async () => {
  const page = await open();
  const [first, second] = [0, 1].map((index) => page.locator("inlay-widget").nth(index));
  await page.evaluate(async () => {
    window.host = await createHost({ edits: true, data: true });
    const cards = new Map();
    window.draw = async (id, { tool, args }) => {
      const card = add({ "shares-values": "" });
      const outcome = await host.callWithData(id, tool, args, (reference) => `The text of ${reference}`);
      card.update(outcome.args ?? args);
      card.accept({ ...outcome, previous: cards.get(outcome.replaces) });
      cards.set(outcome.resultSeq, card);
      card.remote.ask = async (request) => {
        sent.push({ request, ...host.ask(request) });
        return { queued: true };
      };
      card.addEventListener("inlay-values", ({ detail }) => Object.assign(window, { shared: detail.values }));
      card.addEventListener("inlay-report", ({ detail }) => Object.assign(window, { seen: detail.seen }));
    };
  });
  await page.evaluate((call) => draw("c1", call), show(FORM, { data: { rows: "prices.csv" } }));
  await reads(first, "The text of prices.csv");
  await first.getByText("prices.csv").waitFor();
  await page.waitForFunction(() => window.seen);
  assert.match(await page.evaluate(() => host.receipt(1, [], seen)), /\d+ px.*light.*Bill/s);
  await enter(first, "Name", "Ada");
  await becomes(() => page.evaluate(() => window.shared), [{ label: "Name", value: "Ada" }]);
  await first.getByText("to the model with your next message").waitFor();
  assert.match(await page.evaluate(async () => host.values(1, await card.values())), /Name.*Ada/);

  const edit = { tool: "edit_widget", args: { id: "w0", edits: [{ old: "Bill", new: "Check" }] } };
  await page.evaluate((call) => draw("c2", call), edit);
  await reads(second, "The text of prices.csv");
  await becomes(() => widgetOf(second).getByLabel("Name").inputValue(), "Ada");
  await second.getByText("Bill", { exact: true }).waitFor({ state: "attached" });

  await askAbout(page, second, widgetOf(second).getByText("Check"), "Why?");
  await page.waitForFunction(() => sent.length > 0);
  const [{ request, note, text }] = await page.evaluate(() => sent);
  assert.partialDeepStrictEqual(request, { resultSeq: 3, question: "Why?", part: { text: "Check" } });
  assert.deepEqual([/w2.*Check/s.test(note), text], [true, "Why?"]);
});

test("resolve supplies a file, libraries-url moves the libraries, and resultSeq may come later", async () => {
  const page = await open();
  symlinkSync(join(installed, "dist/element/libraries"), join(directory, "moved"));
  await page.route("**/dist/element/libraries/**", (route) => route.abort());
  const widget_code = `<p id=p></p><button onclick="sendPrompt('More')">Ask</button>
    <script src="https://cdn.jsdelivr.net/npm/d3@7"></script><script src="https://example.com/own.js"></script>
    <script>p.append(own + d3.sum([1, 2]))</script>`;
  await page.evaluate((widget_code) => {
    add({ "libraries-url": "/moved/" }).resolve = async (url) =>
      url === "https://example.com/own.js" ? new Response("var own = 'Sum '") : undefined;
    card.update({ title: "Figure", widget_code });
    card.accept();
  }, widget_code);
  const card = page.locator("inlay-widget");
  await reads(card, "Sum 3");
  await page.evaluate(() => card.accept({ resultSeq: 9 }));
  await widgetOf(card).getByText("Ask").click();
  await becomes(() => page.evaluate(() => sent), [{ resultSeq: 9, text: "More" }]);
});

test("createChat gives each provider its body, and runs the app's tools in order", async () => {
  const page = await open();
  const calls = [
    { tool: "lookup", args: { city: "杭州" } },
    { tool: "broken", args: {} },
  ];
  for (const [provider, expected] of [
    ["openai", { stream: true, messages: [{ role: "system" }], tools: [{ function: { name: "lookup" } }] }],
    [
      "openai-responses",
      { stream: true, input: [{ role: "user" }], tools: [{ name: "lookup", description: "Finds." }] },
    ],
    [
      "anthropic",
      { stream: true, max_tokens: 32000, tools: [{ name: "lookup", input_schema: { type: "object" } }] },
    ],
  ]) {
    const replies = [replyOf(provider, ...calls), replyOf(provider, "Sunny.")];
    const { bodies, ran } = await page.evaluate(
      async ({ provider, replies }) => {
        const [bodies, ran] = [[], []];
        const lookup = async ({ city }, { signal }) => {
          await new Promise(requestAnimationFrame);
          ran.push(city, signal instanceof AbortSignal);
          return { sky: "clear" };
        };
        const broken = () => {
          ran.push("broken");
          throw new Error("Out of order");
        };
        const chat = await createChat({
          into: main,
          provider,
          system: "Be brief.",
          tools: [
            { name: "lookup", description: "Finds.", parameters: { type: "object" }, run: lookup },
            { name: "broken", run: broken },
          ],
          request: (body) => bodies.push(structuredClone(body)) && new Response(replies.shift()),
        });
        await chat.send("Weather?");
        return { bodies, ran };
      },
      { provider, replies },
    );
    const [first, second] = bodies;
    assert.partialDeepStrictEqual(first, expected);
    assert.match(
      first.system ?? first.instructions ?? first.messages[0].content,
      /^Be brief\..*show_widget/s,
    );
    assert.deepEqual(ran, ["杭州", true, "broken"]);
    assert.match(JSON.stringify(second.input ?? second.messages), /sky.*clear.*Out of order/);
  }
  assert.deepEqual(await page.locator("p.user").allTextContents(), ["Weather?", "Weather?", "Weather?"]);
});

test("createChat calls back, takes a host, keeps values back, and stores data under inlay", async () => {
  const page = await open();
  const replies = [
    replyOf("openai", "Here.", show(FORM, { data: { rows: "a.csv" } })),
    replyOf("openai", "Done."),
  ];
  const seen = await page.evaluate(async (replies) => {
    const seen = { statuses: [], said: [], cards: [] };
    window.bodies = [];
    window.host = await createHost({ data: true });
    window.chat = await createChat({
      into: main,
      host,
      values: false,
      reportWaitMs: 0,
      readData: (reference) => `The text of ${reference}`,
      request(body) {
        bodies.push(structuredClone(body));
        return replies.length > 0
          ? new Response(replies.shift())
          : new Response("Slow down", { status: 429 });
      },
      renderText: (text, element) => element.replaceChildren(text.toUpperCase()),
      onMessage: (text, kind) => sent.push([kind, text]),
      onStatus: (status) => seen.statuses.push(status),
      onChange: (messages) => Object.assign(seen, { stored: structuredClone(messages) }),
      onCard: (card, call) => seen.cards.push([call.name, card.isConnected]),
    });
    await chat.send("Draw it.");
    return { ...seen, messages: chat.messages, admitted: host.followUp({ resultSeq: 1, text: "More" }).text };
  }, replies);
  assert.partialDeepStrictEqual(seen.statuses, [
    "waiting",
    "writing",
    "working",
    "waiting",
    "writing",
    "idle",
  ]);
  assert.deepEqual(seen.cards, [["show_widget", false]]);
  assert.deepEqual(seen.stored, seen.messages);
  const sources = [{ name: "rows", reference: "a.csv", text: "The text of a.csv" }];
  assert.partialDeepStrictEqual(seen.messages, [{ role: "tool", inlay: { sources } }]);
  assert.match(seen.admitted, /"Tip".*More$/s);
  await becomes(() => page.locator("div.assistant").allTextContents(), ["HERE.", "DONE."]);

  const card = page.locator("inlay-widget");
  await reads(card, "The text of a.csv");
  await enter(card, "Name", "Ada");
  await becomes(() => card.evaluate((card) => card.values()), [{ label: "Name", value: "Ada" }]);
  await page.evaluate(() => chat.send("Again."));
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(bodies.at(-1).messages)), /Ada|"inlay":/);
  const said = await page.evaluate(() => sent);
  assert.deepEqual(
    said.map(([kind]) => kind),
    ["user", "user", "error"],
  );
  assert.match(said.join(), /Draw it\..*Again\..*Slow down/s);
  assert.equal(await page.locator("p.user, p.error").count(), 0);
});

test("createChat loads its WASM from wasmUrl, and stop keeps all that arrived", async () => {
  const page = await open();
  symlinkSync(join(installed, "dist/host/host.wasm"), join(directory, "moved.wasm"));
  await page.route("**/host/host.wasm", (route) => route.abort());
  await page.evaluate(
    async (events) => {
      window.chat = await createChat({
        into: main,
        wasmUrl: "/moved.wasm",
        onText: (piece) => sent.push(piece),
        request(_, { signal }) {
          window.signal = signal;
          return new ReadableStream({ start: (stream) => stream.enqueue(events) });
        },
      });
      window.turns = Promise.all([chat.send("Draw it."), chat.send("Waiting.")]);
    },
    replyOf("openai", "Here.", { ...show("<h3>Half</h3><p>The rest never arrives.</p>"), upTo: 50 }),
  );
  const card = page.locator("inlay-widget");
  await reads(card, "Half");
  const stopped = await page.evaluate(async () => {
    const { stop } = chat;
    stop();
    await turns;
    return { isAborted: signal.aborted, text: sent.join(""), messages: chat.messages };
  });
  await reaches(card, "cut");
  assert.partialDeepStrictEqual(stopped, {
    isAborted: true,
    text: "Here.",
    messages: [
      { role: "assistant", content: "Here.", tool_calls: [{ function: { arguments: "{}" } }] },
      { role: "tool" },
      { role: "user", content: "Waiting." },
    ],
  });
});

test("drawStream passes on follow-ups, questions and later faults, and ends at its signal", async () => {
  const page = await open();
  const source = `<h3>Bill</h3><button onclick="sendPrompt('More')">Ask</button>
    <button onclick="throw new Error('late fault')">Break</button>`;
  await page.evaluate(
    async (events) => {
      window.heard = {};
      window.options = {
        into: main,
        host: await createHost(),
        reportWaitMs: 60_000,
        onFollowUp: (followUp) => Object.assign(heard, { followUp }),
        onQuestion: (question) => Object.assign(heard, { question }),
        onNote: (note) => Object.assign(heard, { note }),
      };
      await drawStream(new Response(events), options);
    },
    replyOf("anthropic", show(source)),
  );
  const [card, next] = [0, 1].map((index) => page.locator("inlay-widget").nth(index));
  for (const name of ["Ask", "Break"]) await widgetOf(card).getByText(name).click();
  await askAbout(page, card, widgetOf(card).getByText("Bill"), "Why?");
  await page.waitForFunction(() => Object.keys(heard).length === 3);
  const { followUp, question, note } = await page.evaluate(() => heard);
  assert.match(followUp, /no user authorization.*More$/s);
  assert.deepEqual([/w0.*Bill/s.test(question.note), question.text], [true, "Why?"]);
  assert.match(note, /w0.*late fault/s);

  await page.evaluate(
    (events) => {
      window.stopping = new AbortController();
      const source = new ReadableStream({ start: (stream) => stream.enqueue(events) });
      window.drawing = drawStream(source, { ...options, signal: stopping.signal });
    },
    replyOf("openai", { ...show("<h3>Half</h3><p>The rest never arrives.</p>"), upTo: 50 }),
  );
  await reads(next, "Half");
  await page.evaluate(() => stopping.abort());
  assert.equal(await page.evaluate(async () => (await drawing).calls[0].ending), "cut");
  await reaches(next, "cut");
});
