import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { sample, useChat } from "./support/browser.ts";
import { until } from "./support/server.ts";

const open = useChat();

test("fullscreen fills the window without a reload, and Escape leaves it from inside the widget", async () => {
  const page = await open();
  await page.evaluate(() => document.querySelector("main").style.setProperty("transform", "translateX(9px)"));
  const card = await page.show('<button onclick="this.textContent++">0</button>');
  await card.widget.locator("button").click({ clickCount: 3 });
  await card.button("Fullscreen").click();
  assert.deepEqual(await card.host.locator("section").boundingBox(), { x: 0, y: 0, width: 722, height: 900 });
  await card.widget.getByText("3").click();
  await page.keyboard.press("Escape");
  await card.hasHeight((height) => height < 50);
  await card.widget.getByText("4").waitFor();
});

test("an SVG zooms about its middle and pans by dragging, at the same card height", async () => {
  const page = await open();
  const card = await page.show(sample("diagram.svg"));
  const height = await card.height();
  const box = () => card.inside(() => document.querySelector("svg").getBoundingClientRect().toJSON());
  await card.button("Zoom in").click({ clickCount: 2 });
  await until(async () => (await box()).width === 1360 && (await box()).left === -340);
  await page.mouse.move(300, 150);
  await page.mouse.down();
  await page.mouse.move(400, 150, { steps: 4 });
  await page.mouse.up();
  await until(async () => (await box()).left > -300);
  assert.equal(await card.height(), height);
  await card.button("Zoom out").click({ clickCount: 2 });
  await until(async () => (await box()).width === 680 && (await box()).left === 0);
});

test("the source can be viewed and copied", async () => {
  const page = await open({ permissions: ["clipboard-read", "clipboard-write"] });
  const card = await page.show("<b>图 &amp;</b>");
  await card.button("View source").click();
  assert.equal(await card.host.locator("pre:visible").textContent(), "<b>图 &amp;</b>");
  await card.fromMenu("Copy source");
  await card.says("Source copied");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "<b>图 &amp;</b>");
});

test("a frameless card is only its widget until the pointer or the keyboard comes near", async () => {
  const card = await (await open()).show("<b>42</b>", { frameless: "" });
  assert.equal((await card.host.boundingBox()).height, await card.height());
  const opacity = () => card.host.locator(".header").evaluate((header) => getComputedStyle(header).opacity);
  assert.equal(await opacity(), "0");
  await card.button("Test").focus();
  assert.equal(await opacity(), "1");
});

test("the card speaks Chinese, following the page", async () => {
  const page = await open();
  const card = await page.add();
  await card.call("push", '{"widget_code":"<p>x');
  await card.call("cut");
  await page.evaluate(() => document.documentElement.setAttribute("lang", "zh-CN"));
  await card.says("已中断");
  await card.button("全屏").waitFor();
});

test("with reduced motion, a widget's animations end at once", async () => {
  const card = await (await open({ reducedMotion: "reduce" })).show(
    "<style>@keyframes s{to{rotate:1turn}}p{animation:s 9s infinite}</style><p>x</p>",
  );
  assert.equal(await card.inside(() => document.getAnimations().length), 0);
});

for (const theme of ["light", "dark"]) {
  test(`at 360 px in ${theme}, every state fits and axe finds no violation`, async () => {
    const page = await open({ width: 360 });
    await page.evaluate((theme) => {
      document.documentElement.style.cssText = `color-scheme:${theme};background:${theme === "dark" ? "#17181b" : "#fff"}`;
      document.querySelector("main").innerHTML = "<h1>Chat</h1>";
      for (const [index, end] of ["cut", "reject", "focus"].entries()) {
        addCard().push(`{"title":"${index} ${"A long title ".repeat(9)}","widget_code":"<svg><script>`);
        card[end](end === "reject" ? "x".repeat(200) : undefined);
      }
    }, theme);
    const card = await page.show(
      "<p>x</p><script>alert(1);sendPrompt('go');open('https://a.test/'+'x'.repeat(99));boom()</script>",
    );
    await card.button("More actions").click();
    await page.evaluate(readFileSync("node_modules/axe-core/axe.min.js", "utf8"));
    const { violations, passes } = await page.evaluate(() => axe.run({ iframes: false }));
    assert.deepEqual(
      violations.map(({ id, nodes }) => [id, nodes[0].html]),
      [],
    );
    assert.ok(passes.some(({ id }) => id === "color-contrast"));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  });
}
