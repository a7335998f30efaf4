// Reports real gestures, and keeps a widget from taking the focus or the wheel before one.

import {
  document,
  Event,
  Function,
  type HTMLElement,
  KeyboardEvent,
  native,
  Object,
  realm,
} from "../builtins.ts";
import { send } from "../channel.ts";
import { patchMethod } from "../patch.ts";
import { listen } from "../timing.ts";

const TAKE_FOCUS = [
  "focus",
  "HTMLElement.prototype.focus",
  "SVGElement.prototype.focus",
  "HTMLInputElement.prototype.select",
  "HTMLTextAreaElement.prototype.select",
] as const;

let engaged = false;

/** Threat: a widget redefines the getter, so that Tab reads as a letter. */
function reader<K extends "key" | "repeat">(name: K): (event: KeyboardEvent) => KeyboardEvent[K] {
  const get = Object.getOwnPropertyDescriptor(KeyboardEvent.prototype, name)?.get;
  return Function.prototype.call.bind(get as () => unknown);
}

const keyOf = reader("key");
const isHeld = reader("repeat");

/** Keys that pass through a widget, back out of it, or only change what another key means. */
const IDLE_KEYS: Record<string, true> = Object.create(null);
const MODIFIERS = "Shift Control Alt AltGraph Meta OS Super Hyper Fn FnLock CapsLock NumLock ScrollLock";
for (const key of `Tab Escape ${MODIFIERS}`.split(" ")) IDLE_KEYS[key] = true;

export function isEngaged(): boolean {
  return engaged;
}

export function watchEngagement(): void {
  listen("pointerdown", (event) => {
    if (!event.isTrusted) return;
    engaged = true;
    send({ type: "engaged", gesture: "pointer" });
  });
  // A pointer event has no count, and cancelling it withholds `mousedown`.
  for (const type of ["mousedown", "click"] as const) {
    listen(type, (event) => event.isTrusted && event.detail > 1 && send({ type: "repeated" }));
  }
  listen("keydown", (event) => {
    if (!event.isTrusted || isHeld(event)) return;
    engaged = true;
    const key = keyOf(event);
    // The browser counts these keys as activation, so they must also cancel an unspent gesture.
    send({ type: "engaged", gesture: IDLE_KEYS[key] ? null : "key" });
    // Safari ends a composition before its key, and leaves only the code.
    const isComposing = event.isComposing || event.keyCode === 229;
    if (key === "Escape" && !isComposing && !document.querySelector(":modal")) send({ type: "escape" });
  });
  // These two share a target with every element's focus events, hence the comparison.
  listen("focus", (event) => {
    if (event.isTrusted && event.eventPhase === Event.AT_TARGET && !engaged) send({ type: "focused" });
  });
  listen("blur", (event) => {
    if (event.target === realm) engaged = false;
  });
}

export function deferToUser(): void {
  for (const member of TAKE_FOCUS)
    patchMethod(member, (_, args, original) => (engaged ? original(...args) : undefined));
  // It would scroll the chat too. A widget's own list can still follow its last line.
  patchMethod("Element.prototype.scrollIntoView", (element, args, original) => {
    const { parentElement, offsetTop } = native(element as HTMLElement);
    if (engaged) original(...args);
    else if (parentElement) native(parentElement).scrollTop = offsetTop;
  });
  // Opening a dialog focuses it, unless it is inert.
  for (const name of ["show", "showModal"] as const) {
    patchMethod(`HTMLDialogElement.prototype.${name}`, (dialog, _, original) => {
      dialog.inert = !engaged;
      original();
      dialog.inert = false;
    });
  }
  listen("wheel", (event) => engaged || !event.isTrusted || event.stopImmediatePropagation(), {
    passive: true,
  });
}
