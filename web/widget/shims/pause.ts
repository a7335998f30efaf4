// Holds a widget's animation frames while its card is off screen. Not every engine does.

import { cancelAnimationFrame, Map, requestAnimationFrame } from "../builtins.ts";
import { onView, view } from "../view.ts";

const held = new Map<number, FrameRequestCallback>();

export function requestFrame(callback: FrameRequestCallback): number {
  const id = requestAnimationFrame((time) => (view.paused ? held.set(id, callback) : callback(time)));
  return id;
}

export function cancelFrame(id: number): void {
  if (!held.delete(id)) cancelAnimationFrame(id);
}

export function resumeFramesOnScreen(): void {
  onView(() => {
    if (view.paused) return;
    for (const id of held.keys()) {
      requestAnimationFrame((time) => {
        const callback = held.get(id);
        held.delete(id);
        callback?.(time);
      });
    }
  });
}
