// Where a view's card keeps the user's work: with the host if it offers that, or else in the view's own storage.

import type { McpUiInitializeResult } from "@modelcontextprotocol/ext-apps";
import { ENTRIES_KEY_PREFIX, SAVED_KEY_PREFIX } from "#generated/limits.ts";
import { browserStorage, type CardStorage, hasBrowserStorage } from "../../../element/storage.ts";
import { request } from "./bridge.ts";
import { say, unsay } from "./words.ts";

const STATE_KEY = "inlay/storage";

/** What the card has stored, where the browser does not keep it. */
const items = new Map<string, string>();
/** The keys of this view's own widget. */
let ownKeys: string[] = [];
let offer: McpUiInitializeResult["hostCapabilities"]["viewState"];
let [hasWork, isLost] = [false, false];
let [saving, saved] = [Promise.resolve(), ""];

function updateWarning(): void {
  if (hasWork && isLost) say("unkept");
  else unsay("unkept");
}

async function save(): Promise<void> {
  const state = { [STATE_KEY]: Object.fromEntries(ownKeys.map((key) => [key, items.get(key) ?? null])) };
  const json = JSON.stringify(state);
  if (json === saved) return;
  const fits = offer && !offer.readOnly && new Blob([json]).size <= offer.maxBytes;
  isLost = !(fits && (await request("ui/set-view-state", { state }).catch(() => undefined)));
  saved = isLost ? "" : json;
  updateWarning();
}

function isWork(key: string): boolean {
  return key.startsWith(SAVED_KEY_PREFIX) || key.startsWith(ENTRIES_KEY_PREFIX);
}

function saveIfOwn(key: string): void {
  if (ownKeys.includes(key)) saving = saving.then(save);
}

/** The names of widgets that hung must outlive a frozen page and are nobody's work, so the browser has them too. */
const viewStateStorage: CardStorage = {
  get: (key) => items.get(key) ?? (isWork(key) ? undefined : browserStorage.get(key)),
  set(key, text): void {
    items.set(key, text);
    if (isWork(key)) saveIfOwn(key);
    else browserStorage.set(key, text);
  },
  remove(key): void {
    items.delete(key);
    if (isWork(key)) saveIfOwn(key);
    else browserStorage.remove(key);
  },
  keys: () => [...items.keys()],
};

export function storageFor({ hostCapabilities, hostContext }: McpUiInitializeResult): CardStorage {
  offer = hostCapabilities?.viewState;
  if (!offer && hasBrowserStorage()) return browserStorage;
  for (const [key, text] of Object.entries(hostContext?.viewState?.[STATE_KEY] ?? {}))
    if (typeof text === "string") items.set(key, text);
  return viewStateStorage;
}

export function widgetId(resultSeq: number): string {
  return `mcp:${resultSeq}`;
}

export function keepWorkOf(resultSeq: number): void {
  ownKeys = [SAVED_KEY_PREFIX, ENTRIES_KEY_PREFIX].map((prefix) => prefix + widgetId(resultSeq));
}

export function noteWork(): void {
  hasWork = true;
  updateWarning();
}

/** The view is about to go. */
export function saveLast(): Promise<void> {
  dispatchEvent(new Event("pagehide"));
  return new Promise((resolve) => setTimeout(() => resolve(saving)));
}
