// Where cards keep their records. `crates/client/src/glue.rs` declares the same methods.

/** No method throws: a store that is blocked reads as empty, and a write that fails is dropped. */
export interface CardStorage {
  get(key: string): string | undefined;
  set(key: string, text: string): void;
  remove(key: string): void;
  keys(): string[];
}

/** Even naming `localStorage` throws where the browser blocks it. */
function attempt<T>(action: (storage: Storage) => T): T | undefined {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

export const browserStorage: CardStorage = {
  get: (key) => attempt((storage) => storage.getItem(key)) ?? undefined,
  set: (key, text) => attempt((storage) => storage.setItem(key, text)),
  remove: (key) => attempt((storage) => storage.removeItem(key)),
  keys: () => attempt(Object.keys) ?? [],
};

export function hasBrowserStorage(): boolean {
  return attempt(Boolean) ?? false;
}

/** The store that `defineElement` was given. Lazy bundles share no variable with the element, so its class holds it. */
export function cardStorage(): CardStorage {
  return (customElements.get("inlay-widget") as CustomElementConstructor & { store: CardStorage }).store;
}
