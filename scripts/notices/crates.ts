// Finds the crates that are compiled into WASM modules.

import { dirname } from "node:path";
import { metadata, TARGET } from "../cargo.ts";
import { run } from "../files.ts";
import { type Dependency, textsIn, UNDECLARED } from "./text.ts";

function standardLibrary(): Dependency {
  return {
    name: "The Rust standard library",
    version: run("rustc", "--version").split(" ")[1] ?? "",
    licence: "MIT OR Apache-2.0",
    authors: ["The Rust Project Contributors"],
    repository: "https://github.com/rust-lang/rust",
    texts: [],
  };
}

/** Each module is the crate `inlay-NAME`. Macros and build scripts run only while compiling. */
export function cratesIn(modules: string[]): Dependency[] {
  if (modules.length === 0) return [];
  const packages = modules.map((name) => `--package=inlay-${name}`);
  const tree = run(
    "cargo",
    "tree",
    ...packages,
    `--target=${TARGET}`,
    "--edges=normal,no-proc-macro",
    "--prefix=none",
  );
  const linked = new Set(tree.match(/^\S+ v\S+/gm));
  const crates = metadata()
    .packages.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map(({ name, version, license, authors, repository, manifest_path }) => ({
      ...{ name, version, authors },
      licence: license ?? UNDECLARED,
      repository: repository ?? undefined,
      texts: textsIn(dirname(manifest_path)),
    }));
  return [standardLibrary(), ...crates];
}
