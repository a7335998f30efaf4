// Holds a widget's animation frames while its card is off screen. Not every engine does.

import { Map, realm, requestAnimationFrame } from "../builtins.ts";
import { wrapMethod } from "../patch.ts";
import { onView, view } from "../view.ts";

export function pauseOffScreen(): void {
  const held = new Map<unknown, FrameRequestCallback>();
  realm.requestAnimationFrame = (callback): number => {
    const id = requestAnimationFrame((time) => (view.paused ? held.set(id, callback) : callback(time)));
    return id;
  };
  wrapMethod(realm, "cancelAnimationFrame", (_, [id], original) => held.delete(id) || original(id));
  onView(() => {
    if (view.paused || held.size === 0) return;
    for (const id of held.keys()) {
      requestAnimationFrame((time) => {
        const callback = held.get(id);
        held.delete(id);
        callback?.(time);
      });
    }
  });
}
