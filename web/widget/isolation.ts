// Keeps a fault in one part of the runtime from the other parts, and from the widget's report.

import { console } from "./builtins.ts";

/** Taken before the runtime listens to it. */
const { warn } = console;

/** An uncaught error would reach the widget's `onerror`, and be reported to the model as its own. */
export function isolated<Given extends unknown[], Result>(
  task: (...given: Given) => Result,
): (...given: Given) => Result | undefined {
  return (...given) => {
    try {
      return task(...given);
    } catch (error) {
      warn("Inlay:", error);
      return undefined;
    }
  };
}

/** Runs every step, in order, whichever of them throw. */
export function runEach(...steps: (() => unknown)[]): void {
  for (const step of steps) isolated(step)();
}
