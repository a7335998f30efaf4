// Leaves a widget and comes back to it, and says what a user would see.

import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { until } from "./server.ts";

export const ID = { "widget-id": "w" };
export const input = (name) => readFileSync(`tests/inputs/state/${name}`, "utf8");
export const click = (card, text) => card.widget.getByText(text, { exact: true }).click();
export const notices = (card) => card.host.locator(".notices").innerText();

/** Read by other means than the product's own fingerprint. What was under the pointer in `left` has no paint. */
export function snapshot(card, left) {
  return card.inside((_, earlier) => {
    const shown = [...document.querySelectorAll("body *")].filter((element) =>
      Element.prototype.checkVisibility.call(element, { visibilityProperty: true }),
    );
    const all = (selector) => shown.filter((element) => Element.prototype.matches.call(element, selector));
    const paint = (element, index) => {
      if (earlier ? earlier[index] === null : element.closest("body :hover")) return null;
      const { color, backgroundColor, fill, fontWeight, textDecorationLine } = getComputedStyle(element);
      const shape = ["d", "x", "y", "cx", "cy", "points"].map((name) =>
        Element.prototype.getAttribute.call(element, name),
      );
      return [color, backgroundColor, fill, fontWeight, textDecorationLine, ...shape].join();
    };
    return {
      // biome-ignore lint/performance/useDomNodeTextContent: only what is shown counts
      text: document.body.innerText,
      values: all("input:not([type=password]),select,textarea").map(({ value, checked }) =>
        [value, checked].join(),
      ),
      // The focus does not come back, and it styles these.
      paint: all(":not(input,select,textarea)").map(paint),
      canvases: all("canvas").map((canvas) => canvas.toDataURL()),
    };
  }, left?.paint);
}

let marks = 0;

/** Resolves once the card has stored all that the frame has to say so far. */
export async function saved(card) {
  // The frame saves from a timer of at most 10 ms, and its messages keep their order.
  await card.inside(() => new Promise((resolve) => setTimeout(resolve, 40)));
  const mark = `saved ${++marks}`;
  await card.inside((_, mark) => alert(mark), mark);
  await card.says(mark);
}

/** Leaves at once, while animations may still be running. */
export async function reload(card, source, attributes = ID) {
  await saved(card);
  await card.page.reload();
  return card.page.show(source, attributes);
}

/** A driven pointer never leaves a frame, so it is parked in a corner. */
export function pointAway(card) {
  return card.widget.locator(":root").hover({ position: { x: 0, y: 0 }, force: true });
}

export async function comesBack(card, source) {
  await pointAway(card);
  const left = await snapshot(card);
  const back = await reload(card, source);
  await until(async () => isDeepStrictEqual(await snapshot(back, left), left), 3000).catch(() => undefined);
  return { back, got: [await snapshot(back, left), await notices(back)], wanted: [left, ""] };
}
