// The browser's store of records: IndexedDB.

import { createStore, del, get, promisifyRequest, set } from "idb-keyval";
import {
  ENTRIES_KEY_PREFIX,
  RECORD_KEY_PREFIX,
  SHARING_KEY_PREFIX,
  STILL_KEY_PREFIX,
  UNWRITTEN_KEY_PREFIX,
} from "#generated/limits.ts";
import type { InlayWidget, WidgetStorage } from "./types.ts";

/** The switch comes before the record, so that a copy never has the work without it. */
const KEY_PREFIXES = [SHARING_KEY_PREFIX, ENTRIES_KEY_PREFIX, RECORD_KEY_PREFIX, STILL_KEY_PREFIX];
/**
 * IndexedDB drops a write that is under way when its tab is killed, and `localStorage` does not. So
 * that has the last record to be written, after its key and a line break.
 */
const LAST_WRITE_KEY = "inlay:last-write";
const LAST_WRITE_UNITS = 256 * 1024;

const database = createStore("inlay", "records");
let recovery: Promise<void> | undefined;

/** Even naming `localStorage` throws where the browser blocks it. */
function locally<T>(action: (storage: Storage) => T): T | undefined {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

function lastWrite(): { key?: string; text?: string } {
  const both = locally((storage) => storage.getItem(LAST_WRITE_KEY)) ?? "";
  // A key may have a line break, but JSON has none.
  const end = both.lastIndexOf("\n");
  return end < 0 ? {} : { key: both.slice(0, end), text: both.slice(end + 1) };
}

/** Finishes the last page's last write. Requests run in order, so this page's own need not wait for it. */
function recover(): void {
  const { key, text } = recovery ? {} : lastWrite();
  recovery ??= key ? set(key, text, database).catch(() => undefined) : Promise.resolve();
}

function noteLastWrite(key: string, text: string | undefined): void {
  locally((storage) => {
    if (lastWrite().key === key) storage.removeItem(LAST_WRITE_KEY);
    if (key.startsWith(RECORD_KEY_PREFIX) && text && text.length <= LAST_WRITE_UNITS)
      storage.setItem(LAST_WRITE_KEY, `${key}\n${text}`);
  });
}

function removeStarting(start: string): Promise<void> {
  return database("readwrite", (store) => {
    store.delete(IDBKeyRange.bound(start, `${start}\uffff`));
    return promisifyRequest(store.transaction);
  });
}

const indexed: WidgetStorage = {
  async get(key) {
    recover();
    const last = key.startsWith(RECORD_KEY_PREFIX) ? lastWrite() : {};
    return last.key === key ? last.text : get(key, database);
  },
  async set(key, text) {
    recover();
    noteLastWrite(key, text);
    await set(key, text, database).catch(async (error) => {
      if (key.startsWith(STILL_KEY_PREFIX)) throw error;
      // Work comes before any widget's still copy.
      await removeStarting(STILL_KEY_PREFIX);
      await set(key, text, database);
    });
  },
  async remove(key) {
    recover();
    noteLastWrite(key, undefined);
    await del(key, database);
  },
};

/** Versions 1 and 2 were kept in `localStorage`, under the same keys. Each moves when it is next written. */
function withReleased(store: WidgetStorage): WidgetStorage {
  return {
    get: async (key) => (await store.get(key)) ?? locally((storage) => storage.getItem(key)) ?? undefined,
    async set(key, text) {
      await store.set(key, text);
      locally((storage) => storage.removeItem(key));
    },
    async remove(key) {
      await store.remove(key);
      locally((storage) => storage.removeItem(key));
    },
  };
}

export const browserStorage: WidgetStorage = withReleased(indexed);

export function storageOf({ storage }: InlayWidget): WidgetStorage {
  return storage ? withReleased(storage) : browserStorage;
}

export function recordKeys(widgetId: string): string[] {
  return KEY_PREFIXES.map((prefix) => prefix + widgetId);
}

/** Removes all that the browser has of the widgets whose ids start so. */
export async function removeRecords(idStart: string): Promise<void> {
  const starts = [...recordKeys(idStart), UNWRITTEN_KEY_PREFIX + idStart];
  const isChosen = (key = ""): boolean => starts.some((start) => key.startsWith(start));
  const removeLocal = (storage: Storage): void => {
    if (isChosen(lastWrite().key)) storage.removeItem(LAST_WRITE_KEY);
    for (const key of Object.keys(storage).filter(isChosen)) storage.removeItem(key);
  };
  locally(removeLocal);
  // A card reads before it writes, so a write that was on its way has begun by the end of this.
  await get(LAST_WRITE_KEY, database);
  locally(removeLocal);
  await Promise.all(starts.map(removeStarting));
}
