// Reads libraries/manifest.json. `crates/libraries` reads it too, for the keys that resolve URLs.

import { globSync } from "node:fs";
import type { LibraryFile } from "../../web/widget/pack.ts";
import { read } from "../files.ts";
import { packageAt } from "../notices/packages.ts";
import { UNDECLARED } from "../notices/text.ts";

export interface Listed {
  /** One `*` stands for each match of the `*` in `from`. */
  name: string;
  kind: LibraryFile["kind"];
  paths: string[];
  /** Puts the file in a pack of this name, which is fetched alone. */
  part?: string;
  /** Its path in the package. A module is bundled, and anything else keeps its code as it is. */
  from?: string;
  /** In place of `from`, a file in libraries/ to bundle. */
  entry?: string;
  /** For an `entry`: a file in libraries/ that stands in for Node's modules and globals. */
  node?: string;
  /** For an `entry`: the WASM module that it uses. */
  scripted?: string;
  /** In place of `from`, the global that holds a module's exports once its `needs` have run: see packs.ts. */
  global?: string;
  /** A file in libraries/ that is bundled and appended. A module's has its exports as `EXPORTS`. */
  adapter?: string;
  /** Globals that a script is not to see, so that it uses its own fallback. */
  hide?: string[];
  /** The only font families that a style keeps. */
  families?: string[];
  /** The fonts that a script would fetch: the file of each family, in one directory of the package. */
  fonts?: { directory: string; files: Record<string, string> };
  needs?: string[];
}

export interface Release {
  id: string;
  package: string;
  /** Its directory in node_modules, if not `package`. */
  installed?: string;
  version: string;
  licence: string;
  /** Licence texts that are not at the package's root, as paths under node_modules. */
  notices?: string[];
  /** The package whose dependencies its prebuilt files hold, if it does not list them itself. */
  builtFrom?: string;
  /** For its modules: the id of the shipped file that each bare import means. Other imports are bundled. */
  imports?: Record<string, string>;
  files: Listed[];
}

export const MANIFEST: Release[] = JSON.parse(read("libraries/manifest.json"));

export function rootOf(release: Release): string {
  return `node_modules/${release.installed ?? release.package}`;
}

export function packOf(release: Release, file: Listed): string {
  return file.part ? `${release.id}.${file.part}` : release.id;
}

export function checkInstalled(release: Release): void {
  const { version, licence: declared, texts } = packageAt(release.installed ?? release.package);
  const isInText = declared === UNDECLARED && texts.join().includes(`${release.licence} License`);
  const licence = isInText ? release.licence : declared;
  const [listed, installed] = [`${release.version} (${release.licence})`, `${version} (${licence})`];
  if (listed !== installed)
    throw new Error(`The manifest has ${release.id} at ${listed}, but ${installed} is installed`);
}

/** A release's files, with each `*` filled in. */
export function filesOf(release: Release): Listed[] {
  return release.files.flatMap((file) => {
    const [before = "", after] = file.from?.split("*") ?? [];
    if (after === undefined) return [file];
    const matches = globSync(`${before}*${after}`, { cwd: rootOf(release) }).sort();
    if (matches.length === 0) throw new Error(`${release.id} has no ${file.from}`);
    return matches.map((from) => {
      const name = file.name.replace("*", from.slice(before.length, from.length - after.length));
      return { ...file, name, from };
    });
  });
}
