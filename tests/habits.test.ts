import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { useChat } from "./support/browser.ts";
import { until } from "./support/server.ts";

const open = useChat();
const click = (card, text) => card.widget.getByText(text, { exact: true }).click();

test("a form's handler runs, and a bare form leaves the widget standing", async () => {
  const card = await (await open()).show(
    `<form onsubmit="o.value='sent';return false"><button>go</button><output id=o></output></form><form action="/x"><button>bare</button></form>`,
  );
  await click(card, "bare");
  await click(card, "go");
  await card.widget.getByText("sent").waitFor();
});

test("an in-page link scrolls to its target", async () => {
  const page = await open();
  const card = await page.show(
    '<style>:target{color:red}</style><a href="#末尾">down</a><div style="height:2000px"></div><p id="末尾">end</p>',
  );
  await click(card, "down");
  await until(() => page.evaluate(() => scrollY > 1000));
  await card.widget.locator("p:target").waitFor();
});

test("an outside link is offered with its address, if it is http or https", async () => {
  const page = await open();
  const card = await page.show(
    `<a href="https://bank.test@other.test/a?b" onclick="event.stopPropagation()">link</a> <a href="mailto:a@b.test">mail</a>
     <a href="https://no.test/" onclick="return false">cancelled</a> <button onclick="window.open('http://opened.test/')">open</button>`,
  );
  await click(card, "link");
  await card.says("links to other.test");
  await click(card, "cancelled");
  const link = card.host.getByRole("link");
  assert.deepEqual(
    [await link.getAttribute("href"), await link.getAttribute("rel")],
    ["https://other.test/a?b", "noopener noreferrer"],
  );
  await click(card, "open");
  await card.says("http://opened.test/");
  await click(card, "mail");
  await card.says("Only http and https");
  assert.equal(await link.count(), 0);
});

test("a file made in the frame is offered by the card, under a safe name", async () => {
  const page = await open();
  const card = await page.show(
    `<a download="a.csv" href="data:text/csv,1,2">data</a>
     <button onclick="const a=document.createElement('a');a.href=window.URL.createObjectURL(new Blob(['图']));a.download='../<b>.txt';a.click();window.URL.revokeObjectURL(a.href)">blob</button>`,
  );
  for (const [control, name, content] of [
    ["data", "a.csv", "1,2"],
    ["blob", "b-.txt", "图"],
  ]) {
    await click(card, control);
    await card.says(name);
    const [download] = await Promise.all([page.waitForEvent("download"), card.button("Save").click()]);
    assert.deepEqual(
      [download.suggestedFilename(), readFileSync(await download.path(), "utf8")],
      [name, content],
    );
  }
});

test("a Restart button that reloads the page restarts the widget", async () => {
  const card = await (await open()).show(
    '<b onclick="this.textContent++">0</b><button onclick="location.reload()">restart</button>',
  );
  await click(card, "0");
  await click(card, "restart");
  await card.widget.getByText("0").waitFor();
});

test("a widget that leaves by itself falls back to its still picture", async () => {
  const page = await open();
  await page.evaluate(() => void show("<p>kept</p><script>setTimeout(() => location.reload(), 50)</script>"));
  const card = await page.latest();
  await card.says("tried to leave its frame");
  await card.widget.getByText("kept").waitFor();
});

test("a widget takes neither the focus nor the wheel until it is clicked", async () => {
  const page = await open();
  await page.evaluate(() => {
    document.body.style.height = "3000px";
    document.body.appendChild(document.createElement("textarea")).focus();
  });
  const card = await page.show(
    `<input id=i autofocus><div id=d style="height:500px">0</div><script>i.focus();i.select();focus();d.addEventListener('wheel',e=>{e.preventDefault();d.textContent='taken'})</script>`,
  );
  assert.equal(await page.evaluate(() => document.activeElement.localName), "textarea");
  await page.mouse.move(300, 400);
  await page.mouse.wheel(0, 50);
  await until(() => page.evaluate(() => scrollY > 0));
  await click(card, "0");
  await page.mouse.wheel(0, 50);
  await card.widget.getByText("taken").waitFor();
});

test("an empty or crashed widget shows a notice, and its source stays closed", async () => {
  const page = await open();
  for (const [source, notice] of [
    ["<div></div>", "drew nothing"],
    ["<p>x</p>\n<script>\nboom()</script>", "boom is not defined at line 3"],
  ]) {
    const card = await page.show(source);
    await card.says(notice);
    assert.equal(await card.host.locator("pre").isVisible(), false);
  }
});

test("a widget may use names that the frame also uses", async () => {
  const card = await (await open()).show(
    "<!DOCTYPE html><html><body><p id=p></p><script>class Node{};class Text{};const parent=1,Map=2,sendPrompt=3;let innerHeight=4;p.append(eval('1+1')+document.cookie)</script></body></html>",
  );
  assert.deepEqual([await card.widget.locator("p").textContent(), card.findings], ["2", []]);
});
