// The card on pages of different kinds: strict, cautious, crowded, and with a widget that hangs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { brotliCompressSync } from "node:zlib";
import { STRICT_PAGE, sample, useChat } from "./support/browser.ts";
import { until } from "./support/server.ts";

const open = useChat();
const SCRIPTED = "<p id=p style='height:77px;margin:0'>text</p><script>p.append(' ran')</script>";
const withPolicy = (csp) => open({ path: `/?csp=${encodeURIComponent(csp)}` });
const start = (page, source, attributes) =>
  page.evaluate((given) => void show(...given), [source, attributes]).then(page.latest);

test("the first card downloads only the element and its WASM", async (t) => {
  const { requests } = open.shared.site;
  const before = requests.length;
  await (await open()).show(SCRIPTED);
  const files = requests.slice(before).filter((path) => path.startsWith("/element/"));
  const bytes = files.reduce((sum, path) => sum + brotliCompressSync(readFileSync(`dist${path}`)).length, 0);
  assert.deepEqual(files, ["/element/inlay.js", "/element/inlay.wasm"]);
  t.diagnostic(`${bytes} bytes with brotli${bytes > 300_000 ? ". Warning: that is over 300 KB" : ""}`);
});

test("under a strict policy, frame-url gives working, styled widgets with libraries", async () => {
  const page = await open({ path: `/${STRICT_PAGE}` });
  const attributes = { "frame-url": "/element/frame.html" };
  const card = await page.show(SCRIPTED, attributes);
  await card.widget.getByText("text ran").waitFor();
  await card.hasHeight((height) => height === 77);
  assert.equal(await card.inside(() => origin), "null");
  assert.deepEqual((await page.show(sample("chart.html"), attributes)).findings, []);
});

test("without frame-url, the card names the directive that is missing", async () => {
  for (const [csp, directive] of [
    ["script-src 'self'", "script-src 'wasm-unsafe-eval'"],
    ["script-src 'self' 'wasm-unsafe-eval'", "script-src 'unsafe-inline'"],
    ["style-src 'self'", "style-src 'unsafe-inline'"],
  ]) {
    const card = await start(await withPolicy(csp), sample("chart.html"));
    await card.host.getByText(directive).waitFor();
  }
  const inlineOnly = await withPolicy("script-src 'self' 'wasm-unsafe-eval' 'unsafe-inline'");
  await (await start(inlineOnly, '<script src="data:,"></script>')).says("script-src data:");
});

test("a frame page that is missing, or a WASM file that is, is named", async () => {
  const page = await open();
  await (await start(page, "x", { "frame-url": "/nowhere.html" })).says("/nowhere.html did not start");
  await page.route("**/inlay.wasm", (route) => route.fulfill({ status: 404 }));
  await page.reload();
  const card = await start(page, "x");
  await card.reaches("failed");
  await card.host.getByText("/element/inlay.wasm: HTTP 404").waitFor();
});

test("a second copy of the module is harmless", async () => {
  const page = await open();
  await page.evaluate(() => import("/element/inlay.js?again"));
  await (await page.show(SCRIPTED)).widget.getByText("text ran").waitFor();
});

test("scripts can wait to be asked for, or never run", async () => {
  const page = await open();
  const never = await page.show(SCRIPTED, { scripts: "never" });
  await never.says("Scripts are turned off");
  const asked = await page.show(SCRIPTED, { scripts: "ask" });
  assert.equal(await asked.widget.locator("p").textContent(), "text");
  await asked.button("Run").click();
  await asked.widget.getByText("text ran").waitFor();
  assert.equal(await never.widget.locator("p").textContent(), "text");
});

test("Stop ends a widget that hangs, frees the others, and holds after a reload until Run", async () => {
  const page = await open();
  const source = "<p>picture</p><script>for(;;);</script>";
  const other = await page.show(SCRIPTED);
  const hung = await start(page, source);
  await hung.button("Stop").click();
  await hung.says("stopped responding");
  await other.widget.getByText("text ran").waitFor();
  await hung.widget.getByText("picture").waitFor();

  await page.reload();
  assert.deepEqual((await page.show(SCRIPTED)).findings, []);
  const again = await page.show(source);
  await again.says("stopped responding");
  await again.button("Run").click();
  await again.button("Stop").click();
});

