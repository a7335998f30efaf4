// `confirm` and `prompt` run their handler once: by the browser's own dialog, or else by asking in the card.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Card, useChat } from "./support/browser.ts";
import { click, comesBack, ID, notices, saved, work } from "./support/restoring.ts";
import { until } from "./support/server.ts";

const open = useChat();
const shows = (card, text) => card.widget.getByText(text, { exact: true }).waitFor();

/** Each gives a card, and a way to answer its next question. `null` is Cancel. */
const HOSTS = {
  "the browser's dialog": async (source) => {
    const page = await open();
    const asked = [];
    page.on("dialog", (dialog) => asked.push(dialog));
    const answer = async (act, question, text) => {
      const acting = act?.();
      const dialog = await until(() => asked.shift());
      assert.match(dialog.message(), question);
      await (text === null ? dialog.dismiss() : dialog.accept(text));
      await acting;
    };
    return { card: await page.show(source, ID), answer };
  },
  "a host that denies dialogs": async (source) => {
    const page = await open();
    await page.evaluate(() => {
      const frame = Object.assign(document.createElement("iframe"), { src: "/", width: 700, height: 800 });
      frame.sandbox = "allow-scripts allow-same-origin allow-forms";
      document.body.append(frame);
    });
    const frame = await until(() => page.frames()[1]);
    await frame.waitForFunction(() => window.show);
    await frame.evaluate(([source, id]) => void show(source, id), [source, ID]);
    const card = new Card(page, frame.locator("inlay-widget"));
    await card.report();
    const answer = async (act, question, text) => {
      await act?.();
      await card.says(question);
      await card.host.locator(".question :focus").waitFor();
      const asking = await card.widget.locator(":root").elementHandle();
      if (text) await card.host.locator(".question input").fill(text);
      await card.button(text === null ? "Cancel" : "OK").click();
      await until(async () => (await asking.ownerFrame().catch(() => null))?.isDetached() ?? true);
    };
    return { card, answer };
  },
};

const DECLARED_WALLET = work("wallet")
  .replace("let ex=[];", "const state=inlay.state({ex:[]}),{ex}=state;")
  .replace("</script>", ";r()</script>");

for (const [host, start] of Object.entries(HOSTS)) {
  for (const [kind, source] of Object.entries({
    "in variables": work("wallet"),
    declared: DECLARED_WALLET,
  })) {
    test(`with ${host}, what precedes confirm runs once, with its state ${kind}`, async () => {
      const { card, answer } = await start(source);
      const add = () => click(card, "Add expense");
      await add();
      await answer(add, /over budget/, null);
      await shows(card, "Spent: 60 in 1 purchases");
      await answer(add, /over budget/, "");
      await shows(card, "Spent: 120 in 2 purchases");
      await until(() => card.inside(() => document.hasFocus() && document.activeElement.id === "add"));
      await saved(card);
      await card.page.reload();
      const back = await card.page.show(source, ID);
      await shows(back, "Spent: 120 in 2 purchases");
      assert.equal(await notices(back), "");
    });
  }

  test(`with ${host}, a catch sees nothing, and a field that was emptied still gives its text`, async () => {
    const source = `${work("trycatch")}<input id=n aria-label=Item><button onclick="const v=n.value;n.value='';if(confirm('Add?'))m.append(' and '+v)">Add</button>`;
    const { card, answer } = await start(source);
    await answer(() => click(card, "Clear"), /Clear all/, "");
    await card.enter("Item", "milk");
    await answer(() => click(card, "Add"), /Add/, "");
    await shows(card, "0 rows and milk");
    assert.equal(await notices(card), "");
  });

  test(`with ${host}, questions follow each other through an await and a timer`, async () => {
    const { card, answer } = await start(`<button id=a>Ask</button><p id=o>runs </p><script>let runs = 0;
      a.onclick = async () => { o.append(++runs); await new Promise(f => setTimeout(f, 20));
        if (confirm('Go on?')) setTimeout(() => o.append(' ' + prompt('Who?', 'Ada'))) }</script>`);
    await answer(() => click(card, "Ask"), /Go on/, "");
    await answer(undefined, /Who/, "<b>Bea");
    await shows(card, "runs 1 <b>Bea");
  });
}

test("a question with no gesture is asked in the card, and its answer comes back", async () => {
  const source = "<p id=o></p><script>o.append('Hello ' + prompt('Name?', 'Ada'))</script>";
  const page = await open();
  page.on("dialog", () => assert.fail("The browser showed a dialog."));
  const card = await page.show(source, ID);
  await card.host.locator(".question input").fill("Bea");
  await card.button("OK").click();
  await shows(card, "Hello Bea");
  const { got, wanted } = await comesBack(card, source);
  assert.deepEqual(got, wanted);
});

test("a widget can neither hold the page with beforeunload nor ask for ever", async () => {
  const page = await open();
  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.accept());
  const card = await page.show(
    `<button onclick="for(;;)confirm('Again?')">Go</button><body onbeforeunload="return 1"><script>addEventListener("beforeunload", onbeforeunload = (event) => event.preventDefault())</script>`,
  );
  await click(card, "Go");
  await card.says("Again?");
  await page.reload();
  assert.deepEqual(asked, Array(20).fill("confirm"));
});
