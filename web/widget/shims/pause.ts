// While a card is off screen, holds its widget's animation frames and slows its timers. Chromium does both
// for a plain frame, but slows no timer in a frame within a frame.

import { cancelAnimationFrame, clearTimeout, Map, requestAnimationFrame, setTimeout } from "../builtins.ts";
import { now } from "../timing.ts";
import { onView, view } from "../view.ts";

const SLOW_TIMER_MS = 1000;
/** A metronome must keep time. A browser too spares a page for this long after its last sound. */
const AUDIBLE_MS = 30_000;

const held = new Map<number, FrameRequestCallback>();
const slowed: (() => void)[] = [];
let silentAt = 0;
let wakeUp = 0;

export function noteSound(): void {
  silentAt = now() + AUDIBLE_MS;
}

function releaseTimers(): void {
  clearTimeout(wakeUp);
  for (const resume of slowed.splice(0)) resume();
}

/** Whether a timer must wait before it fires. If so, `resume` is called within a second. */
export function holdsTimer(periodMs: number, resume: () => void): boolean {
  if (!view.paused || periodMs >= SLOW_TIMER_MS || now() < silentAt) return false;
  if (slowed.push(resume) === 1) wakeUp = setTimeout(releaseTimers, SLOW_TIMER_MS);
  return true;
}

export function requestFrame(callback: FrameRequestCallback): number {
  const id = requestAnimationFrame((time) => (view.paused ? held.set(id, callback) : callback(time)));
  return id;
}

export function cancelFrame(id: number): void {
  if (!held.delete(id)) cancelAnimationFrame(id);
}

export function resumeOnScreen(): void {
  onView(() => {
    if (view.paused) return;
    releaseTimers();
    for (const id of held.keys()) {
      requestAnimationFrame((time) => {
        const callback = held.get(id);
        held.delete(id);
        callback?.(time);
      });
    }
  });
}
