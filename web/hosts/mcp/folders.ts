// The folders in which `data` may name files.
//
// Threat: the model chooses the path. So it is judged where it really leads, after `..` and links.

import { statSync } from "node:fs";
import { readdir, realpath } from "node:fs/promises";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { noSuchFile } from "#built/bindings.js";
import { DATA_BYTES } from "#generated/limits.ts";
import { type Listed, nearestFiles } from "../listing.ts";
import { readBytes } from "../text-file.ts";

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

/** A link is left out, since it may lead to a file that is not to be known of. */
async function list(folder: string): Promise<Listed<string>[]> {
  return (await readdir(folder, { withFileTypes: true })).map((entry) => ({
    name: entry.name,
    isFile: entry.isFile(),
    folder: entry.isDirectory() ? join(folder, entry.name) : undefined,
  }));
}

/** A file that is elsewhere, or hidden, gets the same answer as one that does not exist. */
export async function readUnder(folders: string[], reference: string): Promise<Uint8Array> {
  if (folders.length === 0) throw new Error("the command was given no --data folder to read from");
  const real = (path: string): Promise<string[]> =>
    realpath(path).then(
      (found) => [found],
      () => [],
    );
  const allowed = (await Promise.all(folders.map(real))).flat();
  for (const folder of allowed) {
    const [path] = await real(resolve(folder, reference));
    if (path && allowed.some((each) => shows(each, path))) return readBytes(path, DATA_BYTES);
  }
  throw new Error(
    `${noSuchFile(await nearestFiles(reference, allowed, list))}. Files are read from ${folders.join(", ")}, and hidden ones never`,
  );
}
