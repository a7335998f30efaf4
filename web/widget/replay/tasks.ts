// The widget's timers and animation frames. They are counted as they run, so that a replay can run
// the same ones between the same steps, with no waiting.

import {
  clearTimeout,
  Function,
  Map,
  Math,
  Number,
  realm,
  String,
  setInterval,
  setTimeout,
} from "../builtins.ts";
import { announceTask } from "../heartbeat.ts";
import { patchValue } from "../patch.ts";
import { cancelFrame, holdsTimer, requestFrame } from "../shims/pause.ts";
import { widgetTime } from "./clock.ts";
import { journal, lastStep } from "./journal.ts";
import { drawFrom, forkStream } from "./random.ts";

export interface Task {
  /** On the widget's clock. A frame has none. */
  due?: number;
  /** When a frame was asked for. */
  askedAt?: number;
  /** Of a frame's callback. */
  name?: string;
  run(time: number): void;
  /** Hands it to the browser. */
  start(): void;
  cancel?: () => void;
}

export const tasks = new Map<unknown, Task>();
const listeners: (() => void)[] = [];
let lastId = 0;
let running: { isFrame: boolean } | undefined;

export function runningTask(): typeof running {
  return running;
}

export function waitingFrames(): Task[] {
  return [...tasks.values()].filter(({ due }) => due === undefined);
}

/** Whether a task has waited this long past its time, as in a hidden tab, off screen or on a busy machine. */
export function hasLateTask(lateMs: number): boolean {
  const since = widgetTime() - lateMs;
  return [...tasks.values()].some(({ due, askedAt }) => Number(due ?? askedAt) < since);
}

export function onTask(listener: () => void): void {
  listeners.push(listener);
}

/** Runs the widget's code at our bidding. Events that it causes are not the user's. */
export function runTask(call: () => void, isFrame = false): void {
  const outer = running;
  running = { isFrame };
  announceTask();
  try {
    call();
  } finally {
    running = outer;
    for (const listener of listeners) listener();
  }
}

export function countTimer(): void {
  lastStep().timers = (lastStep().timers ?? 0) + 1;
}

export function countFrame(time: number): void {
  const step = lastStep();
  if (step.lastFrame === Math.round(time)) return;
  [step.frames, step.lastFrame] = [(step.frames ?? 0) + 1, Math.round(time)];
}

function add(task: Task): number {
  tasks.set(++lastId, task);
  if (!journal.isReplaying) task.start();
  return lastId;
}

function cancel(id: unknown): void {
  tasks.get(Number(id))?.cancel?.();
  tasks.delete(Number(id));
}

function addTimer(repeats: boolean, callback: unknown, delay: unknown, given: unknown[]): number {
  const [period, stream] = [Math.max(0, Number(delay) | 0), forkStream()];
  const code = typeof callback === "function" ? callback : (): unknown => Function(String(callback))();
  let real: number;
  const fire = (): void => {
    countTimer();
    timer.run(widgetTime());
  };
  const first = (): void => {
    if (repeats) real = setInterval(comeDue, period, fire);
    fire();
  };
  const resume = (): void => {
    if (tasks.has(id)) real = setTimeout(first);
  };
  const comeDue = (then: () => void): void => (holdsTimer(period, resume) ? clearTimeout(real) : then());
  const timer = {
    due: widgetTime() + period,
    run(time: number): void {
      timer.due = time + Math.max(period, 1);
      if (!repeats) tasks.delete(id);
      drawFrom(stream);
      runTask(() => code.apply(realm, given));
    },
    start(): void {
      real = setTimeout(comeDue, Math.min(period, Math.ceil(timer.due - widgetTime())), first);
    },
    cancel: (): void => clearTimeout(real),
  };
  const id = add(timer);
  return id;
}

export function provideTasks(): void {
  const timer =
    (repeats: boolean) =>
    (callback: unknown, delay: unknown, ...given: unknown[]): number =>
      addTimer(repeats, callback, delay, given);
  patchValue("setTimeout", timer(false));
  patchValue("setInterval", timer(true));
  for (const member of ["clearTimeout", "clearInterval", "cancelAnimationFrame"] as const)
    patchValue(member, cancel);
  patchValue("requestAnimationFrame", (callback: FrameRequestCallback): number => {
    const stream = forkStream();
    let real = 0;
    const frame = {
      name: callback?.name,
      askedAt: widgetTime(),
      run(time: number): void {
        if (!tasks.delete(id)) return;
        drawFrom(stream);
        runTask(() => callback(time), true);
      },
      start(): void {
        real = requestFrame((time) => {
          countFrame(widgetTime(time));
          frame.run(widgetTime(time));
        });
      },
      cancel: (): void => cancelFrame(real),
    };
    const id = add(frame);
    return id;
  });
}
