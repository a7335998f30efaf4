// The playground as a chat of one's own.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { isStored, storedIn } from "../conversation/stored.ts";
import { useChat } from "../support/browser.ts";
import { call } from "../support/completions.ts";
import { scratch } from "../support/examples.ts";
import { connectModel, KEY, openPlayground } from "../support/playground.ts";
import { until } from "../support/server.ts";

const chat = useChat();
const ARGS = { title: "Saved", widget_code: "<label>Name <input></label>" };
const event = (data) => `data: ${JSON.stringify(data)}\n\n`;

test("Markdown is drawn, and can neither run nor load anything", async (t) => {
  const page = await openPlayground(chat);
  const model = await connectModel(t, page);
  const picture = `${chat.shared.site.url}/picture.png`;
  model.script([
    `**Bold** <img src=${picture} onerror=alert(1)> ![p](${picture}) [j](javascript:alert(1))\n\n|a|\n|-|\n|b|`,
  ]);
  await page.submit("Hello");
  await page.locator(".assistant td").waitFor();
  assert.deepEqual(
    await page
      .locator(".assistant :is(strong, img, a)")
      .evaluateAll((all) => all.map((each) => each.href ?? each.localName)),
    ["strong", picture, ""],
  );
  assert.ok(!chat.shared.site.requests.includes("/picture.png"));
});

test("waiting, reasoning, a hang and Stop each have a sign", async (t) => {
  const page = await openPlayground(chat, {
    init: () =>
      void Object.assign(Date, {
        late: 0,
        now: (
          (now) => () =>
            now() + Date.late
        )(Date.now),
      }),
  });
  const model = await connectModel(t, page);
  const opened = Promise.withResolvers();
  model.script(opened.resolve);
  await page.submit("Hello");
  const shows = (text) => page.locator(".progress", { hasText: text }).waitFor();
  await shows("Waiting for the model");
  (await opened.promise).write(event({ choices: [{ delta: { reasoning: "hm" } }] }));
  await shows("Reasoning");
  await page.evaluate(() => Object.assign(Date, { late: 16_000 }).late);
  await shows("may have hung");
  await page.press("Stop");
  await page.getByText("Stopped", { exact: true }).waitFor();
  await page.isIdle();
  assert.equal(await page.locator(".progress").textContent(), "");
});

test("a conversation and its entries outlive a reload, the key does not, and New chat ends it", async (t) => {
  const page = await openPlayground(chat);
  await page.submit(JSON.stringify(ARGS));
  await page.card(0).reaches("ready");
  await page.card(0).enter("Name", "Ada");
  const model = await connectModel(t, page, `/v1?api-version=1&key=${KEY}2`);
  model.script([call({ widget_code: "<p>two</p>" })], (response) =>
    response.end(event({ error: { message: `${"x".repeat(485)}${KEY}` } })),
  );
  await page.submit("Hello");
  await page.getByRole("alert").filter({ hasText: "x…" }).waitFor();
  assert.equal(model.requests[0].url, `/v1/chat/completions?api-version=1&key=${KEY}2`);
  assert.deepEqual(
    model.requests[0].messages.filter(({ tool_calls }) => tool_calls),
    [],
  );

  await page.reload();
  await page.card(1).widget.getByText("two").waitFor();
  await page.card(0).reaches("ready");
  assert.equal(await page.card(0).widget.getByLabel("Name").inputValue(), "Ada");
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage])), /sk-/);
  assert.equal(model.requests.length, 2);
  assert.ok(await isStored(page, "Ada"));
  await page.press("New chat");
  await page.locator(".welcome").waitFor();
  await until(async () => !(await isStored(page, "Ada")));
  await page.reload();
  await page.isIdle();
  assert.deepEqual(await storedIn(page), {});
  assert.equal(await page.locator("inlay-widget").count(), 0);
});

test("on a phone, a new message and its reply come into view", async (t) => {
  const page = await openPlayground(chat, { viewport: { width: 360, height: 640 } });
  const model = await connectModel(t, page);
  model.script(["Line.\n\n".repeat(60)], [`${"More.\n\n".repeat(30)}The end.`]);
  await page.submit("One");
  await page.getByText("Line.").first().scrollIntoViewIfNeeded();
  await page.submit("Two");
  await page.isIdle();
  const [end, scroller] = await Promise.all(
    [page.getByText("The end."), page.locator(".scroller")].map((each) => each.boundingBox()),
  );
  assert.ok(scroller.height > 320 && end.y > scroller.y && end.y + end.height < scroller.y + scroller.height);
});

test("pictures and PDFs are refused by name, saved calls open, and a drop on a card works", async (t) => {
  const page = await openPlayground(chat);
  const openFile = async (name, content) => {
    await page.isIdle();
    await page.locator("[type=file]").setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });
  };
  for (const [name, content] of [
    ["a.svg", await page.screenshot()],
    ["b.pdf", "%PDF-1.4\n%%EOF"],
  ]) {
    await openFile(name, content);
    await page
      .getByRole("alert")
      .filter({ hasText: `${name} was not opened` })
      .waitFor();
  }
  const saved = [
    { id: "c", type: "function", function: { name: "show_widget", arguments: JSON.stringify(ARGS) } },
    [{ role: "assistant", content: [{ type: "tool_use", name: "show_widget", input: ARGS }] }],
    { type: "tool-show_widget", input: ARGS },
  ];
  for (const [index, stored] of saved.entries()) {
    await openFile("call.json", `\ufeff${JSON.stringify(stored, null, 2)}`);
    await page.card(index).widget.getByLabel("Name").waitFor();
  }

  await page.isIdle();
  const path = join(scratch(t), "dropped.html");
  writeFileSync(path, "<p>dropped</p>");
  const [session, { x, y }] = [
    await page.context().newCDPSession(page),
    await page.card(2).host.locator(".stage").boundingBox(),
  ];
  const drag = (type, x) =>
    session.send("Input.dispatchDragEvent", {
      type,
      x,
      y: y + 12,
      data: { items: [], files: [path], dragOperationsMask: 1 },
    });
  await drag("dragEnter", x - 30);
  await page.locator(".may-drop").waitFor();
  await page.screenshot();
  await drag("dragOver", x + 300);
  await drag("drop", x + 300);
  await page.card(3).widget.getByText("dropped").waitFor();
});

