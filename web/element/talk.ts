// A bundle of its own, `talk.js`: all that a card does for edits, values, questions and data. It is
// loaded on first need. It only gathers and shows; the host crate decides what the model gets.

import type { FieldValue, TalkEvent } from "#generated/wire.ts";
import { current, inherit, noteWork, refresh } from "../talk/entries.ts";
import { showOrigins, showValues } from "../talk/footer.ts";
import { togglePointing } from "../talk/pointing.ts";
import { type SavedFields, saveFields } from "../talk/saved-fields.ts";
import type { InlayWidget } from "./types.ts";

export { dataScript } from "../talk/data.ts";

/** For each card that is being read, whether it has changed again since. */
const reading = new WeakMap<InlayWidget, boolean>();
const announced = new WeakMap<InlayWidget, string>();
/** A slider saves many times a second. */
const PAUSE_MS = 100;

function sharedOf({ entered, isPrivate }: SavedFields): FieldValue[] {
  return isPrivate ? [] : entered.map(({ label, value }) => ({ label, value }));
}

export async function values(card: InlayWidget): Promise<FieldValue[]> {
  return sharedOf(await current(card));
}

async function announce(card: InlayWidget): Promise<void> {
  if (reading.has(card)) return void reading.set(card, true);
  do {
    reading.set(card, false);
    const values = sharedOf(await refresh(card));
    showValues(card, () => announce(card));
    const [before = "[]", now] = [announced.get(card), JSON.stringify(values)];
    announced.set(card, now);
    if (now !== before)
      card.dispatchEvent(
        new CustomEvent("inlay-values", { detail: { values }, bubbles: true, composed: true }),
      );
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  } while (reading.get(card));
  reading.delete(card);
}

export async function onCardEvent(card: InlayWidget, event: TalkEvent): Promise<void> {
  if (event === "point") togglePointing(card);
  else if (event === "drawn") {
    showOrigins(card);
    inherit(card);
  } else {
    if (event === "reset") saveFields(card, { entered: [], withheld: [] });
    else noteWork(card);
    await announce(card);
  }
}
