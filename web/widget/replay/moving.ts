// The parts of a widget that change by themselves, which no replay can be expected to match.

import { Element, Set, WeakSet } from "../builtins.ts";
import { onMutation } from "../timing.ts";
import { nodeAt, pathTo } from "./events.ts";
import { type Fingerprint, takeFingerprint } from "./fingerprint.ts";
import { isWork } from "./journal.ts";
import { onStep } from "./recorder.ts";
import { onTask } from "./tasks.ts";

/** Past this many, their parents stand for them. */
const MOST_PARTS = 100;

const changedOnce = new WeakSet<Node>();
const moving = new Set<Element>();
/** A framework draws a little after the code that made it, so a change belongs to whatever ran last. */
let isAfterTask = false;

export function watchMovingParts(): void {
  onTask(() => {
    isAfterTask = true;
  });
  onStep((step) => {
    isAfterTask &&= !isWork(step);
  });
  onMutation((records) => {
    if (!isAfterTask) return;
    const parts = new Set(
      records.map(({ target }) => (target instanceof Element ? target : target.parentElement)),
    );
    for (const part of parts) {
      if (part && changedOnce.has(part)) moving.add(part);
      else if (part) changedOnce.add(part);
    }
    if (moving.size > 10 * MOST_PARTS) forgetRemoved();
  });
}

function forgetRemoved(): void {
  for (const part of moving) if (!part.isConnected) moving.delete(part);
  while (moving.size > MOST_PARTS) {
    const parents = [...moving].map((part) => part.parentElement ?? part);
    moving.clear();
    for (const parent of parents) moving.add(parent);
  }
}

export function withStillParts(fingerprint: Fingerprint): Fingerprint {
  forgetRemoved();
  if (moving.size === 0) return fingerprint;
  return { ...fingerprint, moving: [...moving].map(pathTo), still: takeFingerprint(false, moving).text };
}

/** Whether all but the parts that were moving is as in the fingerprint. */
export function hasSameStillParts({ text, still = text, moving: paths = [] }: Fingerprint): boolean {
  return takeFingerprint(false, new Set(paths.map(nodeAt))).text === still;
}
