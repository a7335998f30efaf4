// Tells the Node half how wide the page is that the user writes in, since no card may exist yet.

import type { Remote } from "#generated/remote.ts";
import type { Dispose } from "../dsh.ts";

/** The user may have been at another page meanwhile, or dsh may have restarted. */
const AGAIN_MS = 10_000;

export function reportPageWidth(remote: Remote): Dispose {
  let [width, sentAt] = [0, 0];
  const report = (): void => {
    if (width === innerWidth && Date.now() - sentAt < AGAIN_MS) return;
    [width, sentAt] = [innerWidth, Date.now()];
    remote.pageWidth(width).catch(() => undefined);
  };
  const listening = new AbortController();
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, report, { capture: true, signal: listening.signal });
  return () => listening.abort();
}
