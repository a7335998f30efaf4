// What a widget keeps across a remount: its controls' values and its storage.

import { WIDGET_STATE_UNITS } from "#generated/limits.ts";
import { send } from "./channel.ts";
import { type ControlValues, readControls, watchPasswords, writeControls } from "./controls.ts";
import { define } from "./patch.ts";
import { later, listen, now, onMutation, throttled } from "./timing.ts";

type Area = "local" | "session";

/** A widget may build its controls a little after loading. */
const RESTORE_WINDOW_MS = 2000;

const areas: Record<Area, Map<string, string>> = { local: new Map(), session: new Map() };
let controls: ControlValues = new Map();
/** Saved values whose controls have not appeared yet. */
let unrestored: ControlValues = new Map();
let restoreUntil = 0;
let restoring = false;
let lastSaved = "";

export function isRestoring(): boolean {
  return restoring;
}

function serialise(values: ControlValues): string {
  return JSON.stringify({ controls: [...values], local: [...areas.local], session: [...areas.session] });
}

export function loadState(json: string): void {
  try {
    const saved = JSON.parse(json || serialise(controls));
    [controls, areas.local, areas.session] = [
      new Map(saved.controls),
      new Map(saved.local),
      new Map(saved.session),
    ];
  } catch {
    // Corrupt state only loses the convenience.
  }
  unrestored = new Map(controls);
}

const saveNow = throttled(() => {
  let json = serialise(controls);
  // Long text goes first, so that one pasted essay does not cost every other value.
  for (let longest = WIDGET_STATE_UNITS; json.length > WIDGET_STATE_UNITS && longest > 0; longest >>= 2) {
    json = serialise(new Map([...controls].filter(([, value]) => String(value).length < longest)));
  }
  if (json !== lastSaved && json.length <= WIDGET_STATE_UNITS) send({ type: "save", state: json });
  lastSaved = json;
}, 30);

let isSaveDue = false;

function save(): void {
  if (isSaveDue) return;
  isSaveDue = true;
  later(() => {
    isSaveDue = false;
    if (restoreUntil > 0 || document.readyState === "loading") saveNow();
  });
}

export function watchControls(): void {
  watchPasswords();
  // A click counts too: a preset button sets values without an `input` event.
  for (const type of ["input", "change", "click"] as const) {
    listen(type, () => {
      if (restoring) return;
      later(() => {
        controls = new Map([...unrestored, ...readControls()]);
        if (controls.size > 0 || lastSaved) saveNow();
      });
    });
  }
}

function restore(): void {
  if (unrestored.size === 0 || now() > restoreUntil) return;
  restoring = true;
  writeControls(unrestored);
  restoring = false;
}

export function restoreControls(): void {
  restoreUntil = now() + RESTORE_WINDOW_MS;
  restore();
  if (areas.local.size + areas.session.size > 0) save();
}

function storage(area: Area): Storage {
  const items = (): Map<string, string> => areas[area];
  const size = (entries: Iterable<[string, string]>): number => JSON.stringify([...entries]).length;
  const methods = {
    getItem: (key: unknown): string | null => items().get(String(key)) ?? null,
    key: (index: number): string | null => [...items().keys()][index] ?? null,
    setItem(key: unknown, value: unknown): void {
      const next = new Map(items()).set(String(key), String(value));
      // A quarter of the whole is kept for the controls.
      if (size(next) + size(areas[area === "local" ? "session" : "local"]) > WIDGET_STATE_UNITS * 0.75) {
        throw new DOMException("The widget's storage is full.", "QuotaExceededError");
      }
      areas[area] = next;
      save();
    },
    removeItem(key: unknown): void {
      items().delete(String(key));
      save();
    },
    clear(): void {
      items().clear();
      save();
    },
  };
  return new Proxy(Object.create(methods), {
    get: (target, key) => (key === "length" ? items().size : (target[key] ?? items().get(key as string))),
    set: (_, key, value) => methods.setItem(key, value) === undefined,
    deleteProperty: (_, key) => methods.removeItem(key) === undefined,
    has: (target, key) => key in target || items().has(key as string),
    ownKeys: () => [...items().keys()],
    getOwnPropertyDescriptor: (_, key) =>
      items().has(key as string)
        ? { value: items().get(key as string), enumerable: true, configurable: true }
        : undefined,
  });
}

export function provideStorage(): void {
  const [local, session] = [storage("local"), storage("session")];
  define(window, "localStorage", () => local);
  define(window, "sessionStorage", () => session);
  // Reading a cookie would otherwise throw, and stop the script.
  Object.defineProperty(document, "cookie", { get: () => "", set: () => undefined });
  onMutation(restore);
}
