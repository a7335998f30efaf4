// The error that a browser reports when an observer resizes what it observes. Nothing is wrong.

import { Proxy, Reflect, realm } from "../builtins.ts";
import { patchValue } from "../patch.ts";
import { later } from "../timing.ts";

/** An observer's callback has returned, in the task that is running. */
let hasObserved = false;

/** WebKit gives every error in a sandbox the same words, so there this one is known by when it comes. */
export function isResizeLoop({ message }: ErrorEvent): boolean {
  return message.startsWith("ResizeObserver loop") || (message === "Script error." && hasObserved);
}

function noting(callback: ResizeObserverCallback): ResizeObserverCallback {
  return (entries, observer) => {
    hasObserved = false;
    Reflect.apply(callback, observer, [entries, observer]);
    hasObserved = true;
    later(() => {
      hasObserved = false;
    });
  };
}

export function watchResizeObservers(): void {
  const construct: ProxyHandler<typeof ResizeObserver>["construct"] = (Observer, [callback], kind) =>
    Reflect.construct(Observer, [typeof callback === "function" ? noting(callback) : callback], kind);
  patchValue("ResizeObserver", new Proxy(realm.ResizeObserver, { construct }));
}
