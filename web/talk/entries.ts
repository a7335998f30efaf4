// What the user has set in a card: reading it, and carrying it into the card's next version.

import type { InlayWidget } from "../element/types.ts";
import type { Entered } from "../widget/protocol.ts";
import { sharesValues } from "./footer.ts";
import { enter, readEntries } from "./frame.ts";
import { type SavedFields, savedFieldsById, savedFieldsOf, saveFields } from "./saved-fields.ts";

/** The cards whose widgets have been drawn with work in them. Any other has nothing new to say. */
const worked = new WeakSet<InlayWidget>();
const byId = new Map<string, WeakRef<InlayWidget>>();
const inheriting = new WeakMap<InlayWidget, Promise<void>>();

export function noteWork(card: InlayWidget): void {
  worked.add(card);
  byId.set(card.getAttribute("widget-id") ?? "", new WeakRef(card));
}

/** Asks the widget, if it has a frame. */
export async function refresh(card: InlayWidget): Promise<SavedFields> {
  const fresh = await readEntries(card);
  if (!fresh) return savedFieldsOf(card);
  // After a reload the browser no longer knows that it filled a field in.
  const withheld = [...new Set([...savedFieldsOf(card).withheld, ...fresh.withheld])];
  const entered: Entered[] = fresh.entered.filter(({ key }) => !withheld.includes(key));
  if (entered.length + withheld.length + savedFieldsOf(card).entered.length > 0)
    saveFields(card, { ...fresh, entered, withheld });
  return savedFieldsOf(card);
}

/** A card that is still on its way back would make the user wait, and has not changed since. */
export async function current(card: InlayWidget): Promise<SavedFields> {
  await inheriting.get(card);
  const isUnchanged = card.dataset.state !== "ready" && !worked.has(card);
  return isUnchanged ? savedFieldsOf(card) : refresh(card);
}

/** A widget shows what it makes of its entries, and its receipt would quote that. */
function withholdDigest({ detail }: HTMLElementEventMap["inlay-report"]): void {
  if (detail.seen) detail.seen.digest = "";
}

async function carryOver(card: InlayWidget, previous: InlayWidget | string): Promise<void> {
  if (savedFieldsOf(card).hasInherited) return;
  const earlier = typeof previous === "string" ? byId.get(previous)?.deref() : previous;
  const saved = earlier ? await current(earlier) : savedFieldsById(String(previous));
  if (saved.isPrivate) saveFields(card, { isPrivate: true });
  if (saved.entered.length > 0 && (saved.isPrivate || !sharesValues(card)))
    card.addEventListener("inlay-report", withholdDigest, true);
  if (saved.entered.length === 0 || (await enter(card, saved))) saveFields(card, { hasInherited: true });
}

/** A preview may still be taking them when the running widget is drawn, so each drawing waits its turn. */
export function inherit(card: InlayWidget): void {
  const previous = card.accepted?.previous;
  if (previous)
    inheriting.set(
      card,
      Promise.resolve(inheriting.get(card)).then(() => carryOver(card, previous)),
    );
}
