// Writes a directory's LICENSES.txt, from what esbuild says went into the bundles.

import { BUILT, write } from "../files.ts";
import { cratesIn } from "./crates.ts";
import { packageAt, packagesOf } from "./packages.ts";
import { notices } from "./text.ts";

/** A bundle that holds a module's glue is there to run that module. */
const GLUE = new RegExp(`^${BUILT}/([a-z]+)\\.js$`);

export function writeNotices(directory: string, inputs: string[]): void {
  const modules = new Set(inputs.flatMap((path) => GLUE.exec(path)?.[1] ?? []));
  const packages = packagesOf(inputs).sort().map(packageAt);
  write(`${directory}/LICENSES.txt`, notices([...packages, ...cratesIn([...modules])]));
}
