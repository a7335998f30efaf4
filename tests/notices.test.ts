// A notice is where the user can see it, whatever the chat lays over the card.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { useChat } from "./support/browser.ts";
import { until } from "./support/server.ts";

const open = useChat();
const TALL = readFileSync("tests/inputs/state/tall.html", "utf8");

/** Whether the edges of every notice are what a pointer there would hit. */
function isInView(card) {
  return card.host.evaluate(({ shadowRoot }) => {
    const notices = [...shadowRoot.querySelectorAll(".notice")];
    const hits = notices.flatMap((notice) => {
      const { left, right, top, bottom } = notice.getBoundingClientRect();
      const hit = (x, y) => notice.contains(shadowRoot.elementFromPoint(x, y));
      return [left + 4, (left + right) / 2, right - 4].flatMap((x) => [hit(x, top + 4), hit(x, bottom - 4)]);
    });
    return hits.length > 0 && hits.every(Boolean);
  });
}

function overlay(page, wrapper) {
  return page.evaluate((wrapper) => {
    const main = document.querySelector("main");
    main.outerHTML = `<div id=chat style="position:fixed;inset:0;overflow:auto;padding:60px 0 200px">
      <main style="${wrapper}"></main></div>
      <header style="position:fixed;inset:0 0 auto;height:50px;background:#ccc"></header>
      <textarea style="position:fixed;inset:auto 15% 20px;width:70%;height:150px"></textarea>`;
  }, wrapper);
}

test("a notice clears a composer, moves nothing, and scrolls back to its own room", async () => {
  const page = await open({ width: 360 });
  await overlay(page, "overflow:hidden");
  const card = await page.show(TALL, { frameless: "" });
  const stage = () => card.host.locator(".stage").boundingBox();
  await page.evaluate(() => chat.scrollTo(0, 20));
  const before = await stage();
  await card.widget.getByText("Check", { exact: true }).click();
  await until(() => isInView(card));
  assert.deepEqual(await stage(), before);

  await page.evaluate(() => chat.scrollTo(0, 1e5));
  const atEnd = await stage();
  await until(async () => (await card.host.locator(".notice").boundingBox()).y >= atEnd.y + atEnd.height);
  await page.evaluate(() => chat.scrollTo(0, 500));
  await until(() => isInView(card));
  const { x, y } = await card.button("Dismiss").boundingBox();
  await page.mouse.move(x + 9, y + 9);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  assert.ok(await isInView(card), "the second half of a double click presses nothing");
  await page.mouse.click(x + 9, y + 9);
  await card.host.locator(".notice").waitFor({ state: "detached" });
  assert.equal(await page.evaluate(() => chat.scrollTop), 500);
});

test("in fullscreen a notice is in view, and the widget keeps its size", async () => {
  const card = await (await open()).show(TALL);
  await card.button("Fullscreen").click();
  await card.button("Exit fullscreen").waitFor();
  const height = await card.height();
  await card.widget.getByText("Read the guide").click();
  await until(() => isInView(card));
  assert.equal(await card.height(), height);
});
