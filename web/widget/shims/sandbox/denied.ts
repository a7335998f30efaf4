// What the sandbox denies and nothing can stand in for. The card says so, and the widget is not blamed.

import {
  DOMException,
  dispatchEvent,
  Event,
  EventTarget,
  navigator,
  Object,
  Promise,
  realm,
  WeakSet,
} from "../../builtins.ts";
import { sendWithinBudget } from "../../channel.ts";
import { patchGetter, patchMethod, patchValue } from "../../patch.ts";
import { REFUSED } from "../../patched.ts";
import { journal } from "../../replay/journal.ts";
import { listen } from "../../timing.ts";

const refusals = new WeakSet<object>();

export function tellDenied(feature: string): void {
  if (!journal.isHolding) sendWithinBudget({ type: "denied", feature });
}

function refuse(feature: (typeof REFUSED)[number]): void {
  patchMethod(feature, (): Promise<never> => {
    const refusal = new DOMException(`A widget cannot use ${feature}.`, "NotAllowedError");
    refusals.add(refusal);
    tellDenied(feature);
    return Promise.reject(refusal);
  });
}

/** Even reading the browser's own throws. This is a page that no worker ever comes to control. */
function idleWorkers(): object {
  const registration = { scope: "", update: async () => undefined, unregister: async () => false };
  return Object.assign(new EventTarget(), {
    controller: null,
    ready: new Promise(() => undefined),
    getRegistration: async () => undefined,
    getRegistrations: async () => [],
    async register(): Promise<object> {
      tellDenied("navigator.serviceWorker");
      return Object.assign(new EventTarget(), registration);
    },
  });
}

export function explainDenials(): void {
  patchValue("print", () => tellDenied("print"));
  patchValue("Element.prototype.requestPointerLock", async (): Promise<void> => {
    tellDenied("requestPointerLock");
    realm.setTimeout(() => dispatchEvent.call(realm.document, new Event("pointerlockerror")));
  });
  const workers = idleWorkers();
  if ("serviceWorker" in navigator) patchGetter("navigator.serviceWorker", () => workers);
  REFUSED.forEach(refuse);
}

/** A refusal that the widget does not catch is no error of its own. */
export function ignoreRefusals(): void {
  listen("unhandledrejection", (event) => {
    if (!refusals.has(event.reason)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
}