test("with no model, a message stays in its box and is said not to have been sent", async () => {
  const page = await openPlayground(chat);
  await page.submit("Draw me a chart");
  await page.getByRole("alert").filter({ hasText: "Not sent: no model" }).waitFor();
  await until(async () => (await page.getByLabel("Message or source").inputValue()) === "Draw me a chart");
  assert.equal(await page.locator("inlay-widget").count(), 0);
});

test("the samples for edits, values, questions and data need no model, and outlive a reload", async () => {
  const page = await openPlayground(chat);
  for (const [index, name] of ["Edit", "Your values", "Point at a part", "From a file"].entries()) {
    await page.press(name);
    // A turn starts a moment after its click. The first draws two cards.
    await page.card(index + 1).reaches("ready");
    await page.isIdle();
  }
  await page.reload();
  await page.card(4).widget.locator("#count", { hasText: "2,000" }).waitFor();
  await page.card(3).host.scrollIntoViewIfNeeded();
  await page.card(3).reaches("ready");
  await page.card(3).point(page.card(3).widget.getByText("$940"));
  await page.card(3).host.locator(".asking input:focus").fill("Why?");
  await page.keyboard.press("Enter");
  await page.card(3).says("Not sent: No model is connected");
  await page.locator(".follow-up", { hasText: /Not sent.*"Egress".*Why\?/s }).waitFor();

  await page.card(2).host.scrollIntoViewIfNeeded();
  await page.card(2).enter("Nights", "9");
  await page.submit("Is that enough?");
  await page.locator(".follow-up", { hasText: /Not sent.*"Nights": "9"/s }).waitFor();
  await page.card(0).says("Replaced");
  await page.card(1).host.scrollIntoViewIfNeeded();
  await page.card(1).host.getByText("What changed (1)").waitFor();
});

test("attached files are named to the model, survive a reload, and end with the chat", async (t) => {
  const page = await openPlayground(chat);
  const model = await connectModel(t, page);
  const rows = Buffer.from(`item,amount\n${"Green tea with jasmine,2\n".repeat(240_000)}`);
  await page.locator("[type=file]").setInputFiles([
    { name: "orders.csv", mimeType: "", buffer: rows },
    { name: "more.json", mimeType: "", buffer: Buffer.from('[{"amount": 5}]') },
  ]);
  await page.getByLabel("Attached files").getByText("more.json").waitFor();
  const widget_code = `<p id=p></p><script>p.append("Sum ", inlay.table("rows").reduce((sum, row) => sum + row.amount, 0))</script>`;
  const summing = (rows) => call({ title: rows, widget_code, data: { rows } });
  const heardAfter = async (...calls) => {
    const closing = `Done ${model.requests.length}.`;
    model.script(calls, [closing]);
    await page.submit("Chart it");
    await page.getByText(closing).waitFor();
    await page.isIdle();
    return JSON.stringify(model.requests.at(-1));
  };
  assert.match(
    await heardAfter(summing("Orders.csv"), summing("orders.csv")),
    /nearest names are: orders.csv, more.json/,
  );

  await page.reload();
  await page.card(1).widget.getByText("Sum 480000").waitFor();
  const heard = await heardAfter(summing("orders.csv"), summing("more.json"));
  assert.deepEqual(heard.match(/Attached files: .*?json/g), [
    'Attached files: \\"orders.csv\\", \\"more.json',
  ]);
  await page.reload();
  await page.card(3).widget.getByText("Sum 5").waitFor();
  await page.card(2).widget.getByText("Sum 480000").waitFor();
  assert.equal(await page.locator(".progress").textContent(), "");

  await page.press("New chat");
  assert.match(await heardAfter(summing("orders.csv")), /there is no such file\\"/);
  const storedFiles = () =>
    new Promise((resolve) => {
      indexedDB.open("inlay-playground").onsuccess = ({ target }) => {
        target.result.transaction("files").objectStore("files").count().onsuccess = ({ target }) =>
          resolve(target.result);
      };
    });
  await until(async () => (await page.evaluate(storedFiles)) === 0);
});

test("a widget's data outlives a reload that comes before IndexedDB has it", async () => {
  const init = () => {
    const { open } = IDBFactory.prototype;
    IDBFactory.prototype.open = function (name, ...more) {
      return name === "inlay-playground" && !sessionStorage.isReloaded ? {} : open.call(this, name, ...more);
    };
  };
  const page = await openPlayground(chat, { init });
  await page.press("From a file");
  await page.card(0).reaches("ready");
  await page.waitForFunction(() => sessionStorage["inlay:playground"].includes('"sources"'));
  await page.evaluate(() => sessionStorage.setItem("isReloaded", "yes"));
  await page.reload();
  await page.card(0).widget.locator("#count", { hasText: "2,000" }).waitFor();
});

test("the setting for outside files reaches each card, and outlives a reload", async () => {
  const page = await openPlayground(chat);
  await page.submit('<p>Text</p><script src="https://a.test/lib.js"></script>');
  await page.card(0).button("Load").waitFor();
  await page.getByLabel("Outside files").selectOption("Never");
  await page.card(0).says("Blocked");
  await page.isIdle();
  await page.reload();
  await page.card(0).says("Blocked");
});
