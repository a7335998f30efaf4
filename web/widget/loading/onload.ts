// Forgives `onload="init()"` on a library's tag, with `init` defined in a later script.
//
// The handler fires as in any page. If its function is not defined yet, the handler is held, and
// runs after parsing unless the widget has called the function itself: `if (window.Chart) init()`.
// Nothing tells us when a function is declared, so we look whenever a library's global is read.

import {
  document,
  Error,
  HTMLScriptElement,
  Map,
  Object,
  Proxy,
  Reflect,
  realm,
  reportError,
  Set,
  String,
  WeakSet,
} from "../builtins.ts";
import { isolated } from "../isolation.ts";
import { define } from "../patch.ts";
import { later, listen } from "../timing.ts";

type Callable = (...given: unknown[]) => unknown;

/** How the engines say that there is no `init` or `window.init`. */
const MISSING = /[^\s.]+(?= is not (defined|a function))|(?<=find variable: )\S+/;

function isOnStack(error: unknown, name: string): boolean {
  // The runtime's own functions have short names too.
  const frames = String((error as Error | undefined)?.stack).replace(/.*\binlay:\d.*/g, "");
  return frames.split(/[\s.@]/).includes(name);
}

/**
 * Makes the widget's own early call, and says whether it did its work.
 *
 * Models write it above the data that it reads. It then throws, and the data is never made. So the
 * script goes on, and the held handler is the second try, unless the throw came from an animation
 * loop, which tries again by itself. A fault that is real throws again either way.
 */
function callEarly(call: () => void): boolean {
  const request = realm.requestAnimationFrame;
  let loop = "";
  realm.requestAnimationFrame = (callback): number => {
    loop = callback.name;
    return request(callback);
  };
  try {
    call();
    return true;
  } catch (error) {
    if (!/undefined|initializ/.test(String(error))) throw error;
    return loop !== "" && isOnStack(error, loop);
  } finally {
    realm.requestAnimationFrame = request;
  }
}

export function holdEarlyOnload(): void {
  const known = new Set(Object.keys(realm));
  /** The handlers that wait for each function. A function that has run has none. */
  const held = new Map<string, (() => void)[]>();
  /** For `App.init()` it is `App` that is missing, and `init` that will be on the stack. */
  const callees = new Map<string, string>();
  const watched = new WeakSet<Callable>();
  /** Each takes back one of our changes to the window. */
  const undo: (() => void)[] = [];
  let isOver = false;

  function watchCalls(name: string): void {
    const original = Reflect.get(realm, name);
    if (typeof original !== "function" || watched.has(original)) return;
    const watcher = new Proxy(original as Callable, {
      apply(_, self, given): unknown {
        const handlers = held.get(name);
        held.delete(name);
        let result: unknown;
        const call = (): void => {
          result = Reflect.apply(original, self, given);
        };
        if (!handlers || document.readyState !== "loading") call();
        else if (!callEarly(call)) held.set(name, handlers);
        return result;
      },
    });
    watched.add(watcher);
    Reflect.set(realm, name, watcher);
    undo.push(() => Reflect.get(realm, name) === watcher && Reflect.set(realm, name, original));
  }

  const look = isolated(() => {
    for (const name of held.keys()) {
      // A `const`, or a call that came before we could watch, shows only on the stack.
      if (isOnStack(new Error(), callees.get(name) ?? name)) held.delete(name);
      else watchCalls(name);
    }
  });

  function watchLibraries(): void {
    for (const name of Object.keys(realm)) {
      const plain = Object.getOwnPropertyDescriptor(realm, name);
      if (known.has(name) || !plain?.configurable || !plain.writable) continue;
      known.add(name);
      const read = (): unknown => {
        look();
        return plain.value;
      };
      define(realm, name, read);
      const isOurs = (): boolean => Object.getOwnPropertyDescriptor(realm, name)?.get === read;
      undo.push(() => isOurs() && Object.defineProperty(realm, name, plain));
    }
  }

  function fire(script: HTMLScriptElement, handler: Callable, event: Event): void {
    try {
      handler.call(script, event);
    } catch (error) {
      const name = MISSING.exec(String(error))?.[0];
      // A name that the handler does not mention is missing from a function that did run.
      if (isOver || !name || !String(handler).includes(name)) return void reportError(error);
      held.set(name, [...(held.get(name) ?? []), () => fire(script, handler, event)]);
      const method = /^(?:\.([\w$]+))+/.exec(String(handler).split(name).at(-1) ?? "")?.[1];
      if (method) callees.set(name, method);
      known.add(name);
      watchLibraries();
    }
  }

  // An element's `load` does not reach the window.
  const intercept = isolated(({ target: script }: Event) => {
    if (isOver || !(script instanceof HTMLScriptElement)) return;
    if (held.size > 0) watchLibraries();
    const handler = script.hasAttribute("onload") && (script.onload as Callable | null);
    if (handler) script.onload = (event): void => fire(script, handler, event);
  });
  document.addEventListener("load", intercept, true);

  // The widget may make its own call from a `DOMContentLoaded` or `load` listener.
  listen("load", () =>
    later(() => {
      const handlers = [...held.values()].flat();
      isOver = true;
      held.clear();
      for (const step of [...undo, ...handlers]) step();
    }),
  );
}
