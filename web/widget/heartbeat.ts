// Tells the card when the widget's code is entered and when it returns, so that a hang has a cause.
//
// A port sends at once, so in Chromium the message gets out even if this thread never yields again.

import { HEARTBEAT_TASKS_PER_SECOND } from "#generated/limits.ts";
import type { Transport } from "./protocol.ts";
import { later, listen, now } from "./timing.ts";

const EVENTS =
  "pointerdown pointermove pointerup click dblclick keydown keyup input change submit toggle wheel drop";
/** How many `await`s deep the code that a task resumes still counts as part of it. */
const AWAITS = 16;

let heartbeat: Transport["heartbeat"];
let depth = 0;
let enteredAt = 0;
let secondBegan = 0;
let tasksInSecond = 0;

function enter(): void {
  if (depth++ === 0) enteredAt = now();
  heartbeat?.(null);
}

function leave(): void {
  heartbeat?.(--depth > 0 ? null : now() - enteredAt);
}

/** It ends in a microtask, or an animation would seem to be running whenever another widget hung. */
export async function announceTask(): Promise<void> {
  if (now() > secondBegan + 1000) [secondBegan, tasksInSecond] = [now(), 0];
  if (++tasksInSecond > HEARTBEAT_TASKS_PER_SECOND) return;
  enter();
  for (let turn = 0; turn < AWAITS; turn++) await undefined;
  leave();
}

/** The browser's own dialog holds up this thread, which is no hang. */
export function whileInDialog<T>(show: () => T): T {
  heartbeat?.(true);
  try {
    return show();
  } finally {
    enteredAt = now();
    heartbeat?.(false);
  }
}

/** An event has no last listener, so it counts until a later task. */
export function announceEvents(transport: Transport): void {
  heartbeat = transport.heartbeat;
  let isInEvent = false;
  const announce = (event: Event): void => {
    if (!event.isTrusted || isInEvent) return;
    isInEvent = true;
    enter();
    later(() => {
      isInEvent = false;
      leave();
    });
  };
  for (const type of EVENTS.split(" ")) listen(type as "click", announce, { passive: true });
}
