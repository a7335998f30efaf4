// Scheduling that the widget cannot replace, and that works while the frame is off screen.
// Whatever it runs is isolated.

import {
  addEventListener,
  Date,
  Math,
  MutationObserver,
  Promise,
  performance,
  realm,
  setTimeout,
} from "./builtins.ts";
import { isolated } from "./isolation.ts";
import type { THEME_CHANGED } from "./protocol.ts";

export const now: () => number = performance.now.bind(performance);

/** The widget's `Date.now` tells the time of its journal during a replay. */
export const realDate = Date.now;

export function later(task: () => void, delayMs = 0): void {
  setTimeout(isolated(task), delayMs);
}

export function wait(delayMs: number): Promise<void> {
  return new Promise((resolve) => later(resolve, delayMs));
}

/**
 * Runs `task` at once, then at most once per interval, ending with a run after the last request.
 * The interval stretches so that a slow task takes no more than a twentieth of the time.
 */
export function throttled(task: () => void, intervalMs: number): () => void {
  let resting = false;
  let wanted = false;
  const request = (): void => {
    wanted = resting;
    if (resting) return;
    resting = true;
    const start = now();
    try {
      task();
    } finally {
      later(
        () => {
          resting = false;
          if (wanted) request();
        },
        Math.min(1000, Math.max(intervalMs, (now() - start) * 20)),
      );
    }
  };
  return request;
}

/** A live widget's scripts changed the document. The parser's own work is left out. */
export function onMutation(listener: (records: MutationRecord[]) => void): void {
  listen("DOMContentLoaded", () => {
    const all = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver(isolated(listener)).observe(realm.document, all);
  });
}

type Events = WindowEventMap & { DOMContentLoaded: Event; [THEME_CHANGED]: Event };

/** Listens ahead of the widget, which therefore cannot hide the event. */
export function listen<K extends keyof Events>(
  type: K,
  listener: (event: Events[K]) => void,
  options?: AddEventListenerOptions,
): void {
  addEventListener(type, isolated(listener) as EventListener, { capture: true, ...options });
}
