// What a plain page has and a sandboxed frame lacks, and sources that arrive wrapped.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { startCounter } from "../engines/counter.ts";
import { useChat } from "../support/browser.ts";
import { openFile } from "../support/files.ts";
import { click, comesBack, hasRestedAfter, ID, notices, saved } from "../support/restoring.ts";
import { until } from "../support/server.ts";

const open = useChat();
const input = (name) => readFileSync(`tests/inputs/habits/${name}.html`, "utf8");
const shows = (card, text) => card.widget.getByText(text, { exact: true }).waitFor();
const allFindings = (card) => card.host.evaluate(({ reports }) => reports.flat());

const kinds = (findings) => findings.map(({ code, severity }) => `${severity} ${code}`);
const DENIED = "note denied-feature";

const ROUTER = `<button onclick="history.pushState({n:history.length},'','/page?n=1#tab'+history.length);tell('push')">push</button>
  <button onclick="history.back()">back</button><button onclick="history.go(1)">forward</button><a href="#link">link</a>
  <p id=o></p><p id=h>0</p><script>const tell=how=>o.textContent=[how,history.state?.n,location.hash,history.length].join()
  onpopstate=()=>tell('pop');onhashchange=()=>h.textContent++</script>`;

test("a widget has a history of its own, which a replay brings back", async () => {
  const page = await open();
  const place = () => page.evaluate(() => [history.length, history.state, location.href]);
  const before = await place();
  const card = await page.show(ROUTER, ID);
  for (const [control, text] of [
    ["push", "push,1,#tab1,2"],
    ["push", "push,2,#tab2,3"],
    ["back", "pop,1,#tab1,3"],
    ["back", "pop,,,3"],
    ["back", "pop,,,3"],
    ["forward", "pop,1,#tab1,3"],
    ["link", "pop,,#link,3"],
    ["back", "pop,1,#tab1,3"],
  ]) {
    await click(card, control);
    await shows(card, text);
  }
  await shows(card, "5");
  assert.deepEqual([await place(), await allFindings(card)], [before, []]);
  const { back, got, wanted } = await comesBack(card, ROUTER);
  assert.deepEqual(got, wanted);
  await click(back, "forward");
  await shows(back, "pop,,#link,3");

  const query = await page.show(input("history-query"));
  await click(query, "Two");
  await shows(query, "tab two");
});

test("cookies are the widget's own, and are kept with its work", async () => {
  const source = `<button onclick="for(const c of ['a=1','b=x=y; path=/','c=3','d=4','a=2;max-age=60','c=;max-age=0','d=;expires=Thu, 01 Jan 1970 00:00:00 GMT'])document.cookie=c;tell()">set</button>
    <button onclick="location.reload()">reload</button><p id=o></p><script>const tell=()=>o.textContent=document.cookie+'|'+localStorage.length;tell();o.title=o.textContent</script>`;
  const page = await open();
  const card = await page.show(source, ID);
  await click(card, "set");
  await shows(card, "a=2; b=x=y|0");
  const { back, got, wanted } = await comesBack(card, source);
  assert.deepEqual(got, wanted);
  await click(back, "reload");
  await back.widget.getByTitle("a=2; b=x=y|0").waitFor();
  assert.equal(await page.evaluate(() => document.cookie), "");
  await shows(await page.show(source), "|0");
});

const PLAYER = `<p>outside</p><div id=d style="width:200px"><button onclick="document.fullscreenElement?document.exitFullscreen():d.requestFullscreen()">toggle</button>
  <p id=o>never</p></div><script>let n=0;document.onfullscreenchange=()=>o.textContent=++n+' '+document.fullscreenElement?.id</script>`;

test("requestFullscreen on a click opens the card's fullscreen, and the widget hears of each change", async () => {
  const page = await open();
  const card = await page.show(PLAYER, ID);
  await click(card, "toggle");
  await card.button("Exit fullscreen").waitFor();
  await shows(card, "1 d");
  await until(async () => (await card.widget.locator("#d").boundingBox()).height > 700);
  await click(card, "toggle");
  await card.button("Fullscreen").waitFor();
  await shows(card, "2 undefined");
  await until(() => card.inside(() => d.offsetWidth === 200 && visualViewport.height < 700));
  await click(card, "toggle");
  await shows(card, "3 d");
  await card.button("Exit fullscreen").click();
  await shows(card, "4 undefined");
  assert.equal((await card.widget.locator("#d").boundingBox()).width, 200);
  // The driver reads where each click was. With clicks at two sizes, only the look can then vouch for a replay.
  await hasRestedAfter(card, "cancel");
  const { back, got, wanted } = await comesBack(card, PLAYER);
  assert.deepEqual(got, wanted);
  await back.button("Fullscreen").waitFor();

  const whole = await page.show(input("request-fullscreen"));
  await click(whole, "Go big");
  await whole.button("Exit fullscreen").waitFor();
  assert.deepEqual(await allFindings(whole), []);
});

