// Reads a file that a person or a model named.

import { isUtf8 } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import { TooLarge } from "../chat/sources.ts";

export async function readText(path: string, limitBytes: number): Promise<string> {
  const about = await stat(path).catch(({ code }) => {
    throw new Error(code === "ENOENT" ? "there is no such file" : `it cannot be read (${code})`);
  });
  // A pipe or a device may never end.
  if (!about.isFile()) throw new Error("it is not a file");
  if (about.size > limitBytes) throw new TooLarge(about.size);
  const bytes = await readFile(path);
  if (bytes.includes(0) || !isUtf8(bytes)) throw new Error("it is not UTF-8 text");
  return bytes.toString();
}
