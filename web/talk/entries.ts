// What the user has set in a card: reading it, and carrying it into the card's next version.

import type { InlayWidget } from "../element/types.ts";
import type { Entered } from "../widget/protocol.ts";
import { enter, readEntries } from "./frame.ts";
import { type Kept, keep, keptFor, keptUnder } from "./kept.ts";

/** The cards whose widgets have been drawn with work in them. Any other has nothing new to say. */
const worked = new WeakSet<InlayWidget>();
const byId = new Map<string, WeakRef<InlayWidget>>();
const inheriting = new WeakMap<InlayWidget, Promise<void>>();

export function noteWork(card: InlayWidget): void {
  worked.add(card);
  byId.set(card.getAttribute("widget-id") ?? "", new WeakRef(card));
}

/** Asks the widget, if it has a frame. */
export async function refresh(card: InlayWidget): Promise<Kept> {
  const fresh = await readEntries(card);
  if (!fresh) return keptFor(card);
  // After a reload the browser no longer knows that it filled a field in.
  const withheld = [...new Set([...keptFor(card).withheld, ...fresh.withheld])];
  const entered: Entered[] = fresh.entered.filter(({ key }) => !withheld.includes(key));
  if (entered.length + withheld.length + keptFor(card).entered.length > 0) keep(card, { entered, withheld });
  return keptFor(card);
}

/** A card that is still on its way back would make the user wait, and has not changed since. */
export async function current(card: InlayWidget): Promise<Kept> {
  await inheriting.get(card);
  const isUnchanged = card.dataset.state !== "ready" && !worked.has(card);
  return isUnchanged ? keptFor(card) : refresh(card);
}

async function carryOver(card: InlayWidget, previous: InlayWidget | string): Promise<void> {
  const earlier = typeof previous === "string" ? byId.get(previous)?.deref() : previous;
  const { entered, isPrivate } = earlier ? await current(earlier) : keptUnder(String(previous));
  if (isPrivate) keep(card, { isPrivate });
  if (entered.length === 0 || (await enter(card, entered))) keep(card, { hasInherited: true });
}

export function inherit(card: InlayWidget): void {
  const previous = card.accepted?.previous;
  if (!previous || keptFor(card).hasInherited || inheriting.has(card)) return;
  inheriting.set(
    card,
    carryOver(card, previous).finally(() => inheriting.delete(card)),
  );
}
