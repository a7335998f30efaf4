// `createChat` and `drawStream` in a page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { isStored, storedIn } from "../conversation/stored.ts";
import { useChat } from "../support/browser.ts";
import { chatPage } from "../support/chat.ts";
import { call } from "../support/completions.ts";
import { held, until } from "../support/server.ts";

const open = useChat();
const FORM = `<label>Name <input></label><button onclick="sendPrompt('More')">Ask</button>`;

test("a reopened chat has its text, cards, entries and cut picture, makes no request, and goes on", async (t) => {
  const { page, model } = await chatPage(t, open);
  const stopped = held(call({ widget_code: "<p>kept</p><p>never sent</p>" }), 46);
  model.script(
    ["One", call({ widget_code: "<p>old</p>" }), "Two"],
    [call({ widget_code: FORM, replaces: "w0" })],
    ["Three"],
    [stopped],
  );
  await page.send("Draw");
  await page.card(1).widget.getByLabel("Name").fill("Ada");
  const sending = page.send("Again");
  await page.card(2).widget.getByText("kept").waitFor();
  await page.evaluate(() => chat.stop());
  await sending;
  await page.card(2).reaches("cut");
  const outline = ["Draw", "ONE", "ready", "TWO", "ready", "THREE", "Again", "cut"];
  assert.deepEqual(await page.outline(), outline);

  await until(() => isStored(page, "Ada"));
  await page.reload();
  await page.start();
  await page.card(0).says("Replaced");
  await page.card(2).widget.getByText("kept").waitFor();
  await until(
    async () =>
      (await page
        .card(1)
        .widget.getByLabel("Name")
        .inputValue()
        .catch(() => "")) === "Ada",
  );
  await page.card(1).reaches("ready");
  assert.deepEqual(await page.outline(), outline);
  assert.equal(model.requests.length, 4);
  await page.card(1).widget.getByText("Ask").click();
  await until(() => model.lastMessage().content.startsWith("[Widget follow-up]"));
  assert.doesNotMatch(JSON.stringify(model.requests.at(-1)), /kept|Widget report\]/);
});

test("a source that comes in one late lump is waited for", async (t) => {
  const { page, model } = await chatPage(t, open);
  const late = held(call({ widget_code: FORM }), 20);
  model.script([late]);
  await page.clock.install();
  const sending = page.send("Draw");
  await page.card(0).reaches("streaming");
  await page.clock.runFor(25_000);
  assert.equal(await page.card(0).host.getAttribute("data-state"), "streaming");
  late.release();
  await sending;
});

test("with fences, a block streams into a card, is repaired, and sends a follow-up after a reload", async (t) => {
  const { page, model } = await chatPage(t, open, { fences: true });
  const rest = Promise.withResolvers();
  const event = (content, finish_reason) =>
    `data: ${JSON.stringify({ choices: [{ delta: { content }, finish_reason }] })}\n\n`;
  model.script(
    async (response) => {
      response.write(event("Here.\r\n```widget 表单\r\n<p>first words</p>"));
      await rest.promise;
      response.end(event("<script>boom()</script>\r\n```\r\nThere.", "stop"));
    },
    [`\`\`\`widget 表单 replaces=w0\n${FORM}\n\`\`\``],
  );
  const sending = page.send("Draw");
  await page.card(0).widget.getByText("first words").waitFor();
  rest.resolve();
  await sending;
  assert.match(model.lastMessage().content, /^\[Widget report\].*boom.*replaces=ID/s);
  assert.deepEqual([model.requests.length, model.requests[1].tools], [2, undefined]);

  await page.reload();
  await page.start();
  await page.card(0).says("Replaced");
  await page.card(1).reaches("ready");
  assert.deepEqual(
    (await page.outline()).filter((_, index) => index !== 2),
    ["Draw", "HERE.", "THERE.", "ready"],
  );
  await page.card(1).widget.getByText("Ask").click();
  await until(() => /Widget follow-up.*"表单".*More$/s.test(model.lastMessage().content));
});

