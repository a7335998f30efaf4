// The view, and the files that it asks for.

import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { VIEW_BUILD } from "#built/view.ts";
import { readKept } from "./cache.ts";
import type { Piece } from "./wire.ts";

const PACK = /^libraries\/[\w.-]+\.txt$/;
const DATA = /^data\/([\da-f]{64})(?:\/([\da-f]{32}))?$/;

/** An error quotes a name only up to the end of its digest, since a client's key may follow. */
const QUOTED_LENGTH = "data/".length + 64;

/** It is asked for piece after piece. */
let last: [name: string, text: string] | undefined;

function built(name: string): Promise<string> {
  return readFile(new URL(name, import.meta.url), "utf8");
}

export function viewPage(): Promise<string> {
  return built("view.html");
}

export function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** An earlier release stored no key. */
export function dataName(digest: string, key: string | undefined): string {
  return `${key ? digestOf(key + digest) : digest}.data`;
}

/** A crash or a full disk can leave a part of a file, which must not be drawn as the whole. */
async function readData(digest: string, key: string | undefined): Promise<string> {
  const text = await readKept(dataName(digest, key));
  if (digestOf(text) !== digest) throw new Error();
  return text;
}

/** Threat: anyone may send the name. Only these three forms reach the file system. */
async function read(name: string): Promise<string> {
  const [, digest, key] = DATA.exec(name) ?? [];
  if (digest) return readData(digest, key);
  if (PACK.test(name)) return readFile(new URL(`../element/${name}`, import.meta.url), "utf8");
  if (name === `${VIEW_BUILD}/linker.js`) return built("linker.js");
  throw new Error();
}

export async function fileText(name: string): Promise<string> {
  if (last?.[0] === name) return last[1];
  const text = await read(name).catch(() => {
    throw new Error(`The server has no ${name.slice(0, QUOTED_LENGTH)}.`);
  });
  last = [name, text];
  return text;
}

export async function pieceOf(name: string, from: number, length: number): Promise<Piece> {
  const text = await fileText(name);
  let end = from + length;
  // A host in another language may not carry half of a surrogate pair.
  if (/[\udc00-\udfff]/.test(text.charAt(end))) end--;
  return { text: text.slice(from, end), ...(end < text.length && { next: end }) };
}