test("of 200 widgets at most 40 frames live; far cards hold their height, and one in use stays alive", async () => {
  const page = await open();
  await page.evaluate(() => {
    for (let index = 0; index < 200; index++)
      show(`<button style="display:block;height:200px" onclick="this.textContent++">${index}</button>`);
  });
  await page.card(0).reaches("ready");
  await page.card(0).widget.getByText("0").click();
  await page.card(1).hasHeight((height) => height === 200);
  for (let index = 5; index < 200; index += index < 40 ? 5 : 79) {
    await page.card(index).host.scrollIntoViewIfNeeded();
    await page.card(index).widget.getByText(String(index)).waitFor();
    assert.ok(2 * (await page.locator("inlay-widget iframe").count()) <= 40);
  }
  assert.equal(await page.card(1).host.locator("iframe").count(), 0);
  assert.equal(await page.card(1).height(), 200);
  assert.equal(await page.card(0).widget.locator("button").textContent(), "1");
});

// Chromium holds a script's animation frames itself, so those are tested in engines/main-job.ts.
test("a widget's CSS animation pauses off screen, and goes on when it is back", async () => {
  const page = await open();
  const card = await page.show(
    "<style>@keyframes s{to{rotate:1turn}}p{animation:s 9s infinite}</style><p>x</p>",
  );
  const becomes = (state) =>
    until(async () => (await card.inside(() => document.getAnimations()[0].playState)) === state);
  await page.evaluate(() => document.querySelector("main").style.setProperty("margin-top", "5000px"));
  await becomes("paused");
  await card.host.scrollIntoViewIfNeeded();
  await becomes("running");
});

test("timers fire once a second off screen, and at their own pace when the card is back or is sounding", async () => {
  const page = await open();
  const card = await page.show(`<p>x</p><script>var ticks = [], stopped = 0;
    setInterval(() => ticks.push(performance.now()), 10);
    const other = setInterval(() => stopped++, 10)</script>`);
  const gaps = async () => {
    await card.inside(() => void ticks.splice(0));
    const ticks = await until(() => card.inside(() => ticks.length > 2 && ticks));
    return ticks.slice(1).map((time, index) => time - ticks[index]);
  };
  const isSlowed = async () => (await gaps()).every((gap) => gap > 950);
  const leave = () => page.evaluate(() => scrollTo(0, 5000));
  await page.evaluate(() => document.querySelector("main").style.setProperty("margin-bottom", "9000px"));
  await leave();
  await until(isSlowed);
  const count = await card.inside(() => clearInterval(other) ?? stopped);
  await card.host.scrollIntoViewIfNeeded();
  await until(async () => !(await isSlowed()));
  assert.equal(await card.inside(() => stopped), count);
  await leave();
  await until(isSlowed);
  await card.inside(() => new AudioContext().createOscillator().start());
  await until(async () => !(await isSlowed()));
});

test("a removed card leaves no frame, and nothing keeps the element alive", async () => {
  const page = await open();
  await page.evaluate(async () => {
    show("<p>x</p><script></script>");
    await new Promise((resolve) => card.addEventListener("inlay-report", resolve));
    addCard().push('{"widget_code":"<p>still streaming');
    await nextFrame();
    window.removed = cards().map((card) => new WeakRef(card));
    window.card = undefined;
  });
  await page.evaluate(() => document.querySelector("main").replaceChildren());
  await until(async () => {
    await page.requestGC();
    return page.evaluate(() => removed.every((card) => !card.deref()));
  });
  await until(() => page.frames().length === 1);
});

test("a reload while a widget hangs leaves the other widgets working", async () => {
  const page = await open();
  await (await start(page, "<p>picture</p><script>for(;;);</script>")).button("Stop").waitFor();
  await page.reload();
  await (await page.show(SCRIPTED)).widget.getByText("text ran").waitFor();
});
