// Keeps the builder's paths out of the WASM, where each panic's location would name one.

import { dirname } from "node:path";
import { metadata } from "./cargo.ts";
import { run } from "./files.ts";

/**
 * Each directory outside the checkout that the compiler reads sources from, and what built files call it.
 * Cargo names the workspace's own files by relative paths.
 */
export function builderPaths(): Map<string, string> {
  // Asked of cargo, since they may be vendored, and a directory in its home is named after the registry.
  const downloads = metadata()
    .packages.filter(({ source }) => source)
    .map(({ manifest_path }) => dirname(dirname(manifest_path)));
  return new Map([
    [run("rustc", "--print", "sysroot"), "toolchain"],
    ...downloads.map((directory) => [directory, "dependencies"] as const),
  ]);
}

/** Flags for the compiler. They name nothing in the checkout, so that checkouts can share compiled dependencies. */
export function remapPaths(): string[] {
  for (const variable of ["RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS"].filter((name) => name in process.env))
    console.warn(
      `${variable} overrides the build's flags, so the built files will hold this machine's paths.`,
    );
  // The compiler takes the last rule that matches, and one directory may be inside another.
  const rules = [...builderPaths()].sort(([a], [b]) => a.length - b.length);
  return rules.map(([path, name]) => `--remap-path-prefix=${path}=${name}`);
}
