// Files that the server keeps for the user: pictures, pages, shown widgets, and data that is too large for a result.

import { randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";

const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
const FOLDER = join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), ".cache"), "inlay-widget");
const CACHE_BYTES = 512 << 20;
const SWEEP_BYTES = 16 << 20;

/** The first write checks the total. */
let unswept = SWEEP_BYTES;

async function dropOldest(): Promise<void> {
  const paths = (await readdir(FOLDER)).map((name) => join(FOLDER, name));
  const files = await Promise.all(paths.map(async (path) => ({ path, ...(await stat(path)) })));
  let total = 0;
  for (const { path, size } of files.sort((a, b) => b.mtimeMs - a.mtimeMs)) {
    total += size;
    if (total > CACHE_BYTES) await rm(path, { force: true });
  }
}

/** Gives its path, or nothing if it could not be written. */
export async function keep(name: string, content: string | Buffer): Promise<string | undefined> {
  // The server may be ended at any moment, and must not leave half a file under this name.
  const [path, draft] = [join(FOLDER, name), `${randomUUID()}.tmp`];
  try {
    await mkdir(FOLDER, { recursive: true, mode: 0o700 });
    await writeFile(join(FOLDER, draft), content);
    await rename(join(FOLDER, draft), path);
  } catch {
    await discard(draft);
    return undefined;
  }
  unswept += content.length;
  if (unswept >= SWEEP_BYTES) {
    unswept = 0;
    // Another server may be sweeping too.
    await dropOldest().catch(() => undefined);
  }
  return path;
}

export function discard(name: string): Promise<void> {
  return rm(join(FOLDER, name), { force: true }).catch(() => undefined);
}

export function readKept(name: string): Promise<string> {
  return readFile(join(FOLDER, name), "utf8");
}
