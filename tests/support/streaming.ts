// Streams a source into a card, and compares the result with the browser's own parse.

import assert from "node:assert/strict";
import { until } from "./server.ts";

export const body = (card) => card.inside(() => document.body?.innerHTML);
export const json = (source) => JSON.stringify({ title: "Test", widget_code: source });

/** Each piece is pushed in a task of its own, so that the frame parses it on its own. */
export function stream(card, text, size) {
  return card.host.evaluate(
    async (card, [text, size]) => {
      for (let at = 0; at < text.length; at += size) {
        card.push(text.slice(at, at + size));
        await scheduler.yield();
      }
    },
    [text, size],
  );
}

export async function streamsLikeOneParse(page, { name, source }, size) {
  const card = await page.add();
  await card.inside(() => undefined);
  await stream(card, json(source), size);
  const expected = await page.evaluate(
    (source) =>
      new DOMParser().parseFromString(`<!doctype html>${source}`, "text/html").body.innerHTML.trim(),
    source,
  );
  await until(async () => (await body(card))?.trim() === expected, 10_000).catch(async () =>
    assert.equal((await body(card))?.trim(), expected, name),
  );
  await card.call("accept");
  await card.reaches("ready");
  await page.clear();
}

export async function survivesFiveCuts(page, { name, source }) {
  const [card, text] = [await page.add(), json(source)];
  let given = 0;
  for (const share of [0.01, 0.2, 0.5, 0.8, 0.99]) {
    const end = Math.floor(text.length * share);
    await card.call("push", text.slice(given, end));
    given = end;
    assert.equal(await card.host.getAttribute("data-state"), "streaming", name);
    await card.call("cut");
    await card.reaches("cut");
    await card.says("Cut short");
  }
  await page.clear();
}
