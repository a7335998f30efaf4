// `caches`, which throws in a sandboxed frame. This one is in memory: a browser may empty any cache.

import { Map, Object, Promise, realm, String } from "../../builtins.ts";
import { patchGetter } from "../../patch.ts";

type Key = RequestInfo | URL;

function newCache() {
  const responses = new Map<string, Response>();
  const urlOf = (key: Key): string => String((key as Request).url ?? key);
  const put = async (key: Key, response: Response): Promise<void> => void responses.set(urlOf(key), response);
  const add = async (key: Key): Promise<void> => put(key, await realm.fetch(key));
  return {
    put,
    add,
    addAll: async (keys: Key[]) => void (await Promise.all(keys.map(add))),
    match: async (key: Key) => responses.get(urlOf(key))?.clone(),
    delete: async (key: Key) => responses.delete(urlOf(key)),
    // A real `Request` cannot be made from a relative address here.
    keys: async () => [...responses.keys()].map((url) => Object.freeze({ url, method: "GET" })),
  };
}

export function provideCaches(): void {
  const named = new Map<string, ReturnType<typeof newCache>>();
  const caches = {
    open: async (name: string) => named.get(name) ?? named.set(name, newCache()).get(name),
    has: async (name: string) => named.has(name),
    delete: async (name: string) => named.delete(name),
    keys: async () => [...named.keys()],
    match: async (key: Key) =>
      (await Promise.all([...named.values()].map((cache) => cache.match(key)))).find((found) => found),
  };
  if ("caches" in realm) patchGetter("caches", () => caches);
}
