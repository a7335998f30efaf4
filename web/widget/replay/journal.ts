// The user's input since the widget started, in order, with all else that decided what it did.

import { Math } from "../builtins.ts";

/** Hovering and scrolling, of which only the latest matters. */
export const PASSING = 1;
/** Needed for a replay, but not something that the user did to the widget. */
export const INCIDENTAL = 2;

export interface Step {
  /** Milliseconds on the widget's own clock. No two are equal. */
  at: number;
  /** An event's type, or `start`, `enter`, `answer` or `follow-up`. Version 2 also has `withdrawn`. */
  type: string;
  /** Absent for the user's work. */
  weight?: typeof PASSING | typeof INCIDENTAL | undefined;
  path?: string | undefined;
  /** A hash of the target's label, so that input never lands on something else in its place. */
  checksum?: string | undefined;
  /** Names the form control that it was for. */
  field?: string | undefined;
  details?: unknown[] | undefined;
  value?: unknown;
  /** The path of the text field that last had the focus, and its selection. */
  caret?: [string, number, number] | undefined;
  /** How many timers and animation frames ran before the next step, and when the last frame did. */
  timers?: number;
  frames?: number;
  lastFrame?: number;
  /** The first few readings of `Date` and of `performance.now`. */
  dates?: number[];
  ticks?: number[];
  /** What `crypto.randomUUID` gave. Models use it for the ids of a list's rows. */
  ids?: string[];
}

export const journal = {
  steps: [{ at: 0, type: "start", weight: INCIDENTAL }] as Step[],
  /** The widget's steps come from its saved journal, and nobody can see it. */
  isReplaying: false,
  /** Nothing that the widget does now may reach the user, the chat or the clipboard. */
  isHolding: false,
};

const PASSING_KEPT = 16;

export function lastStep(): Step {
  return journal.steps.at(-1) as Step;
}

export function isWork(step: Step): boolean {
  return !step.weight;
}

/** The tasks that followed it now follow the step before. */
function drop(index: number): void {
  const [{ timers = 0, frames = 0, lastFrame }] = journal.steps.splice(index, 1) as [Step];
  const before = journal.steps[index - 1] as Step;
  if (timers) before.timers = (before.timers ?? 0) + timers;
  if (lastFrame) [before.frames, before.lastFrame] = [(before.frames ?? 0) + frames, lastFrame];
}

export function addStep(time: number, rest: Omit<Step, "at">): Step {
  const { steps } = journal;
  const step = { at: Math.max(lastStep().at + 1, Math.round(time)), ...rest };
  if (step.weight === PASSING) {
    for (let index = steps.length - 1, kept = 0; steps[index]?.weight === PASSING; index--) {
      const { type, path } = steps[index] as Step;
      const isRepeated = type === step.type && path === step.path;
      if (isRepeated || (type !== "scroll" && ++kept > PASSING_KEPT)) drop(index);
    }
  }
  steps.push(step);
  return step;
}

function isTyping({ type, details }: Step): boolean {
  return /^(key|(before)?input|paste)/.test(type) && !details?.includes("Enter");
}

/** Drops all that was typed in the field at this path. */
export function forgetTyping(path: string): void {
  for (let index = journal.steps.length - 1; index > 0; index--) {
    const step = journal.steps[index] as Step;
    if (step.path === path && (isTyping(step) || /^(change|composition)/.test(step.type))) drop(index);
  }
}

/** Drops old hovering, and all but the outcome of each run of typing or sliding in one field. */
export function thin(): void {
  const { steps } = journal;
  let typedIn: string | undefined;
  for (let index = steps.length - 1, newer = 0; index > 0; index--, newer++) {
    const step = steps[index] as Step;
    if (step.weight === PASSING) {
      if (step.type !== "scroll" && newer > PASSING_KEPT) drop(index);
    } else if (typedIn && step.field === typedIn && isTyping(step)) drop(index);
    else typedIn = step.type === "input" ? step.field : undefined;
  }
}
