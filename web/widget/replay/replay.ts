// Runs a saved journal through a widget that nobody sees yet, and judges the result.

import { REPLAY_FRAMES_PER_STEP, REPLAY_MS } from "#generated/limits.ts";
import {
  Animation,
  CSSTransition,
  Element,
  Error,
  Event,
  JSON,
  Math,
  MessageChannel,
  Number,
  native,
  Promise,
  reportError,
  Set,
} from "../builtins.ts";
import { endOf, widgetAnimations } from "../elements.ts";
import { pinStyles } from "../layout/viewport.ts";
import { suppliedOutside } from "../loading/files.ts";
import { listen, now, wait } from "../timing.ts";
import { isToggle } from "../work/fields.ts";
import { type Items, storedItems } from "../work/storage.ts";
import { advanceTo, beginStep, widgetTime } from "./clock.ts";
import { checksumOf, dispatch, nodeAt } from "./events.ts";
import { countEmptyStyle, isSameFingerprint, takeFingerprint } from "./fingerprint.ts";
import { pretendFocus } from "./holding.ts";
import { isWork, journal, type Step } from "./journal.ts";
import { frameSize } from "./keeping.ts";
import { hasSameStillParts } from "./moving.ts";
import { startRecording } from "./recorder.ts";
import type { StoredJournal } from "./stored.ts";
import { countFrame, countTimer, type Task, tasks, waitingFrames } from "./tasks.ts";

/** A longer pause may be another widget's, or a hidden tab's. */
const LONGEST_TICK_MS = 300;
/** For what comes in the browser's own time, such as an image, a module or an observer's call. */
const PATIENCE_MS = 600;
const POLL_MS = 30;
/** A widget is at rest if it does not change for this long. It gets three tries. */
const REST_MS = 2200;
/** An event that a step causes is among the next few. */
const LOOKAHEAD = 5;
const CHAINED_ANIMATIONS = 20;

/** Performs a step that is no event. */
export type Performers = Record<string, (step: Step) => void>;

const { port1, port2 } = new MessageChannel();
let [spent, lastTick] = [0, 0];

/** Lets promises settle, and messages in. A timer would take four milliseconds. */
function tick(): Promise<unknown> {
  spent += Math.min(now() - lastTick, LONGEST_TICK_MS);
  lastTick = now();
  if (spent > REPLAY_MS) throw new Error("The replay took too long.");
  port2.postMessage(0);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  });
}

async function run(task: Task, time: number): Promise<void> {
  advanceTo(time);
  try {
    task.run(widgetTime());
  } catch (error) {
    reportError(error);
  }
  await tick();
}

/** Runs as many timers and frames as ran then. With `isNew`, the journal does not have them yet. */
async function passTime(gap: Partial<Step>, end: number, isNew = false): Promise<void> {
  let [timers, frames] = [gap.timers ?? 0, Math.min(gap.frames ?? 0, REPLAY_FRAMES_PER_STEP)];
  let frameTime = widgetTime();
  for (;;) {
    let timer: Task | undefined;
    for (const task of tasks.values()) if (Number(task.due) < (timer?.due ?? end + POLL_MS)) timer = task;
    const waiting = frames > 0 ? waitingFrames() : [];
    const nextFrame = Math.max(widgetTime(), frameTime + ((gap.lastFrame ?? end) - frameTime) / frames);
    if (timers > 0 && timer?.due !== undefined && (waiting.length === 0 || timer.due <= nextFrame)) {
      timers--;
      if (isNew) countTimer();
      await run(timer, Math.min(timer.due, end));
      if (waiting.length === 0) frameTime = widgetTime();
    } else if (waiting.length > 0) {
      [frames, frameTime] = [frames - 1, nextFrame];
      if (isNew) countFrame(frameTime);
      for (const frame of waiting) await run(frame, frameTime);
    } else return advanceTo(end);
  }
}

function runAhead(duration: number): Promise<void> {
  return passTime({ timers: 1 / 0, frames: Math.ceil(duration / POLL_MS) }, widgetTime() + duration, true);
}

async function patiently<T>(attempt: () => T): Promise<T> {
  for (let waited = 0; ; waited += POLL_MS) {
    const result = attempt();
    if (result || waited >= PATIENCE_MS) return result;
    await wait(POLL_MS);
    await runAhead(POLL_MS);
  }
}

/** Elements whose animation's end has been replayed, and must not be heard twice. */
const ended = new Set<unknown>();

function endAnimations(target: Element): void {
  for (const animation of native(target).getAnimations()) {
    if (animation instanceof CSSTransition) animation.cancel();
    else if (Number.isFinite(endOf(animation)) && ended.add(target)) animation.finish();
  }
}

/** A script may be waiting for the end of an animation that it made. Returns whether any ended. */
function finishScripted(duration: number): boolean {
  const isDue = (animation: Animation): boolean =>
    animation.constructor === Animation && animation.playState === "running" && endOf(animation) <= duration;
  const due = widgetAnimations().filter(isDue);
  for (const animation of due) animation.finish();
  return due.length > 0;
}

