import assert from "node:assert/strict";
import { test } from "node:test";
import { useChat } from "./support/browser.ts";
import { until } from "./support/server.ts";
import { reachesStore, storedText } from "./support/store.ts";

const open = useChat();
const ID = { "widget-id": "form" };
const FORM = `<input id=t><input id=s type=password><input type=checkbox><select><option>a<option>b</select>
<input type=radio name=r checked><input type=radio name=r><button onclick="s.type='text'">show</button><p id=seen></p><p id=n></p>
<script>
t.oninput = () => { seen.textContent = 'saw ' + t.value }; t.onchange = () => t.value == 'ask' && sendPrompt('restored');
n.textContent = localStorage.visits = +(localStorage.getItem('visits') ?? 0) + 1;
sessionStorage.setItem('k', 'v');
</script>`;

const values = (card) =>
  card.inside(() =>
    [...document.querySelectorAll("input,select")].map((c) => (c.value === "on" ? c.checked : c.value)),
  );

test("controls and storage survive a reload, listeners see them, passwords are never saved, and Reset can be undone", async () => {
  const page = await open();
  let card = await page.show(FORM, ID);
  await card.widget.locator("#s").fill("hunter2");
  await card.widget.getByText("show").click();
  await card.widget.locator("[type=checkbox]").check();
  await card.widget.locator("[type=radio]").last().check();
  await card.widget.locator("select").selectOption("b");
  await card.widget.locator("#t").fill("ask");
  await reachesStore(page, '"ask"');
  assert.doesNotMatch(await storedText(page), /hunter2/);

  await page.reload();
  card = await page.show(FORM, ID);
  assert.deepEqual(await values(card), ["ask", "", true, "b", false, true]);
  assert.deepEqual(await card.widget.locator("p").allTextContents(), ["saw ask", "1"]);
  assert.deepEqual([await page.sent(), await card.host.locator(".notice").count()], [[], 0]);

  const other = await page.show(FORM, { "widget-id": "other" });
  assert.equal(await other.widget.locator("#n").textContent(), "1");

  await card.fromMenu("Reset");
  await until(async () => (await values(card).catch(() => []))[0] === "");
  assert.deepEqual(await values(card), ["", "", false, "a", true, false]);
  await card.button("Undo").click();
  await card.widget.getByText("saw ask").waitFor();
  assert.deepEqual(await values(card), ["ask", "", true, "b", false, true]);
});

test("what is typed while the widget streams is still there when it goes live", async () => {
  const card = await (await open()).add();
  await card.call("push", '{"widget_code":"<input>');
  await card.widget.locator("input").pressSequentially("early", { delay: 40 });
  await card.button("View source").click();
  await card.call("push", '<script></script>"}');
  await card.call("accept");
  await card.reaches("ready");
  assert.deepEqual(await values(card), ["early"]);
});

test("collapse is remembered", async () => {
  const page = await open();
  await (await page.show("<b>42</b>", ID)).button("Test").click();
  await page.reload();
  await page.evaluate((id) => void show("<b>42</b>", id), ID);
  const card = await page.latest();
  await card.host.getByRole("button", { name: "Test", expanded: false }).click();
  await card.widget.getByText("42").waitFor();
});

test("state in format version 1 opens whole", async () => {
  const page = await open();
  const widget = '{"controls":[["#t 0","old"],["select   0",["b"]]],"local":[["visits","6"]],"session":[]}';
  await page.evaluate(
    (widget) =>
      localStorage.setItem(
        "inlay:widget:form",
        JSON.stringify({ version: 1, used: 1, height: 99, collapsed: false, widget }),
      ),
    widget,
  );
  const card = await page.show(FORM, ID);
  assert.deepEqual(
    [await values(card), await card.widget.locator("#n").textContent()],
    [["old", "", false, "b", true, false], "7"],
  );
});

test("a widget's storage is bounded", async () => {
  const card = await (await open()).show(
    "<p id=p></p><script>localStorage.small='x'.repeat(4e4);try{localStorage.a='x'.repeat(1e5)}catch(e){p.append(e.name, localStorage.length)}</script>",
    ID,
  );
  assert.equal(await card.widget.locator("p").textContent(), "QuotaExceededError1");
});
