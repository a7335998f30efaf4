// An entry of its own, `talk.js`: all that a card does for edits, values, questions and data. It is
// loaded on first need. It only gathers and shows; the host crate decides what the model gets.

import type { Cue, FieldValue } from "#generated/wire.ts";
import { current, inherit, noteWork, refresh } from "../talk/entries.ts";
import { showOrigins, showValues } from "../talk/footer.ts";
import { type Kept, keep } from "../talk/kept.ts";
import { togglePointing } from "../talk/pointing.ts";
import type { InlayWidget } from "./types.ts";

export { dataScript } from "../talk/data.ts";

/** For each card that is being read, whether it has changed again since. */
const reading = new WeakMap<InlayWidget, boolean>();
const announced = new WeakMap<InlayWidget, string>();
/** A slider saves many times a second. */
const PAUSE_MS = 100;

function sharedOf({ entered, isPrivate }: Kept): FieldValue[] {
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

export async function hear(card: InlayWidget, cue: Cue): Promise<void> {
  if (cue === "point") togglePointing(card);
  else if (cue === "drawn") {
    showOrigins(card);
    inherit(card);
  } else {
    if (cue === "reset") keep(card, { entered: [], withheld: [] });
    else noteWork(card);
    await announce(card);
  }
}
