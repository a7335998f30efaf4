// Decides which events are the user's input, and writes them into the journal.

import {
  addEventListener,
  Element,
  HTMLLabelElement,
  native,
  Reflect,
  realm,
  Set,
  WeakMap,
} from "../builtins.ts";
import { isUnloadListener } from "../guards/unloading.ts";
import { isolated } from "../isolation.ts";
import { patchMethod } from "../patch.ts";
import { type Field, isField } from "../work/fields.ts";
import { isSecret } from "../work/secrets.ts";
import { beginStep, widgetTime } from "./clock.ts";
import { checksumOf, detailsOf, pathTo, valueOfEvent } from "./events.ts";
import { addStep, INCIDENTAL, journal, PASSING, type Step } from "./journal.ts";
import { runningTask } from "./tasks.ts";

const TYPES = [
  ..."down up move over out enter leave".split(" ").flatMap((end) => [`pointer${end}`, `mouse${end}`]),
  ..."start end over enter leave".split(" ").map((end) => `drag${end}`),
  ...(
    "click dblclick auxclick contextmenu pointercancel wheel touchstart touchmove touchend drop keydown keypress keyup " +
    "beforeinput input compositionstart compositionend change paste submit cancel focus blur focusin focusout scroll transitionend animationend"
  ).split(" "),
];
/** They change something even when no script listens. */
const ACTS = /^(input|change|scroll|cancel)$/;
const ACTIVE = "label,summary,button,a,[type=checkbox i],[type=radio i],[type=reset i],[type=submit i]";
/** The browser fires these when a script moves the focus or edits text, which a replay does not do. */
const ECHOED = /^(focus|blur|input|change)/;
/** The browser fires these in its own time, so a replay fires them itself. */
export const TIMED = /^scroll|(transition|animation)end/;

const listened = new WeakMap<object, Set<unknown>>();
const listeners: ((step: Step) => void)[] = [];
let isStarted = false;
let input: Event | undefined;
let gesture: Event | undefined;
let findStep: ((type: string, path: string) => Step | undefined) | undefined;

let lastFocused: HTMLInputElement | undefined;

export function isListenedFor(target: object, type: string): boolean {
  return listened.get(target)?.has(type) || typeof Reflect.get(target, `on${type}`) === "function";
}

/** Whether the widget would hear one of these events as it bubbled from the element. */
export function isHeard(element: Element | null, types: string[]): boolean {
  const path: object[] = [realm, realm.document];
  for (let at = element; at; at = native(at).parentElement) path.push(at);
  return path.some((target) => types.some((type) => isListenedFor(target, type)));
}

/** The input that is being handled, or else the last that was more than a movement. */
export function lastGesture(): Event | undefined {
  return input?.eventPhase ? input : gesture;
}

/** Whether the widget's own code is known to be running, because it is starting or was called. */
export function isWidgetRunning(): boolean {
  return !isStarted || runningTask() !== undefined || (input?.eventPhase ?? 0) > 0;
}

/** Whether a replay has got past the widget's loading. */
export function isPerforming(): boolean {
  return findStep !== undefined;
}

/** Listeners are called before the widget's own. */
export function onStep(listener: (step: Step) => void): void {
  listeners.push(listener);
}

export function record(rest: Omit<Step, "at">): Step {
  const step = addStep(widgetTime(), rest);
  for (const listener of listeners) listener(step);
  return step;
}

/** From now on events may be the user's. In a replay, `find` gives the step that one stands for. */
export function startRecording(find?: typeof findStep): void {
  [isStarted, findStep] = [true, find];
}

function matters(event: Event): boolean {
  const { type, bubbles } = event;
  const path = event.composedPath().slice(0, bubbles || /focus|blur/.test(type) ? undefined : 1);
  const isActive = (target: EventTarget): boolean =>
    target instanceof Element && native(target).matches(ACTIVE);
  return (
    ACTS.test(type) ||
    path.some((target) => isListenedFor(target, type) || (type === "click" && isActive(target)))
  );
}

function weightOf({ type, buttons }: Event & { buttons?: number }): Step["weight"] {
  if (/^(focus|blur)|(transition|animation)end/.test(type)) return INCIDENTAL;
  const isHover = /(move|over|out|enter|leave)$/.test(type) && type !== "touchmove";
  return type === "scroll" || (isHover && (!buttons || type === "dragover")) ? PASSING : undefined;
}

function caret(): Step["caret"] {
  const { isConnected, selectionStart, selectionEnd } = lastFocused ?? {};
  if (!lastFocused || !isConnected || typeof selectionStart !== "number" || isSecret(lastFocused))
    return undefined;
  return [pathTo(lastFocused), selectionStart, selectionEnd ?? selectionStart];
}

function stepFor(event: Event, target: EventTarget, field: Field | undefined): Step {
  const { type } = event;
  const name = field && (field.name || field.id || pathTo(field));
  return record({
    type,
    weight: weightOf(event),
    path: pathTo(target),
    checksum: /^(click|input)$/.test(type) ? checksumOf(target) : undefined,
    field: name,
    details: detailsOf(event),
    value: valueOfEvent(event, target),
    caret: /^(click|keydown|input|change|paste)/.test(type) ? caret() : undefined,
  });
}

function hear(event: Event): void {
  const { type, isTrusted } = event;
  const target = event.composedPath()[0] as EventTarget;
  const control = target instanceof HTMLLabelElement ? target.control : target;
  const field = isField(control) ? control : undefined;
  if (field && type === "focusin") lastFocused = field as HTMLInputElement;
  const isTimed = TIMED.test(type);
  if (isTimed && isTrusted && journal.isReplaying) return void event.stopImmediatePropagation();
  // An untrusted event that the widget did not cause comes from the user's own tools.
  const isCaused = isWidgetRunning() && !(isTimed && isTrusted);
  if (isCaused && !(isStarted && isTrusted && ECHOED.test(type))) return;
  if (
    field &&
    /key|input|change|paste|composition/.test(type) &&
    (event as KeyboardEvent).key !== "Enter" &&
    !journal.isReplaying &&
    isSecret(field)
  ) {
    input = event;
    return;
  }
  if (!matters(event) || (/focus|blur/.test(type) && !(target instanceof Element))) return;
  const step = journal.isReplaying ? findStep?.(type, pathTo(target)) : stepFor(event, target, field);
  if (isCaused) return;
  input = event;
  if (/click|submit|change|keydown/.test(type)) gesture = event;
  // A script may move the focus from a promise, where we cannot see that it did.
  if (step && !/focus|blur/.test(type)) beginStep(step);
}

export function watchInput(): void {
  patchMethod("EventTarget.prototype.addEventListener", (self, given, original) => {
    if (isUnloadListener(given[0])) return undefined;
    const target = self ?? realm;
    listened.set(target, (listened.get(target) ?? new Set()).add(given[0]));
    return original(...given);
  });
  for (const type of TYPES) addEventListener(type, isolated(hear), { capture: true, passive: true });
}
