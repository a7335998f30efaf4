// What cargo says of the workspace and its dependencies.

import { run } from "./files.ts";

export const TARGET = "wasm32-unknown-unknown";

export interface Crate {
  name: string;
  version: string;
  license: string | null;
  repository: string | null;
  authors: string[];
  /** Null for a crate of this workspace. */
  source: string | null;
  manifest_path: string;
}

interface Metadata {
  target_directory: string;
  packages: Crate[];
}

let answer: Metadata | undefined;

export function metadata(): Metadata {
  answer ??= JSON.parse(run("cargo", "metadata", "--format-version=1", `--filter-platform=${TARGET}`));
  return answer as Metadata;
}
