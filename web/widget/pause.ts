// Holds a widget's animation frames while its card is off screen. Not every engine does.

import { wrapMethod } from "./patch.ts";
import { onView, view } from "./view.ts";

export function pauseOffScreen(): void {
  const held = new Map<unknown, FrameRequestCallback>();
  const request = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback): number => {
    const id = request((time) => (view.paused ? held.set(id, callback) : callback(time)));
    return id;
  };
  wrapMethod(window, "cancelAnimationFrame", (_, [id], original) => held.delete(id) || original(id));
  onView(() => {
    if (view.paused || held.size === 0) return;
    for (const id of held.keys()) {
      request((time) => {
        const callback = held.get(id);
        held.delete(id);
        callback?.(time);
      });
    }
  });
}
