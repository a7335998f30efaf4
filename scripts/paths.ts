// Keeps the builder's paths out of the WASM, where each panic's location would name one.

import { dirname } from "node:path";
import { run, write } from "./files.ts";

export const TARGET = "wasm32-unknown-unknown";

interface Metadata {
  workspace_root: string;
  target_directory: string;
  packages: { source: string | null; manifest_path: string }[];
}

/** Each directory that the compiler reads sources from, and what built files call it. */
export function builderPaths(): Map<string, string> {
  const metadata: Metadata = JSON.parse(
    run("cargo", "metadata", "--format-version=1", `--filter-platform=${TARGET}`),
  );
  // Asked of cargo, since they may be vendored, and a directory in its home is named after the registry.
  const downloads = metadata.packages
    .filter(({ source }) => source)
    .map(({ manifest_path }) => dirname(dirname(manifest_path)));
  return new Map([
    [metadata.workspace_root, "."],
    [metadata.target_directory, "target"],
    [run("rustc", "--print", "sysroot"), "toolchain"],
    ...downloads.map((directory) => [directory, "dependencies"] as const),
  ]);
}

/**
 * The flags go in a file, not in the environment, so that Trunk's cargo gets the same ones however
 * it is started. With different flags, each build would recompile the other's dependencies.
 */
export function remapPaths(): void {
  // The compiler takes the last rule that matches, and one directory may be inside another.
  const rules = [...builderPaths()].sort(([a], [b]) => a.length - b.length);
  const flags = rules.map(([path, name]) => `--remap-path-prefix=${path}=${name}`);
  write(
    ".cargo/config.toml",
    `# Written by scripts/paths.ts. Do not edit.\n[target.${TARGET}]\nrustflags = ${JSON.stringify(flags)}\n`,
  );
  for (const variable of ["RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS"].filter((name) => name in process.env))
    console.warn(
      `${variable} overrides .cargo/config.toml, so the built files will hold this machine's paths.`,
    );
}
