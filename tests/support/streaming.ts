// Streams a source into a card, and compares the result with the browser's own parse.

import assert from "node:assert/strict";
import { until } from "./server.ts";

export const body = (card) => card.inside(() => document.body?.innerHTML);
export const json = (source) => JSON.stringify({ title: "Test", widget_code: source });

/** The one difference that is meant: an inert document renames the tags that could connect. */
const renamed = (source) => source.replace(/<(link|meta)\b/g, "<param inlay-was-$1");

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

async function assertOneParse(card, { name, source }) {
  const expected = await card.page.evaluate(
    (source) =>
      new DOMParser().parseFromString(`<!doctype html>${source}`, "text/html").body.innerHTML.trim(),
    renamed(source),
  );
  await until(async () => (await body(card))?.trim() === expected).catch(async () =>
    assert.equal((await body(card))?.trim(), expected, name),
  );
}

export async function streamsLikeOneParse(page, widget, size) {
  const card = await page.add();
  await card.inside(() => undefined);
  await stream(card, json(widget.source), size);
  await assertOneParse(card, widget);
  await card.call("accept");
  await card.reaches("ready");
  await page.clear();
}

/** What a document draws: its body, less what is inside scripts and styles. With `written`, a plain parser's. */
function drawnMarkup(_, written) {
  const plain = document.implementation.createHTMLDocument();
  if (written !== undefined) plain.open().write(`<!doctype html>${written}`);
  const markup = (written === undefined ? document : plain).body?.innerHTML ?? "";
  return markup.replace(/<(script|style)\b.*?<\/\1>/gs, "").trim();
}

/** Each cut must keep what had arrived, under a label, and the whole must be the DOM of a one-shot parse. */
export async function streamWithFiveCuts(page, { name, source }) {
  const [card, characters] = [await page.add(), [...source]];
  await card.inside(() => undefined);
  let given = 0;
  for (const share of [0.01, 0.2, 0.5, 0.8, 0.99]) {
    const arrived = characters.slice(0, characters.length * share).join("");
    const text = json(arrived).slice(0, -'"}'.length);
    await stream(card, text.slice(given), 23);
    given = text.length;
    await card.reaches("streaming");
    await card.call("cut");
    await card.reaches("cut");
    await card.says("Cut short");
    const expected = await card.host.evaluate(drawnMarkup, renamed(arrived));
    await until(async () => (await card.inside(drawnMarkup)) === expected).catch(async () =>
      assert.equal(await card.inside(drawnMarkup), expected, `${name} at ${share}`),
    );
  }
  await stream(card, json(source).slice(given), 23);
  await assertOneParse(card, { name, source });
  return card;
}
