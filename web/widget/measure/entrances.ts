// The animations with which a widget comes in. What is animated is not checked, so one transition on the body
// would hide every label's faults.

import { Number } from "../builtins.ts";
import { endOf, widgetAnimations } from "../elements.ts";
import { isolated } from "../isolation.ts";
import { isHeard } from "../replay/recorder.ts";
import { probes } from "./measure.ts";

const LONGEST_ENTRANCE_MS = 1200;

export function remainingMs(animation: Animation): number {
  return endOf(animation) - Number(animation.currentTime);
}

export function entrances(): Animation[] {
  return widgetAnimations().filter(
    (animation) => animation.playState === "running" && remainingMs(animation) < LONGEST_ENTRANCE_MS,
  );
}

/** Whether a script may do something when it ends. One that made it holds its promise. */
export function isFollowed(animation: Animation): boolean {
  const isOfStyles = "animationName" in animation || "transitionProperty" in animation;
  return (
    !isOfStyles || isHeard((animation.effect as KeyframeEffect).target, ["animationend", "transitionend"])
  );
}

/** A browser ends an animation, and tells the widget so, only if it is still at its end after this task. */
function skip(animation: Animation): () => void {
  const { currentTime, playbackRate } = animation;
  animation.currentTime = playbackRate < 0 ? 0 : endOf(animation);
  return () => {
    animation.currentTime = currentTime;
  };
}

/** Reads the widget as it will be once it has come in. All is put back before anything is painted. */
export function afterEntrances<T>(read: () => T): T {
  const undos = [
    ...entrances().map(skip),
    ...probes.map(({ skipAnimations }) => skipAnimations && isolated(skipAnimations)()),
  ];
  try {
    return read();
  } finally {
    for (const undo of undos) undo?.();
  }
}
