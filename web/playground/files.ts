// Keeps a playground chat's files in IndexedDB, since `localStorage` has room only for its messages.

import { createStore, delMany, get, keys, set } from "idb-keyval";
import { sourcesIn, withoutTexts } from "../hosts/chat/message-data.ts";

/** The longest text that `localStorage` is trusted to have room for, beside the messages. */
const SHORT_TEXT = 500_000;

const store = createStore("inlay-playground", "files");
/** What this page has had, for when the store refuses. */
const held = new Map<string, Blob | string>();
/** The keys that a reload will find in the store. */
const kept = new Set<string>();
let writing: Promise<unknown> | undefined;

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
    kept.add(key);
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

/** A reload abandons a write to IndexedDB, so a short text stays until the store has it. */
export function storedForm(chat: string, messages: object[]): object[] {
  return withoutTexts(
    messages,
    ({ id, text = "" }) => text.length <= SHORT_TEXT && !kept.has(keyOf(chat, `${id}`)),
  );
}

/** A long text has no other place, so its turn goes on only once the store has it. */
export async function onceKept<T>(reply: Promise<T>): Promise<T> {
  return (await Promise.all([reply, writing]))[0];
}

/** The texts that `storedForm` takes out. */
export async function keepTexts(chat: string, messages: object[]): Promise<boolean> {
  const writes = sourcesIn(messages).map(
    ({ id, text }) => !id || text === undefined || held.has(keyOf(chat, id)) || keep(keyOf(chat, id), text),
  );
  writing = Promise.all([writing, ...writes]).then(() => undefined);
  return (await Promise.all(writes)).every(Boolean);
}

/** Puts them back, each in the first source that has its id. */
export async function restoreTexts(chat: string, messages: object[]): Promise<object[]> {
  const restored = new Set<string>();
  for (const source of sourcesIn(messages)) {
    if (!source.id || restored.has(source.id)) continue;
    restored.add(source.id);
    source.text ??= (await read(keyOf(chat, source.id))) as string | undefined;
  }
  return messages;
}

export async function forgetFiles(chat: string): Promise<void> {
  const isOfChat = (key: unknown): boolean => `${key}`.startsWith(keyOf(chat, ""));
  for (const key of [...held.keys()].filter(isOfChat)) {
    held.delete(key);
    kept.delete(key);
  }
  await delMany((await keys(store)).filter(isOfChat), store);
}
