// `localStorage` and `sessionStorage`, which a sandboxed frame is denied, kept in the widget's record.

import { WIDGET_STORAGE_UNITS } from "#generated/limits.ts";
import { DOMException, JSON, Map, Object, Proxy, String } from "../builtins.ts";
import { patchGetter } from "../patch.ts";

/** A key starts with its area's letter. */
export type Items = [key: string, value: string][];
const LOCAL = "l";
const SESSION = "s";
export const COOKIES = "c";

let items = new Map<string, string>();
let onChange: () => void;

export function storedItems(): Items {
  return [...items];
}

export function storage(area: string): Storage {
  const keys = (): string[] => [...items.keys()].filter((key) => key[0] === area).map((key) => key.slice(1));
  const get = (key: unknown): string | undefined => items.get(area + String(key));
  const methods = {
    getItem: (key: unknown): string | null => get(key) ?? null,
    key: (index: number): string | null => keys()[index] ?? null,
    setItem(key: unknown, value: unknown): void {
      if (get(key) === String(value)) return;
      const next = new Map(items).set(area + String(key), String(value));
      if (JSON.stringify([...next]).length - next.size > WIDGET_STORAGE_UNITS) {
        throw new DOMException("The widget's storage is full.", "QuotaExceededError");
      }
      items = next;
      onChange();
    },
    removeItem(key: unknown): void {
      if (items.delete(area + String(key))) onChange();
    },
    clear: (): void => keys().forEach(methods.removeItem),
  };
  return new Proxy(Object.create(methods), {
    get: (target, key) => (key === "length" ? keys().length : (target[key] ?? get(key))),
    set: (_, key, value) => methods.setItem(key, value) === undefined,
    deleteProperty: (_, key) => methods.removeItem(key) === undefined,
    has: (target, key) => key in target || get(key) !== undefined,
    ownKeys: keys,
    getOwnPropertyDescriptor: (_, key) =>
      get(key) === undefined ? undefined : { value: get(key), enumerable: true, configurable: true },
  });
}

export function provideStorage(given: Items, listener: () => void): void {
  [items, onChange] = [new Map(given), listener];
  const [local, session] = [storage(LOCAL), storage(SESSION)];
  patchGetter("localStorage", () => local);
  patchGetter("sessionStorage", () => session);
}
