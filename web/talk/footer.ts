// The lines under a widget that say where it came from, and what of it the model gets.

import type { InlayWidget } from "../element/types.ts";
import { boxOf, make } from "./dom.ts";
import { savedFieldsOf, saveFields } from "./saved-fields.ts";
import { wordsFor } from "./words.ts";

/** The line with this class. It is kept between drawings, so that it stays open and in focus. */
function lineOf<Line extends HTMLElement>(card: Element, name: string, create: () => Line): Line {
  const body = boxOf(card, "body");
  const line =
    body?.querySelector<Line>(`.${name}`) ?? Object.assign(create(), { className: `footer ${name}` });
  if (!line.parentNode) body?.append(line);
  return line;
}

function remove(card: Element, name: string): void {
  card.shadowRoot?.querySelector(`.footer.${name}`)?.remove();
}

export function showOrigins(card: InlayWidget): void {
  const [{ edits = [], sources = [] } = {}, words] = [card.accepted, wordsFor(card)];
  for (const name of ["changes", "sources"]) remove(card, name);
  const changes = edits.map((edit) =>
    make(
      "div",
      {},
      make("del", { title: words.removed }, edit.old),
      make("ins", { title: words.added }, edit.new),
    ),
  );
  const summary = make("summary", {}, words.changes(edits.length));
  if (changes.length > 0)
    lineOf(card, "changes", () => make("details", {}, summary, make("div", { tabIndex: 0 }, ...changes)));
  const names = sources.flatMap(({ reference }, index) => [index ? ", " : " ", make("bdi", {}, reference)]);
  if (names.length > 0) lineOf(card, "sources", () => make("p", {}, words.data, ...names));
}

export function sharesValues(card: Element): boolean {
  return (card.getAttribute("shares-values") ?? "false") !== "false";
}

export function showValues(card: InlayWidget, onSwitch: () => void): void {
  const [{ entered, isPrivate }, words] = [savedFieldsOf(card), wordsFor(card)];
  const isShared = sharesValues(card) && !card.hasAttribute("replaced");
  if (!isShared || entered.length === 0) return void remove(card, "values");
  const line = lineOf(card, "values", () => {
    const toggle = make("input", { type: "checkbox" });
    toggle.onchange = (): void => {
      saveFields(card, { isPrivate: !toggle.checked });
      onSwitch();
    };
    return make(
      "details",
      {},
      make("summary"),
      make("dl", { tabIndex: 0 }),
      make("label", {}, toggle, words.share),
    );
  });
  const rows = entered.flatMap(({ label, value }) => [make("dt", {}, label), make("dd", {}, value)]);
  line.querySelector("summary")?.replaceChildren(isPrivate ? words.kept : words.shared(entered.length));
  line.querySelector("dl")?.replaceChildren(...rows);
  for (const toggle of line.querySelectorAll("input")) toggle.checked = !isPrivate;
}
