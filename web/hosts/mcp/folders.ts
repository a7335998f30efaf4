// The folders in which `data` may name files.
//
// Threat: the model chooses the path. So it is judged where it really leads, after `..` and links.

import { statSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { DATA_BYTES } from "#generated/limits.ts";
import { readText } from "../text-file.ts";

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** `..` leads outside. Any other name with a leading dot is hidden, as keys and settings are. */
function shows(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep).every((name) => !name.startsWith("."));
}

/** A file that is elsewhere, or hidden, gets the same answer as one that does not exist. */
export async function readUnder(folders: string[], reference: string): Promise<string> {
  if (folders.length === 0) throw new Error("the command was given no --data folder to read from");
  const real = (path: string): Promise<string[]> =>
    realpath(path).then(
      (found) => [found],
      () => [],
    );
  const allowed = (await Promise.all(folders.map(real))).flat();
  for (const folder of allowed) {
    const [path] = await real(resolve(folder, reference));
    if (path && allowed.some((each) => shows(each, path))) return readText(path, DATA_BYTES);
  }
  throw new Error(`there is no such file in ${folders.join(", ")}, and hidden files are never read`);
}
