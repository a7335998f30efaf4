// Finds the npm packages that a bundle holds.

import { existsSync } from "node:fs";
import { read } from "../files.ts";
import { type Dependency, textsIn, UNDECLARED } from "./text.ts";

/** Packages depend on these only to be built. */
const NEVER_BUNDLED = /@types\/|^webpack$/;

/** npm allows an object, a git address, or `owner/name` for GitHub. */
function addressOf(repository?: string | { url?: string }): string | undefined {
  const address = typeof repository === "string" ? repository : repository?.url;
  return address
    ?.replace(
      /^(git\+)?((git|ssh|https):\/\/)?(git@)?github\.com[:/]|^github:|^(?=[\w.-]+\/[\w.-]+$)/,
      "https://github.com/",
    )
    .replace(/^git\+|\.git$/g, "");
}

/** `directory` is under node_modules. */
export function packageAt(directory: string): Dependency {
  const root = `node_modules/${directory}`;
  const { name, version, license, licenses, author, repository } = JSON.parse(read(`${root}/package.json`));
  return {
    ...{ name, version },
    // A few packages use an old form of the field, or name their licence only in its text.
    licence: license?.type ?? license ?? licenses?.[0]?.type ?? UNDECLARED,
    authors: author ? [author.name ?? author] : [],
    repository: addressOf(repository),
    texts: textsIn(root),
  };
}

/** The package and all that it depends on, since a file that its authors built may hold any of them. */
export function withDependencies(name: string, found = new Set<string>()): Set<string> {
  if (found.has(name) || NEVER_BUNDLED.test(name)) return found;
  found.add(name);
  const { dependencies, peerDependencies } = JSON.parse(read(`node_modules/${name}/package.json`));
  for (const other of Object.keys({ ...dependencies, ...peerDependencies })) {
    const owners = name.split("/node_modules/");
    const places = owners.map((_, depth) => [...owners.slice(0, depth + 1), other].join("/node_modules/"));
    const place = [other, ...places].findLast((each) => existsSync(`node_modules/${each}`));
    if (place) withDependencies(place, found);
  }
  return found;
}

/** The directories under node_modules that these bundled files came from. */
export function packagesOf(paths: string[]): string[] {
  const directory = /node_modules\/((?:.*node_modules\/)?(?:@[^/]+\/)?[^/]+)/;
  return [...new Set(paths.flatMap((path) => directory.exec(path)?.[1] ?? []))];
}