test("with no gesture a widget cannot take the screen", async () => {
  const card = await (await open()).show(
    "<p id=o></p><script>o.requestFullscreen().then(()=>o.textContent='then '+document.fullscreenElement)</script>",
  );
  await card.says("asks for fullscreen");
  await shows(card, "then null");
  assert.deepEqual([await card.button("Fullscreen").count(), await allFindings(card)], [1, []]);
});

test("what the sandbox denies gives a notice, no fault, and no notice again in a replay", async () => {
  const page = await open();
  const calling = (code) => `<button onclick="${code};o.textContent='after'">go</button><p id=o>before</p>`;
  for (const [code, notice, lang = "en"] of [
    ["print()", "cannot print"],
    ["window.print()", "不能打印", "zh-TW"],
    ["this.requestPointerLock()", "cannot lock the pointer"],
    ["navigator.serviceWorker.register('sw.js').then(r=>r.scope)", "working in the background"],
    ["navigator.clipboard.readText().then(alert)", "reading the clipboard"],
    ["navigator.wakeLock.request('screen')", "keeping the screen on"],
  ]) {
    const attributes = { lang, "widget-id": code };
    const card = await page.show(calling(code), attributes);
    await click(card, "go");
    await card.says(notice);
    await shows(card, "after");
    await saved(card);
    assert.deepEqual(kinds(await allFindings(card)), [DENIED], code);
    await page.clear();
    const back = await page.show(calling(code), attributes);
    await shows(back, "after");
    assert.equal(await notices(back), "", code);
    await page.clear();
  }
});

test("caches keeps a response", async () => {
  const card = await (await open()).show(
    "<p id=o>…</p><script>caches.open('a').then(async c=>{await c.put('/k',new Response('kept'));o.textContent=await(await caches.match('/k')).text()})</script>",
  );
  await shows(card, "kept");
});

test("a worker can evaluate code", async () => {
  const card = await (await open()).show(
    "<p id=o>…</p><script>u=URL.createObjectURL(new Blob(['postMessage(eval(`6*7`))']));new Worker(u).onmessage=e=>o.textContent=e.data;URL.revokeObjectURL(u)</script>",
  );
  await shows(card, "42");
});

test("a nested frame shows its markup, runs nothing and connects nowhere", async (t) => {
  const page = await open();
  const inner = (card) => card.widget.frameLocator("iframe");
  const plain = await page.show(input("nested-srcdoc"));
  await inner(plain).getByText("inner page").waitFor();
  assert.deepEqual([plain.findings, await notices(plain)], [[], ""]);

  const steps = await page.evaluate(() => history.length);
  await plain.inside(() => Object.assign(document.querySelector("iframe"), { srcdoc: "next" }).id);
  await inner(plain).getByText("next").waitFor();
  assert.equal(await page.evaluate(() => history.length), steps);

  const counter = await startCounter();
  t.after(() => counter.close());
  const markup = counter.aim(
    "<b id=b>still</b><a href='URL'>link</a><iframe src='URL'></iframe><meta http-equiv=refresh content='0;url=URL'><link rel=preconnect href='URL'><script>b.textContent='ran'</script>",
  );
  const quoted = JSON.stringify(markup).replaceAll("</", "<\\/");
  for (const source of [
    `<iframe srcdoc="${markup}"></iframe>`,
    `<iframe id=f></iframe><script>f.srcdoc=${quoted}</script>`,
    `<iframe id=f></iframe><script>f.src=URL.createObjectURL(new Blob([${quoted}],{type:'text/html'}))</script>`,
    `<iframe src="data:text/html,${encodeURIComponent(markup)}"></iframe>`,
    `<iframe id=f></iframe><script>f.setAttribute('srcdoc',${quoted})</script>`,
    `<iframe id=f></iframe><script>const d=f.contentDocument;d.open();d.write(${quoted});d.close()</script>`,
  ]) {
    await page.clear();
    const card = await page.show(source);
    await card.says("nested frame do not run");
    await inner(card).getByText("link").click();
    await inner(card).getByText("still").waitFor();
    assert.deepEqual([kinds(await allFindings(card)), counter.heard()], [[DENIED], "-"], source);
  }
});

