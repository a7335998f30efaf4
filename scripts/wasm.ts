// Compiles the WASM modules, and writes each with its JavaScript glue into the intermediate files.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { BUILT, read, run, write } from "./files.ts";
import { remapPaths, TARGET } from "./paths.ts";
import { prune } from "./wasm/prune.ts";
import { shrink, UNUSED_EXPORT } from "./wasm/shrink.ts";

const MODULES = ["client", "cleaner", "linker", "bindings", "dsh"];
const STEPS = ["scripts/wasm.ts", ...readdirSync("scripts/wasm").map((name) => `scripts/wasm/${name}`)];

export function compiledPath(profile: string, name: string): string {
  const { target_directory: directory } = JSON.parse(
    run("cargo", "metadata", "--no-deps", "--format-version=1"),
  );
  return `${directory}/${TARGET}/${profile}/inlay_${name}.wasm`;
}

export function unlessFresh(stamp: string, inputs: string[], make: () => void): void {
  const digest = createHash("sha256")
    .update(Buffer.concat(inputs.map((path) => readFileSync(path))))
    .digest("hex");
  if (existsSync(stamp) && read(stamp) === digest) return;
  make();
  write(stamp, digest);
}

export function bind(wasm: string, directory: string, name: string): void {
  run(
    "wasm-bindgen",
    wasm,
    "--target=web",
    "--omit-default-module-path",
    `--out-dir=${directory}`,
    `--out-name=${name}`,
  );
}

export function buildWasm(): void {
  remapPaths();
  run("cargo", "build", "--release", "--target", TARGET, ...MODULES.map((name) => `--package=inlay-${name}`));
  for (const name of MODULES) {
    const [compiled, output] = [compiledPath("release", name), `${BUILT}/${name}_bg.wasm`];
    unlessFresh(`${BUILT}/${name}.sha256`, [compiled, ...STEPS], () => {
      const isCard = name === "client";
      const linked = isCard ? `${BUILT}/pruned.wasm` : compiled;
      if (isCard) write(linked, prune(readFileSync(compiled), UNUSED_EXPORT));
      bind(linked, BUILT, name);
      if (isCard) shrink(output, `${BUILT}/${name}.js`);
      else run("wasm-opt", "-Oz", "--strip-debug", "--strip-producers", output, "--output", output);
    });
  }
}
