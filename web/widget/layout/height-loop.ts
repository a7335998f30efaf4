// Ends a height loop that `viewport.ts` cannot prevent, such as a script that reads `visualViewport`.
//
// A log that gains a line at a time looks just like a loop. So the frame is nudged the other way:
// only a loop follows it back.

import { Math } from "../builtins.ts";
import { widgetAnimations } from "../elements.ts";
import { later } from "../timing.ts";

/** This many changes in one direction are worth a test. */
const STEPS = 6;
const NUDGE = 2;
const ANSWER_MS = 400;

let last = 0;
let height = 0;
/** Negative while the content shrinks. */
let steps = 0;
let nudge: object | undefined;
/** What the content asks for beyond any frame that it is given. */
let excess = 0;

/** The height to give content that needs `needed`. `measure` is called when that may have changed. */
export function withoutLoop(needed: number, measure: () => void): number {
  const change = needed - last;
  const direction = Math.sign(change);
  last = needed;
  if (nudge && direction === 0) return height;
  if (nudge) {
    if (direction !== Math.sign(steps) && Math.abs(change) <= 2 * NUDGE) excess = needed - height;
    [nudge, steps] = [undefined, 0];
  } else if (direction !== 0) steps = direction === Math.sign(steps) ? steps + direction : direction;
  if (Math.abs(steps) < STEPS || widgetAnimations().length > 0) {
    height = Math.max(0, needed - excess);
    return height;
  }
  const current = {};
  nudge = current;
  height -= Math.sign(steps) * NUDGE;
  later(() => {
    if (nudge !== current) return;
    [nudge, steps] = [undefined, 0];
    measure();
  }, ANSWER_MS);
  return height;
}
