// Leaves a widget and comes back to it, and says what a user would see.

import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { until } from "./server.ts";

export const ID = { "widget-id": "w" };
export const input = (name) => readFileSync(`tests/inputs/state/${name}`, "utf8");
export const click = (card, text) => card.widget.getByText(text, { exact: true }).click();
/** Without the notice of a fault behind a step, which comes only once the widget has rested. */
export const notices = (card) =>
  card.host
    .locator(".notice:not(.step)")
    .allInnerTexts()
    .then((texts) => texts.join("\n"));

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

export const work = (name) => readFileSync(`tests/inputs/work/${name}.html`, "utf8");

/** Resolves once the card has all that the frame has to say so far. It writes that as the page closes. */
export const saved = (card) => card.call("values");

/** A widget's look is saved once it has rested. `step` is the type of its last. */
export function hasRestedAfter(card, step) {
  return card.page.waitForFunction(
    (step) => new RegExp(`${step}.*look`).test(localStorage["inlay:last-write"]),
    step,
  );
}

/** What the model would get, by label. */
export async function valuesOf(card) {
  return Object.fromEntries((await card.call("values")).map(({ label, value }) => [label, value]));
}

/** Draws a new version of a card's widget, with the same attributes and a new id. */
export async function showEdited(card, source, { state } = {}) {
  await saved(card);
  await card.host.evaluate(
    (previous, [source, state]) => {
      const attributes = Object.fromEntries([...previous.attributes].map(({ name, value }) => [name, value]));
      const next = addCard({ ...attributes, "widget-id": `${attributes["widget-id"] ?? ""}+` });
      previous.setAttribute("replaced", "");
      next.push(json(source));
      next.accept({ resultSeq: cards().length, previous, state });
    },
    [source, state],
  );
  const next = await card.page.latest();
  return Object.assign(next, { findings: await next.report() });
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
  await until(async () => isDeepStrictEqual(await snapshot(back, left), left)).catch(() => undefined);
  return { back, got: [await snapshot(back, left), await notices(back)], wanted: [left, ""] };
}
