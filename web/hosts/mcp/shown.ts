// The widgets that views have shown, kept in the cache. A server that restarts has no way to ask a
// view that is still open, and the model may edit that view's widget at once.

import { discard, keep, readKept } from "./cache.ts";
import type { StoredWidget } from "./wire.ts";

export interface Shown {
  widget: StoredWidget;
  /** What its view lent. */
  work: string;
}

function nameOf(resultSeq: number): string {
  return `w${resultSeq - 1}.json`;
}

/** If it cannot be written, an older copy must not stay: the user may since have made that work private. */
export async function keepShown(shown: Shown): Promise<void> {
  const name = nameOf(shown.widget.resultSeq);
  if (!(await keep(name, JSON.stringify(shown)))) await discard(name);
}

export function readShown(resultSeq: number): Promise<Shown | undefined> {
  return readKept(nameOf(resultSeq))
    .then(JSON.parse)
    .catch(() => undefined);
}
