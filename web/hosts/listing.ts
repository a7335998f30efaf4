// Lists the files that a model may have meant, when the one that it named is not there.

import { nearestNames } from "#built/bindings.js";

export interface Listed<Folder> {
  name: string;
  isFile: boolean;
  /** Present if it is a folder, and no link. */
  folder?: Folder;
}

/** The nearest folders come first, so a large tree is still searched where files are likely. */
const MOST_FOLDERS = 200;
const MOST_FILES = 20_000;

/** Paths under `roots`, nearest to `reference` first. A name with a leading dot is hidden. */
export async function nearestFiles<Folder>(
  reference: string,
  roots: Folder[],
  list: (folder: Folder) => Promise<Listed<Folder>[]>,
): Promise<string[]> {
  const [paths, folders] = [new Set<string>(), roots.map((root): [Folder, string] => [root, ""])];
  for (const [parent, prefix] of folders) {
    for (const { name, isFile, folder } of await list(parent).catch(() => [])) {
      if (name.startsWith(".") || name === "node_modules") continue;
      if (isFile && paths.size < MOST_FILES) paths.add(prefix + name);
      if (folder && folders.length < MOST_FOLDERS) folders.push([folder, `${prefix}${name}/`]);
    }
  }
  return nearestNames(reference, [...paths]);
}
