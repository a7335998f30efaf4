// The Fullscreen API, in terms of the card's own fullscreen.
//
// What the widget sees follows only from steps of its journal, so a replay sees the same.

import { dispatchEvent, document, Event, getComputedStyle, native, Promise, realm } from "../../builtins.ts";
import { send, sendWithinBudget } from "../../channel.ts";
import { OUR_ANIMATION } from "../../elements.ts";
import { patchGetter, patchValue } from "../../patch.ts";
import { journal } from "../../replay/journal.ts";
import { lastGesture } from "../../replay/recorder.ts";
import { later, listen } from "../../timing.ts";
import { onView, view } from "../../view.ts";

/** The card says nothing to a request that it refuses. */
const ANSWER_MS = 2000;
/** The journal records this event whether or not the widget listens. */
const LEFT = "cancel";
const FILLING = {
  position: "fixed",
  inset: "0",
  width: "100%",
  height: "100%",
  maxWidth: "none",
  maxHeight: "none",
  margin: "0",
  boxSizing: "border-box",
  zIndex: 2 ** 31 - 1,
};

let element: Element | null = null;
let filling: Animation | undefined;
let isAwaited = false;
/** The card has been asked to leave fullscreen, so `view` is about to change. */
let isLeaving = false;
let requests = 0;

/** A finished animation restyles an element and leaves its markup as the model wrote it. */
function fillFrame(): void {
  filling?.cancel();
  if (!element || !view.fullscreen || element === document.documentElement) return;
  const own = getComputedStyle(element).backgroundColor;
  const backgroundColor = own === "rgba(0, 0, 0, 0)" ? "var(--color-background-primary)" : own;
  const style = { ...FILLING, backgroundColor };
  filling = native(element).animate([style, style], { id: OUR_ANIMATION, fill: "forwards" });
}

function change(next: Element | null): Promise<void> {
  return new Promise((resolve) => {
    realm.setTimeout(() => {
      const [target, isNew] = [next ?? element, next !== element];
      element = next;
      fillFrame();
      resolve();
      const heard = target && native(target).isConnected ? target : realm.document;
      if (isNew) dispatchEvent.call(heard, new Event("fullscreenchange", { bubbles: true, composed: true }));
    });
  });
}

/** The user left fullscreen by the card, or the card never entered it. */
function followCard(): void {
  isLeaving &&= view.fullscreen;
  isAwaited &&= !view.fullscreen || isLeaving;
  fillFrame();
  if (element && !view.fullscreen && !isAwaited && !journal.isReplaying)
    dispatchEvent.call(document.documentElement, new Event(LEFT));
}

async function request(this: Element): Promise<void> {
  if (!journal.isHolding && (!view.fullscreen || isLeaving)) {
    isAwaited = true;
    sendWithinBudget({ type: "fullscreen", gesture: null });
    const number = ++requests;
    later(() => {
      if (number !== requests) return;
      isAwaited = isLeaving = false;
      followCard();
    }, ANSWER_MS);
  }
  if (lastGesture()) await change(this);
}

function exit(): Promise<void> {
  if (element && !journal.isHolding) {
    send({ type: "escape" });
    isLeaving = view.fullscreen;
  }
  return change(null);
}

export function provideFullscreen(): void {
  for (const name of ["requestFullscreen", "webkitRequestFullscreen", "webkitRequestFullScreen"] as const)
    patchValue(`Element.prototype.${name}`, request);
  for (const name of ["exitFullscreen", "webkitExitFullscreen"] as const)
    patchValue(`Document.prototype.${name}`, exit);
  for (const name of ["fullscreen", "webkitFullscreen"] as const) {
    patchGetter(`document.${name}Element`, () => element);
    patchGetter(`document.${name}Enabled`, () => true);
  }
  onView(followCard);
  listen(LEFT, ({ target }) => target === document.documentElement && change(null));
}
