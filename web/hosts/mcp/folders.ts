// The folders in which `data` may name files.
//
// Threat: the model chooses the path. So it is judged where it really leads, after `..` and links.

import { realpathSync, statSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { DATA_BYTES } from "#generated/limits.ts";
import { readText } from "../text-file.ts";

export function realFolder(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${path} is not a folder.`);
  return realpathSync.native(path);
}

function holds(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** A file that is elsewhere gets the same answer as one that does not exist. */
export async function readUnder(folders: string[], reference: string): Promise<string> {
  if (folders.length === 0) throw new Error("the command was given no --data folder to read from");
  for (const folder of folders) {
    const path = await realpath(resolve(folder, reference)).catch(() => undefined);
    if (path && folders.some((each) => holds(each, path))) return readText(path, DATA_BYTES);
  }
  throw new Error(`there is no such file in ${folders.join(", ")}`);
}