const locale = (widget) =>
  widget.locator("p").evaluate((p) => [p.closest("[lang]")?.lang, getComputedStyle(p).direction].join());

async function inArabic() {
  const page = await open();
  await page.evaluate(() => Object.assign(document.documentElement, { lang: "ar-EG", dir: "rtl" }).dir);
  return page;
}

test("the page's language and direction reach a widget, streaming and live, unless it has its own", async () => {
  const page = await inArabic();
  const script = "<script>seen=document.documentElement.lang</script>";
  for (const [start, expected] of [
    ["", "ar-EG,rtl"],
    ['<!doctype html><html lang="en"><title>a</title>', "en,ltr"],
    ['<html dir="ltr">', "ar-EG,ltr"],
    ['<html lang="he" dir="rtl">', "he,rtl"],
  ]) {
    await page.clear();
    const card = await page.add();
    const text = JSON.stringify({ title: "a", widget_code: start + script + input("rtl-fragment") });
    await card.call("push", text.slice(0, -2));
    assert.equal(await locale(card.widget), expected);
    await card.call("push", '"}');
    await card.call("accept");
    assert.deepEqual(await card.report(), []);
    assert.equal(await locale(card.widget), expected);
    assert.equal(await card.inside(() => seen), expected.split(",")[0]);
  }
  const card = await page.show(`${input("rtl-fragment")}<svg height=30><text y=20>label</text></svg>`);
  assert.deepEqual(card.findings, []);
  await page.evaluate(() => Object.assign(document.documentElement, { lang: "zh-TW", dir: "ltr" }).dir);
  await until(async () => (await locale(card.widget)) === "zh-TW,ltr");
});

test("an exported file keeps the direction, the history, fullscreen and the notices", async (t) => {
  const page = await inArabic();
  const still = await page.show(input("rtl-fragment"));
  assert.equal(await locale(await openFile(t, page, await still.download("Download HTML"))), "ar-EG,rtl");

  const card = await page.show(
    `<div id=d><button onclick="history.pushState(1,'','?a');print();d.requestFullscreen()">go</button><p id=o>a</p></div>
     <button onclick="document.exitFullscreen()" style="position:fixed;bottom:0;z-index:2147483647">leave</button>
     <script>d.onfullscreenchange=()=>o.textContent=history.state+' '+document.fullscreenElement?.id</script>`,
  );
  const viewer = await openFile(t, page, await card.download("Download HTML"));
  assert.equal(await locale(viewer.widget), "ar-EG,rtl");
  await click(viewer, "go");
  await shows(viewer, "1 d");
  await until(() => viewer.evaluate(() => document.fullscreenElement !== null));
  await click(viewer, "leave");
  await shows(viewer, "1 undefined");
  await until(() => viewer.evaluate(() => document.fullscreenElement === null));
  await viewer.getByText("cannot print").waitFor();
});

test(".sr-only and openLink need no tag", async () => {
  const page = await open();
  const hidden = await page.show(input("sr-only"));
  assert.deepEqual(
    [(await hidden.widget.getByRole("heading").boundingBox()).height, hidden.findings],
    [1, []],
  );
  const link = await page.show(input("open-link"));
  await click(link, "Docs");
  await link.says("links to example.com");
});

test("a source that streamed in wrapped is drawn unwrapped", async () => {
  const page = await open();
  for (const [source, selector, text] of [
    [input("entity-escaped"), "button", "Start"],
    [input("backslash-n"), ".a", "Hello"],
    ["Here:\n```html\n<p>Hi</p>\n```\nDone.", "body", "Hi"],
    [
      '<!DOCTYPE svg [<!ENTITY a "Hi">]><svg:svg><svg:text y="20">&a;</svg:text></svg:svg>',
      "body:has(text)",
      "Hi",
    ],
  ]) {
    await page.clear();
    const card = await page.add();
    const json = JSON.stringify({ title: "a", widget_code: source });
    await card.call("push", json.slice(0, -2));
    await card.widget.locator("body", { hasText: /\S/ }).waitFor();
    await card.call("push", '"}');
    await card.call("accept");
    assert.deepEqual(await card.report(), []);
    assert.equal((await card.widget.locator(selector).textContent()).trim(), text);
  }
});

test("a drawing with controls after it runs its script, and a lone one does not", async () => {
  const page = await open();
  const card = await page.show(input("svg-then-controls"));
  await card.widget.getByRole("slider").fill("40");
  await card.widget.locator("circle[r='40']").waitFor();
  const lone = await page.show("<svg><text id=t y=20>still</text><script>t.textContent='ran'</script></svg>");
  await shows(lone, "still");
});
