// How long a receipt waits for its card's report.

import { DOWNLOAD_WAIT_MS, REPORT_WAIT_MS } from "#generated/limits.ts";
import type { InlayWidget } from "../element/types.ts";

const LOOK_AGAIN_MS = 250;

/** On a slow link a first card is still downloading when the usual wait ends. */
export function isDelayed(card: InlayWidget | undefined): boolean {
  return card?.dataset.delayed !== undefined && card.dataset.state !== "failed";
}

/**
 * Calls `giveUp` when the wait is over, and gives a function that cancels it. An app's own `waitMs` is
 * kept to. The default is prolonged, within a bound, while `isWorthMore`.
 */
export function limitWait(
  waitMs: number | undefined,
  isWorthMore: () => boolean,
  giveUp: () => void,
): () => void {
  const endMs = performance.now() + (waitMs === undefined ? REPORT_WAIT_MS + DOWNLOAD_WAIT_MS : 0);
  const look = (): void => {
    if (performance.now() < endMs && isWorthMore()) timer = setTimeout(look, LOOK_AGAIN_MS);
    else giveUp();
  };
  let timer = setTimeout(look, waitMs ?? REPORT_WAIT_MS);
  return () => clearTimeout(timer);
}
