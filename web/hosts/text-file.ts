// Reads a file that a person or a model named.

import { readFile, stat } from "node:fs/promises";
import { TooLarge } from "./sources.ts";

export async function readBytes(path: string, limitBytes: number): Promise<Uint8Array> {
  const about = await stat(path).catch(({ code }) => {
    throw new Error(code === "ENOENT" ? "there is no such file" : `it cannot be read (${code})`);
  });
  // A pipe or a device may never end.
  if (!about.isFile()) throw new Error("it is not a file");
  if (about.size > limitBytes) throw new TooLarge(about.size);
  const bytes = await readFile(path);
  const after = await stat(path);
  if (after.size !== about.size || after.mtimeMs !== about.mtimeMs)
    throw new Error("it is still being written");
  return bytes;
}

/** It drops a byte order mark. */
export async function readText(path: string, limitBytes: number): Promise<string> {
  const bytes = await readBytes(path, limitBytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error("it is not UTF-8 text", { cause });
  }
}
