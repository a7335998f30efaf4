// What must be in no file, and what must not reach the model.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useChat } from "./support/browser.ts";
import { openFile } from "./support/files.ts";
import { click, ID, notices, reload, saved, showEdited, work } from "./support/restoring.ts";
import { until } from "./support/server.ts";
import { reachesStore, storedText } from "./support/store.ts";

const open = useChat();
const SHARED = { ...ID, "shares-values": "" };

test("a file has no journal and no deleted text, and opens on a copy if it cannot rebuild the widget", async (t) => {
  const card = await (await open()).show(work("clocklist"), ID);
  for (const text of ["Deleted row", "Tea"]) await card.widget.locator("#t").pressSequentially(`${text}\n`);
  await card.widget.locator("li", { hasText: "Deleted row" }).getByRole("button").click();
  for (const text of ["Erased words", "Half"]) await card.widget.locator("#t").fill(text);
  const file = await card.download("Download HTML");
  assert.doesNotMatch(`${file.bytes}`, /Deleted row|Erased words/);
  assert.match(`${file.bytes}`, /"journal":""/);
  const viewer = await openFile(t, card.page, file);
  await viewer.frameLocator("iframe").getByText("Tea").waitFor();
  await viewer.getByRole("button", { name: "Run afresh" }).click();
  await viewer.widget.getByText("1 left of 1").waitFor();
  await until(async () => (await viewer.widget.locator("#t").inputValue()) === "Half");
});

test("a secret is in no store and no file, however it is known, and costs the other fields nothing", async () => {
  const page = await open();
  const more = "<label>Pay with <input></label><label>Secret Santa budget <input></label>";
  const typed = {
    "Card number": "5500 1234",
    "API key": "sk-abcdef",
    Password: "hunter2",
    "Pay with": "4242 4242 4242 4242",
    "Secret Santa budget": "£35",
    Name: "Ada",
  };
  for (const scripts of ["auto", "never"]) {
    const attributes = { "widget-id": scripts, scripts };
    let card = await page.show(work("form") + more, attributes);
    for (const [label, text] of Object.entries(typed))
      await card.widget.getByLabel(label).pressSequentially(text);
    await reachesStore(page, "Ada", scripts);
    const file = `${(await card.download("Download HTML")).bytes}`;
    assert.doesNotMatch(file + (await storedText(page)), /5500 1|sk-abc|hunter|4242 4/);
    assert.match(file, /£35/);
    card = await reload(card, work("form") + more, attributes);
    const values = await card.inside(() => [...document.querySelectorAll("input")].map(({ value }) => value));
    assert.deepEqual(
      [values, /restarted/.test(await notices(card))],
      [["Ada", "", "", "", "", "£35"], false],
    );
  }
});

const SALARY = `<div><label>Salary <input id=s></label><b id=o>Nothing yet</b></div><button onclick="sendPrompt('I earn ' + s.value)">Advise</button>
<button onclick="throw new Error('Too much: ' + s.value * 3)">Break</button><script>s.oninput = () => o.textContent = "A month: " + s.value / 12</script>`;
const FIGURES = /84000|7000|252000/;

async function switchOff(card) {
  await card.host.locator(".values summary").click();
  await card.host.getByLabel("Send values to the model").uncheck();
}

test("once sharing is off in another tab, nothing entered goes in values, questions, findings or a digest", async () => {
  // The news of the switch must not be what keeps them back.
  const page = await open({ init: () => Object.assign(BroadcastChannel.prototype, { postMessage() {} }) });
  const other = await open({
    beside: page,
    init: () => Object.assign(BroadcastChannel.prototype, { postMessage() {} }),
  });
  await page.evaluate(
    ([source, attributes]) => {
      const take = async (request) => ({ queued: Boolean(sent.push(request)) });
      Object.assign(show(source, attributes).remote, { ask: take, requestFix: take });
      for (const type of ["inlay-report", "inlay-values"])
        addEventListener(type, ({ detail }) => window.isOff && sent.push(detail));
    },
    [SALARY, SHARED],
  );
  const card = page.card(0);
  await card.enter("Salary", "1");
  await reachesStore(page, '"shown":"1"');
  await switchOff(await other.show(SALARY, SHARED));
  await until(async () => (await storedText(page)).includes("inlay:sharing:w\noff"));
  await page.bringToFront();
  await page.evaluate(() => Object.assign(window, { isOff: true }));

  await card.enter("Salary", "84000");
  assert.deepEqual([await card.call("values"), await card.call("sharedValues")], [[], undefined]);
  await click(card, "Break");
  await card.button("Fix this").click();
  await card.says("Asked the model");
  for (const part of ["#o", "#s"]) {
    await card.point(card.widget.locator(part));
    await card.ask("Why?");
  }
  await click(card, "Advise");
  await card.says(/wants to send:.*I earn 84000/);
  const next = await showEdited(card, `<h3>Pay</h3>${SALARY}`);
  await next.widget.getByText("A month: 7000").waitFor();
  await next.host.getByText("kept from the model").waitFor();
  const sent = JSON.stringify(await page.sent());
  assert.doesNotMatch(sent, FIGURES);
  assert.match(sent, /Error: … at line 2.*Why\?.*Salary/);
});

test("another tab's line follows the switch, and with no line no values are announced", async () => {
  const page = await open();
  const other = await open({ beside: page });
  const card = await page.show(SALARY, SHARED);
  await card.enter("Salary", "84000");
  await reachesStore(page, "84000");
  await switchOff(await other.show(SALARY, SHARED));
  await card.host.getByText("kept from the model").waitFor();

  await page.evaluate(() =>
    addEventListener("inlay-values", ({ target }) => target === card && sent.push("values")),
  );
  const unshared = await page.show(SALARY, { "shares-values": "false" });
  await unshared.enter("Salary", "84000");
  await saved(unshared);
  assert.deepEqual(
    [await unshared.call("sharedValues"), await unshared.host.locator(".values").count(), await page.sent()],
    [undefined, 0, []],
  );
  await unshared.call("setAttribute", "shares-values", "");
  await unshared.host.getByText("to the model with your next message").waitFor();
  await until(async () => (await page.sent()).length === 1);
});
