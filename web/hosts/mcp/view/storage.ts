// Where a view's card keeps the user's work: with the host if it offers that, or else in the view's own storage.

import type { McpUiInitializeResult } from "@modelcontextprotocol/ext-apps";
import { ENTRIES_KEY_PREFIX, SAVED_KEY_PREFIX } from "#generated/limits.ts";
import { request } from "./bridge.ts";
import { say, unsay } from "./words.ts";

const STATE_KEY = "inlay/storage";

/** The keys of this view's own widget. */
let ownKeys: string[] = [];
let offer: McpUiInitializeResult["hostCapabilities"]["viewState"];
let [hasWork, isLost] = [false, false];
let [saving, saved] = [Promise.resolve(), ""];

/** An opaque origin has none. */
function browserStorage(): Storage | undefined {
  try {
    return localStorage ?? undefined;
  } catch {
    return undefined;
  }
}

function tell(): void {
  if (hasWork && isLost) say("unkept");
  else unsay("unkept");
}

async function save(): Promise<void> {
  const state = { [STATE_KEY]: Object.fromEntries(ownKeys.map((key) => [key, localStorage.getItem(key)])) };
  const json = JSON.stringify(state);
  if (json === saved) return;
  const fits = offer && !offer.readOnly && new Blob([json]).size <= offer.maxBytes;
  isLost = !(fits && (await request("ui/set-view-state", { state }).catch(() => undefined)));
  saved = isLost ? "" : json;
  tell();
}

/** What the card uses of `Storage`. As there, each item is also a property. */
function storageOver(items: Record<string, string>, own: Storage | undefined): Storage {
  const write = (key: string, value?: string): void => {
    if (value === undefined) delete items[key];
    else items[key] = value;
    if (ownKeys.includes(key)) saving = saving.then(save);
    // The names of widgets that hung must outlive a frozen page, and are nobody's work.
    else if (!isWork(key)) value === undefined ? own?.removeItem(key) : own?.setItem(key, value);
  };
  return Object.setPrototypeOf(items, {
    getItem: (key: string): string | null => items[key] ?? (isWork(key) ? null : (own?.getItem(key) ?? null)),
    setItem: write,
    removeItem: (key: string): void => write(key),
    key: (index: number): string | null => Object.keys(items)[index] ?? null,
    get length(): number {
      return Object.keys(items).length;
    },
  });
}

function isWork(key: string): boolean {
  return key.startsWith(SAVED_KEY_PREFIX) || key.startsWith(ENTRIES_KEY_PREFIX);
}

export function provideStorage({ hostCapabilities, hostContext }: McpUiInitializeResult): void {
  const own = browserStorage();
  offer = hostCapabilities?.viewState;
  if (own && !offer) return;
  const items = Object.entries(hostContext?.viewState?.[STATE_KEY] ?? {}).filter(
    ([, text]) => typeof text === "string",
  );
  Object.defineProperty(window, "localStorage", { value: storageOver(Object.fromEntries(items), own) });
}

export function widgetId(resultSeq: number): string {
  return `mcp:${resultSeq}`;
}

export function keepWorkOf(resultSeq: number): void {
  ownKeys = [SAVED_KEY_PREFIX, ENTRIES_KEY_PREFIX].map((prefix) => prefix + widgetId(resultSeq));
}

export function noteWork(): void {
  hasWork = true;
  tell();
}

/** The view is about to go. */
export function saveLast(): Promise<void> {
  dispatchEvent(new Event("pagehide"));
  return new Promise((resolve) => setTimeout(() => resolve(saving)));
}