/** A field that was typed in and not left has had no `change`, and the browser will not send one. */
function sendChangeOnLeave(field: Node): void {
  let isSent = false;
  for (const type of ["pointerdown", "keydown", "focusout", "change"] as const) {
    listen(type, (event) => {
      const isLeft =
        (event.target === field) === (type === "focusout") || (event as KeyboardEvent).key === "Enter";
      if (isSent || !(isLeft || type === "change")) return;
      isSent = true;
      if (type !== "change") field.dispatchEvent(new Event("change", { bubbles: true }));
    });
  }
}

/** Returns whether any step depended on where the pointer was, and not only on what it was over. */
async function perform({ steps, at }: StoredJournal, performers: Performers): Promise<boolean> {
  const heard = new Set<Step>();
  let [cursor, isPositional] = [0, false];
  let unchanged: Node | undefined;
  startRecording((type, path) => {
    const next = steps.slice(cursor, cursor + LOOKAHEAD);
    const step = next.find((step) => step.type === type && step.path === path && !heard.has(step));
    return step && heard.add(step) && step;
  });
  for (const [index, step] of steps.entries()) {
    const { type, path, checksum } = step;
    cursor = index;
    advanceTo(step.at);
    if (path === undefined) {
      if (performers[type]) beginStep(step);
      performers[type]?.(step);
    } else if (!heard.has(step)) {
      const find = (): Node | undefined => {
        const node = nodeAt(path);
        return node && (checksum === undefined || checksumOf(node) === checksum) ? node : undefined;
      };
      const target = checksum === undefined ? find() : await patiently(find);
      if (!target && checksum !== undefined) throw new Error(`The target of a ${type} is gone.`);
      if (target instanceof Element) {
        if (/^(focus|key|input|click)/.test(type) && type !== "focusout") pretendFocus(target);
        if (/(transition|animation)end/.test(type)) endAnimations(target);
        if (type === "change") unchanged = undefined;
        else if (type === "input" && native(target).matches("input,textarea") && !isToggle(target))
          unchanged = target;
      }
      if (target && dispatch(step, target) && isWork(step)) isPositional = true;
      heard.add(step);
    }
    await tick();
    const end = steps[index + 1]?.at ?? at;
    for (let link = 0; link < CHAINED_ANIMATIONS && finishScripted(end - step.at); link++) await tick();
    await passTime(step, end);
  }
  cursor = steps.length;
  if (unchanged) sendChangeOnLeave(unchanged);
  return isPositional;
}

/** Whether the widget shows what it did when it was left. */
function looksAsLeft({ print, size, files = 0 }: StoredJournal, isPositional: boolean): boolean {
  if (!print) return false;
  pinStyles();
  const shown = takeFingerprint(print.look !== undefined);
  if (shown.text !== print.text) return false;
  if (print.look !== undefined && shown.look === print.look) return true;
  // A picture or a font that has come since explains another look.
  if (size === frameSize() && files !== suppliedOutside().count) return true;
  // Another size explains another look, unless the widget went by where the pointer was.
  return size === frameSize() ? print.look === undefined : !isPositional;
}

async function comesToRest(): Promise<boolean> {
  for (let tries = 0, before = tasks.size > 0 && takeFingerprint(true); before && tries < 3; tries++) {
    await runAhead(REST_MS);
    const after = takeFingerprint(true);
    if (isSameFingerprint(before, after)) return true;
    before = after;
  }
  return tasks.size === 0;
}

/** `moving` is as it was left, but for the parts that change by themselves. */
export type Outcome = "same" | "moving" | "differs";

async function judge(stored: StoredJournal, items: Items, isPositional: boolean): Promise<Outcome> {
  const { print, steps, isMoving } = stored;
  const sorted = (all: Items): string => JSON.stringify(all.toSorted());
  const hasStorage = (): boolean => sorted(storedItems()) === sorted(items);
  // With no task left it has stopped, though it was left too soon for that to be seen.
  if (
    (!isMoving || tasks.size === 0) &&
    (await patiently(() => hasStorage() && (!print || looksAsLeft(stored, isPositional))))
  )
    return (await comesToRest()) ? "same" : "moving";
  const hasSkippedFrames = steps.some(({ frames = 0 }) => frames > REPLAY_FRAMES_PER_STEP);
  const hadMovingText = print?.moving !== undefined && takeFingerprint(false).text !== print.text;
  if (!print || !(isMoving || hasSkippedFrames || hadMovingText)) return "differs";
  return (await patiently(() => hasStorage() && hasSameStillParts(print))) ? "moving" : "differs";
}

/** `items` is the storage that it was left with. Unless it differs, the widget then runs in real time. */
export async function replay(stored: StoredJournal, items: Items, performers: Performers): Promise<Outcome> {
  listen(
    "animationend",
    (event) => event.isTrusted && ended.delete(event.target) && event.stopImmediatePropagation(),
  );
  await wait(POLL_MS);
  const isPositional = await perform(stored, performers);
  countEmptyStyle(!stored.version);
  // An answer changes the widget, so that one was judged as it asked.
  const outcome = stored.answersFrom ? "same" : await judge(stored, items, isPositional);
  countEmptyStyle(false);
  if (outcome === "differs") return outcome;
  for (const animation of widgetAnimations()) if (Number.isFinite(endOf(animation))) animation.finish();
  await tick();
  advanceTo(0);
  journal.isReplaying = journal.isHolding = false;
  startRecording();
  for (const task of tasks.values()) task.start();
  return outcome;
}
