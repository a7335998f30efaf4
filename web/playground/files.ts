// Keeps a playground chat's files in IndexedDB, since `localStorage` has room only for its messages.

import { createStore, delMany, get, keys, set } from "idb-keyval";
import { sourcesIn, withoutTexts } from "../hosts/chat/message-data.ts";

export { withoutTexts };

const store = createStore("inlay-playground", "files");
/** What this page has had, for when the store refuses. */
const held = new Map<string, Blob | string>();

function keyOf(chat: string, ...names: string[]): string {
  return [chat, ...names].join("\n");
}

async function read(key: string): Promise<Blob | string | undefined> {
  return held.get(key) ?? get(key, store).catch(() => undefined);
}

/** Gives whether a reload will find it. */
async function keep(key: string, content: Blob | string): Promise<boolean> {
  held.set(key, content);
  try {
    await set(key, content, store);
    return true;
  } catch {
    return false;
  }
}

/** It is copied, since a `File` can no longer be read once it has changed on disk. */
export async function keepFile(chat: string, file: File): Promise<boolean> {
  return keep(keyOf(chat, "file", file.name), new Blob([await file.arrayBuffer()]));
}

export async function readFile(chat: string, name: string): Promise<Blob | string> {
  const file = await read(keyOf(chat, "file", name));
  if (!file) throw new Error("the browser has not kept it. Ask the user to attach it again");
  return file;
}

/** The texts that `withoutTexts` takes out. */
export async function keepTexts(chat: string, messages: object[]): Promise<boolean> {
  const writes = sourcesIn(messages).map(
    ({ id, text }) => !id || text === undefined || held.has(keyOf(chat, id)) || keep(keyOf(chat, id), text),
  );
  return (await Promise.all(writes)).every(Boolean);
}

/** Puts them back, each in the first source that has its id. */
export async function restoreTexts(chat: string, messages: object[]): Promise<object[]> {
  const restored = new Set<string>();
  for (const source of sourcesIn(messages)) {
    if (!source.id || restored.has(source.id)) continue;
    restored.add(source.id);
    source.text = (await read(keyOf(chat, source.id))) as string | undefined;
  }
  return messages;
}

export async function forgetFiles(chat: string): Promise<void> {
  const isOfChat = (key: unknown): boolean => `${key}`.startsWith(keyOf(chat, ""));
  for (const key of [...held.keys()].filter(isOfChat)) held.delete(key);
  await delMany((await keys(store)).filter(isOfChat), store);
}