test("a step that the server resets leaves neither its text nor its card", async () => {
  const page = await open();
  const reply = await page.evaluate(
    async (wire) => {
      const { drawStream } = await import("/host/streams.js");
      const earlier = 'data: {"type":"text-delta","delta":"Kept. "}\n\n';
      const { text, calls } = await drawStream(new Response(earlier + wire), {
        into: document.querySelector("main"),
      });
      return [text, calls.map(({ id }) => id)];
    },
    readFileSync("tests/inputs/wires/ai-reset-step.sse", "utf8"),
  );
  assert.deepEqual(reply, ["Kept. Second try.", ["b"]]);
  await page.card(0).reaches("ready");
  assert.deepEqual(
    [await page.locator("main").textContent(), await page.locator("inlay-widget").count()],
    ["Kept. Second try.", 1],
  );
});

const holds = (card, text) =>
  until(
    async () =>
      (await card.widget
        .getByLabel("Name")
        .inputValue()
        .catch(() => undefined)) === text,
  );
const storedMessages = (page) => page.evaluate(() => sessionStorage.messages);

async function reopen(page, messages, options) {
  await page.evaluate((messages) => sessionStorage.setItem("messages", messages), messages);
  await page.reload();
  await page.start(options);
}

test("a regenerated reply that repeats a call's id keeps its work apart from the other branch's", async (t) => {
  const { page, model } = await chatPage(t, open);
  const branches = [];
  for (const name of ["Ada", "Grace"]) {
    await reopen(page, "[]");
    model.script([call({ widget_code: FORM }, { id: "show_widget:0" })], ["Done"]);
    await page.send("Draw");
    await page.card(0).reaches("ready");
    await holds(page.card(0), "");
    await page.card(0).enter("Name", name);
    await until(() => isStored(page, name));
    branches.push([name, await storedMessages(page)]);
  }
  for (const [name, messages] of branches) {
    assert.match(messages, /"tool_call_id":"show_widget:0"/);
    await reopen(page, messages);
    await holds(page.card(0), name);
  }
});

test("a chat under a new id starts from its parent's work, and never changes it", async (t) => {
  const { page, model } = await chatPage(t, open);
  model.script([call({ widget_code: FORM })], ["Done"]);
  await page.send("Draw");
  await page.card(0).enter("Name", "Ada");
  await until(() => isStored(page, "Ada"));
  const messages = await storedMessages(page);

  await reopen(page, messages, { id: "fork" });
  await holds(page.card(0), "Ada");
  await page.card(0).enter("Name", "Grace");
  model.script([call({ widget_code: FORM, replaces: "w0" })], ["Done"]);
  await page.send("Again");
  await holds(page.card(1), "Grace");
  await reopen(page, messages);
  await holds(page.card(0), "Ada");
});

test("values stop in one tab when sharing is switched off in another", async (t) => {
  const { page, model } = await chatPage(t, open);
  model.script([call({ widget_code: FORM })], ["Done"]);
  await page.send("Draw");
  await page.card(0).enter("Name", "Ada");
  await until(() => isStored(page, "Ada"));
  const { page: other } = await chatPage(
    t,
    open,
    { messages: JSON.parse(await storedMessages(page)) },
    { beside: page },
  );
  await other.card(0).host.getByText("to the model with your next message").click();
  await other.card(0).host.getByLabel("Send values to the model").uncheck();
  await until(async () => Object.values(await storedIn(page)).includes("off"));
  model.script(["Done"]);
  await page.send("Go on");
  assert.doesNotMatch(JSON.stringify(model.requests.at(-1)), /Ada|Widget values\]/);
});

test("with `storage`, the work goes there and not to the browser", async () => {
  const page = await open();
  await page.evaluate(async (source) => {
    const [{ drawStream }, { createHost }] = await Promise.all([
      import("/host/streams.js"),
      import("/host/host.js"),
    ]);
    window.items = new Map();
    const storage = {
      get: async (key) => items.get(key),
      set: async (key, text) => void items.set(key, text),
      remove: async (key) => void items.delete(key),
    };
    const made = { name: "show_widget", arguments: JSON.stringify({ title: "T", widget_code: source }) };
    const delta = { tool_calls: [{ index: 0, id: "c", function: made }] };
    const events = [{ choices: [{ delta, finish_reason: "tool_calls" }] }];
    await drawStream(events, {
      into: document.querySelector("main"),
      host: await createHost(),
      id: "k",
      storage,
    });
  }, FORM);
  await page.card(0).enter("Name", "Ada");
  await until(() => page.evaluate(() => items.get("inlay:widget:k/1/c")?.includes("Ada")));
  assert.deepEqual(await storedIn(page), {});
});
