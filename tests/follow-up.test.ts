import assert from "node:assert/strict";
import { test } from "node:test";
import { useChat } from "./support/browser.ts";
import { until } from "./support/server.ts";

const open = useChat();
const asking = (call) =>
  `<button onclick="Promise.all([${call}]).then(r => o.value = JSON.stringify(r))">go</button><output id=o></output>`;
const answers = async (card) => JSON.parse(await until(() => card.widget.locator("output").textContent()));

test("a click sends one follow-up under each name, and the card shows it", async () => {
  const page = await open();
  for (const [index, name] of ["dshWidget.sendPrompt", "sendPrompt", "__widgetSendMessage"].entries()) {
    const card = await page.show(asking(`${name}('more <b>')`));
    await card.widget.getByRole("button").click();
    assert.deepEqual(await answers(card), [{ queued: true }]);
    await card.says("Sent: more <b>");
    assert.deepEqual((await page.sent()).slice(index), [{ resultSeq: index + 1, text: "more <b>" }]);
  }
});

test("one gesture buys one follow-up", async () => {
  const page = await open();
  const card = await page.show(asking("sendPrompt('a'), sendPrompt('b')"));
  await card.widget.getByRole("button").click();
  assert.deepEqual(
    (await answers(card)).map(({ queued }) => queued),
    [true, false],
  );
  assert.deepEqual(
    (await page.sent()).map(({ text }) => text),
    ["a"],
  );
});

test("without a gesture the text is offered, cannot be swapped, and Send sends it", async () => {
  const page = await open();
  const card = await page.show(
    `${asking("sendPrompt('first')")}<script>document.querySelector('button').click();sendPrompt('swapped')</script>`,
  );
  await card.says("wants to send: first");
  assert.deepEqual(await page.sent(), []);
  await card.button("Send").click();
  await card.says("Sent: first");
  assert.equal((await page.sent()).length, 1);
});

test("a host can ask for the Send button always", async () => {
  const page = await open();
  const card = await page.show(asking("sendPrompt('a')"), { "follow-ups": "confirm" });
  await card.widget.getByRole("button").click();
  await card.button("Send").waitFor();
  assert.deepEqual(await page.sent(), []);
});

test("a refusal reaches the widget and the user, and never rejects", async () => {
  const page = await open();
  for (const [text, reason] of [
    ["'refuse me'", "The host says no."],
    ["' '", "has no text"],
    ["'x'.repeat(5000)", "5000 bytes; the limit is 4096"],
  ]) {
    const card = await page.show(asking(`sendPrompt(${text})`));
    await card.widget.getByRole("button").click();
    const [answer] = await answers(card);
    assert.ok(!answer.queued && answer.reason.includes(reason), answer.reason);
    await card.says(reason);
  }
});

test("a clickable SVG node sends a follow-up from the keyboard", async () => {
  const page = await open();
  const card = await page.show(
    `<div><svg viewBox="0 0 600 40"><g class="node" onclick="sendPrompt('node')"><text y="20">Node</text></g></svg></div>`,
  );
  await card.button("More actions").focus();
  await page.keyboard.press("Tab");
  await card.widget.locator("g:focus").waitFor();
  await page.keyboard.press("Enter");
  await card.says("Sent: node");
});

test("a double click sends one follow-up, and two clicks send two", async () => {
  const page = await open();
  const card = await page.show(
    ["onclick", "ondblclick"]
      .map((on) => `<button ${on}="sendPrompt('${on}').then(() => o.value++)">${on}</button>`)
      .join("")
      .concat("<output id=o>0</output>"),
  );
  for (const [button, action, answered, sent] of [
    ["onclick", "dblclick", 2, 1],
    ["ondblclick", "dblclick", 3, 2],
    ["onclick", "click", 4, 3],
    ["onclick", "click", 5, 4],
  ]) {
    await card.widget.getByText(button)[action]();
    await card.widget.getByText(String(answered)).waitFor();
    assert.equal((await page.sent()).length, sent);
    await card.says(`Sent: ${button}`);
  }
});

test("Tab, Escape and modifiers are no gesture, even after a click or in disguise", async () => {
  const page = await open();
  const card = await page.show(
    `<input onkeydown="event.preventDefault();sendPrompt(event.code).then(() => o.value++)"><output id=o>0</output>
    <script>Object.defineProperty(KeyboardEvent.prototype,'key',{get:()=>'a'})</script>`,
  );
  for (const [index, key] of ["Tab", "Escape", "Shift", "Control", "Alt", "Meta", "Enter"].entries()) {
    await card.widget.locator("input").click();
    await page.keyboard.press(key);
    await card.widget.getByText(String(index + 1)).waitFor();
  }
  assert.deepEqual(await page.sent(), [{ resultSeq: 1, text: "Enter" }]);
});
