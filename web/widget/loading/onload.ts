// Forgives `onload="init()"` on a library's tag, with `init` defined in a later script.
//
// The handler is held, and runs after loading unless the widget has called the function itself:
// `if (window.Chart) init()`. Nothing tells us when a function is declared, so we look whenever a
// library's global is read.

import {
  document,
  Error,
  HTMLScriptElement,
  Object,
  Proxy,
  ReferenceError,
  Reflect,
  realm,
  reportError,
  Set,
  TypeError,
} from "../builtins.ts";
import { isolated } from "../isolation.ts";
import { missingNameIn } from "../measure/kinds/dead-handler.ts";
import { defineGetter } from "../patch.ts";
import { waitingFrames } from "../replay/tasks.ts";
import { later, listen } from "../timing.ts";

type Callable = (...given: unknown[]) => unknown;

/** Handlers that wait, each with the global that it lacked and the function that it calls. */
let held: { name: string; callee: string; run(): void }[] = [];
/** Globals that are watched already, or are no library's. */
let known: Set<string>;
/** Each takes back one of our changes to the window. */
const undo: (() => void)[] = [];

function isOnStack(error: Error, name: string): boolean {
  // The runtime's own functions have short names too.
  const frames = `${error.stack}`.replace(/.*\binlay:\d.*/g, "");
  return frames.split(/[\s.@]/).includes(name);
}

/**
 * Models write their own call above the data that it reads. It then throws, and the data is never
 * made. So the script goes on, and the held handler is the second try, unless the throw came from an
 * animation loop, which tries again by itself. A fault that is real throws again either way.
 */
function callEarly(name: string, call: () => unknown): unknown {
  const handlers = held.filter((handler) => handler.name === name);
  held = held.filter((handler) => handler.name !== name);
  try {
    return call();
  } catch (error) {
    const lacksData = error instanceof TypeError || error instanceof ReferenceError;
    if (!lacksData || handlers.length === 0 || document.readyState !== "loading") throw error;
    if (!waitingFrames().some((frame) => frame.name && isOnStack(error, frame.name))) held.push(...handlers);
    return undefined;
  }
}

const watchFunctions = isolated(() => {
  // A `const`, or a call that came before we could watch, shows only on the stack.
  held = held.filter(({ callee }) => !isOnStack(new Error(), callee));
  for (const { name } of held) {
    const original: unknown = Reflect.get(realm, name);
    if (typeof original !== "function" || known.has(name)) continue;
    const watcher = new Proxy(original as Callable, {
      apply: (_, self, given) => callEarly(name, () => Reflect.apply(original, self, given)),
    });
    known.add(name);
    Reflect.set(realm, name, watcher);
    undo.push(() => Reflect.get(realm, name) === watcher && Reflect.set(realm, name, original));
  }
});

function watchLibraries(): void {
  for (const name of Object.keys(realm)) {
    const plain = Object.getOwnPropertyDescriptor(realm, name);
    const isAwaited = held.some((handler) => handler.name === name);
    if (known.has(name) || isAwaited || !plain?.configurable || !plain.writable) continue;
    known.add(name);
    const read = (): unknown => {
      watchFunctions();
      return plain.value;
    };
    defineGetter(realm, name, read);
    const isOurs = (): boolean => Object.getOwnPropertyDescriptor(realm, name)?.get === read;
    undo.push(() => isOurs() && Object.defineProperty(realm, name, plain));
  }
}

function holdIfEarly(event: Event): void {
  const script = event.target;
  if (!(script instanceof HTMLScriptElement)) return;
  const code = (script.getAttribute("onload") ?? "").replace(/^\s*window\./, "");
  const name = missingNameIn(code, script);
  // For `App.init()` it is `App` that is missing, and `init` that will be on the stack.
  const callee = /([^\s.]+?)\s*\(/.exec(code)?.[1];
  const handler = name && script.onload;
  if (name && callee && handler) {
    script.onload = null;
    held.push({ name, callee, run: () => handler.call(script, event) });
  }
  if (held.length > 0) watchLibraries();
}

function release(): void {
  for (const step of [...undo, ...held.splice(0).map(({ run }) => run)]) {
    try {
      step();
    } catch (error) {
      reportError(error);
    }
  }
}

export function holdEarlyOnload(): void {
  known = new Set(Object.keys(realm));
  // An element's `load` does not reach the window.
  const intercept = isolated(holdIfEarly);
  document.addEventListener("load", intercept, true);
  // The widget may make its own call from a `DOMContentLoaded` or `load` listener.
  listen("load", () =>
    later(() => {
      document.removeEventListener("load", intercept, true);
      release();
    }),
  );
}
