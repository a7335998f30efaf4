// Tells the user's gestures from the widget's own events, and notices a press that only a replay can repeat.

import type { Cause } from "#generated/wire.ts";
import { document, Element, HTMLElement, native, navigator } from "../builtins.ts";
import { isWork, journal, type Step } from "../replay/journal.ts";
import { isWidgetRunning, onStep } from "../replay/recorder.ts";
import { listen, onMutation } from "../timing.ts";
import { MARKED } from "./controls.ts";
import { isField } from "./fields.ts";
import { forgetNames } from "./names.ts";
import { noteSecretFields } from "./secrets.ts";
import { beginGesture, notePressed, noteSetDirectly } from "./tracking.ts";

const GESTURES = [
  "pointerdown",
  "pointermove",
  "pointerup",
  "click",
  "keydown",
  "input",
  "change",
  "drop",
  "wheel",
] as const;
const PRESSES =
  /^(pointer|mouse)(down|up)|click$|^(touchstart|key(down|up|press)|submit|drop|wheel|contextmenu)$/;

let cause: Cause | undefined;
let target: EventTarget | undefined;
/** A press whose effect is not known yet, and whether the document has changed since. */
let press: { hasEffect: boolean } | undefined;
let [wasPress, mayRename, hasWordsChanged] = [false, false, false];

/** Assistive technology and automation make events that are not trusted, and the browser counts them as use. */
export function isUsers(event: Event, isLive = true): boolean {
  if (journal.isHolding || journal.isReplaying || (isLive && isWidgetRunning())) return false;
  return event.isTrusted || navigator.userActivation?.isActive === true;
}

function notePress({ type, field, details }: Step): void {
  const isChoice = target instanceof Element && native(target).closest(`${MARKED},summary`) !== null;
  if (!PRESSES.test(type) || (field && !details?.includes("Enter"))) return;
  cause = "press";
  // A canvas changes with no mutation.
  if (!isChoice) press ??= { hasEffect: document.querySelector("canvas") !== null };
}

/** Call it ahead of the recorder. `listener` hears of each gesture before the widget does, and says whether it counts. */
export function watchGestures(
  isLive: boolean,
  listener: (event: Event, followsPress: boolean) => boolean,
): void {
  for (const type of GESTURES) {
    const hear = (event: Event): void => {
      if ((type === "pointermove" && !(event as PointerEvent).buttons) || !isUsers(event, isLive)) return;
      const followsPress = wasPress && type.endsWith("down");
      if (!listener(event, followsPress)) return;
      wasPress &&= !followsPress;
      target = event.composedPath()[0];
      beginGesture();
      if (type === "click" && target instanceof Element)
        notePressed(native(target).closest("button,a,[role=button]"));
      if (type === "input" && isField(target) && target instanceof HTMLElement) {
        noteSetDirectly(target);
        noteSecretFields();
        cause ??= "entry";
        if (!press?.hasEffect) press = undefined;
      }
      if (type === "click" || (event as KeyboardEvent).key === "Enter") [wasPress, mayRename] = [true, true];
    };
    listen(type, hear, { passive: true });
  }
  if (!isLive) return;
  onStep((step) => isWork(step) && notePress(step));
  onMutation((records) => {
    if (press) press.hasEffect = true;
    hasWordsChanged ||= records.some(({ type }) => type !== "attributes");
  });
}

/** A form's next step may use the same controls under other labels. */
export function forgetStaleNames(): void {
  if (mayRename && hasWordsChanged) forgetNames();
  mayRename &&= !hasWordsChanged;
  hasWordsChanged = false;
}

/** What the user has done since this was last called. */
export function takeCause(): Cause | undefined {
  const taken = cause;
  cause = undefined;
  return taken;
}

/** Whether a press has had an effect that is in no field, choice or storage. `isRepeatable` says that it is in one. */
export function takeOtherPress(isRepeatable: boolean): boolean {
  const isOther = !isRepeatable && press?.hasEffect === true;
  if (isRepeatable || isOther) press = undefined;
  return isOther;
}
