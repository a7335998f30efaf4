// Skips a slow step of the build when nothing that it reads has changed.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { BUILT, filesUnder, IS_DEBUG, read, write } from "./files.ts";

/** Between them these name the version of every tool. */
const TOOLS = ["scripts/toolchain.sh", "package-lock.json"];

export interface Step {
  name: string;
  /** Files and directories, including the script that holds the step. */
  inputs: string[];
  outputs: string[];
}

export async function whenChanged({ name, inputs, outputs }: Step, work: () => unknown): Promise<void> {
  const hash = createHash("sha256").update(String(IS_DEBUG));
  for (const path of [...TOOLS, ...inputs].flatMap(filesUnder)) hash.update(path).update(readFileSync(path));
  const [stamp, digest] = [`${BUILT}/${name}.sha256`, hash.digest("hex")];
  if ([stamp, ...outputs].every(existsSync) && read(stamp) === digest) return;
  // A step that is interrupted may leave half of its output.
  rmSync(stamp, { force: true });
  await work();
  write(stamp, digest);
}
