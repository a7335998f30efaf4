import assert from "node:assert/strict";
import { test } from "node:test";
import { useChat } from "./support/browser.ts";
import { click, comesBack, ID, input, reload } from "./support/restoring.ts";

const open = useChat();

async function answer(card, question, button, text) {
  await card.says(question);
  if (text) await card.host.locator(".notice input").fill(text);
  await card.button(button).click();
}

test("nothing is deleted until the user says OK, and the answer survives a reload", async () => {
  const source = input("stored-list.html");
  let card = await (await open()).show(source, ID);
  const rows = () => card.widget.locator("li");
  await click(card, "Delete all");
  await answer(card, "Delete all tasks?", "Cancel");
  await click(card, "Delete all");
  await click(card, "Pay rent");
  await card.button("OK").waitFor({ state: "detached" });
  await click(card, "Delete all");
  card = await reload(card, source);
  assert.equal(await rows().count(), 3);
  await answer(card, "Delete all tasks?", "OK");
  await rows().first().waitFor({ state: "detached" });
  const { got, wanted } = await comesBack(card, source);
  assert.deepEqual(got, wanted);
});

test("no branch runs before the answer, through several questions, a timer and an await", async () => {
  const card = await (
    await open()
  ).show(`<button id=a>Ask</button><button id=b>Later</button><p id=o></p><script>
    a.onclick = () => { const n = Math.random(); const said = prompt('Type ' + n); o.append(confirm('Keep?') ? 'kept' : 'dropped', said == n) };
    b.onclick = async () => { await new Promise(f => setTimeout(f, 20)); if (confirm('Go on?')) setTimeout(() => o.append(prompt('Who?', 'Ada'))) }</script>`);
  await click(card, "Ask");
  await card.says("Type 0.");
  await card.host
    .locator(".notice input")
    .fill((await card.host.locator(".notice bdi").textContent()).slice(5));
  await card.page.keyboard.press("Enter");
  await answer(card, "Keep?", "OK");
  await click(card, "Later");
  await answer(card, "Go on?", "OK");
  await answer(card, "Who?", "OK");
  await card.widget.getByText("kepttrueAda", { exact: true }).waitFor();
  assert.equal(await card.host.locator(".notice").count(), 0);
});

test("a question asked while loading is answered by loading again", async () => {
  const source = "<p id=o></p><script>o.append('Hello ' + prompt('Name?', 'Ada'))</script>";
  const card = await (await open()).show(source, ID);
  await answer(card, "Name?", "OK", "<b>Bea");
  await card.widget.getByText("Hello <b>Bea").waitFor();
  const { got, wanted } = await comesBack(card, source);
  assert.deepEqual(got, wanted);
});
