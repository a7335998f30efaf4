// The widget's own time. It is the real one, except in a replay, where it is what it was then.

import { Date, Math, Proxy, Reflect, String } from "../builtins.ts";
import { patchValue } from "../patch.ts";
import { randomId } from "../shims/sandbox/insecure.ts";
import { now, realDate } from "../timing.ts";
import { journal, type Step } from "./journal.ts";
import { drawForStep } from "./random.ts";

/** Enough for an id and a timestamp to come out the same to the millisecond. */
const READINGS_KEPT = 4;
/** A script that reads a stopped clock this often is waiting for it. */
const POLLS = 1000;

/** From the real clock to the widget's, which goes on from where a replay ended. */
let offset = 0;
let stopped = 0;
let polls = 0;
let step: Step;
let idsRead = 0;
const clocks = { dates: { read: 0, skew: 0 }, ticks: { read: 0, skew: 0 } };

export function widgetTime(realTime = now()): number {
  return journal.isReplaying ? stopped : realTime + offset;
}

export function advanceTo(time: number): void {
  stopped = Math.max(stopped, time);
  offset = stopped - now();
  polls = clocks.ticks.skew = 0;
}

/** What the widget reads of the time and of chance now belongs to this step. */
export function beginStep(begun: Step): void {
  step = begun;
  clocks.dates.read = clocks.ticks.read = idsRead = 0;
  drawForStep(step.at);
}

function read(name: keyof typeof clocks, real: number): number {
  const clock = clocks[name];
  const index = clock.read++;
  if (!journal.isReplaying) {
    if (index < READINGS_KEPT) step[name] = [...(step[name] ?? []).slice(0, index), real];
    return real;
  }
  const recorded = step[name]?.[index];
  if (recorded !== undefined) {
    clock.skew = recorded - stopped;
    return recorded;
  }
  if (++polls > POLLS) stopped++;
  return stopped + clock.skew;
}

/** Each is truly random when it is first made. */
export function keepIds(): void {
  patchValue("crypto.randomUUID", () => {
    step.ids ??= [];
    step.ids[idsRead] = (journal.isReplaying && step.ids[idsRead]) || randomId();
    return step.ids[idsRead++];
  });
}

export function provideClock(): void {
  const date = (): number => Math.round(read("dates", realDate()));
  beginStep(journal.steps[0] as Step);
  // A replay learns the day from this reading.
  date();
  const widgetDate = new Proxy(Date, {
    apply: () => String(new Date(date())),
    construct: (_, given, kind) => Reflect.construct(Date, given.length > 0 ? given : [date()], kind),
  });
  patchValue("Date.now", date);
  patchValue("Date.prototype.constructor", widgetDate);
  patchValue("Date", widgetDate);
  patchValue("performance.now", () => read("ticks", Math.round(widgetTime() * 10) / 10));
}
