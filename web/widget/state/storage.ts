// `localStorage` and `sessionStorage`, which a sandboxed frame is denied, kept in the widget's record.

import { WIDGET_STATE_UNITS } from "#generated/limits.ts";
import { DOMException, JSON, Map, Object, Proxy, realm, String } from "../builtins.ts";
import { define } from "../patch.ts";
import { type Area, areas, saveStorage } from "./record.ts";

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
      saveStorage();
    },
    removeItem(key: unknown): void {
      items().delete(String(key));
      saveStorage();
    },
    clear(): void {
      items().clear();
      saveStorage();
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
  define(realm, "localStorage", () => local);
  define(realm, "sessionStorage", () => session);
  // Reading a cookie would otherwise throw, and stop the script.
  Object.defineProperty(realm.document, "cookie", { get: () => "", set: () => undefined });
}
