// Compiles the WASM modules, and writes each with its JavaScript glue into the intermediate files.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { BUILT, read, run, write } from "./files.ts";
import { remapPaths, TARGET } from "./paths.ts";
import { prune } from "./wasm/prune.ts";
import { shrink, UNUSED_EXPORT } from "./wasm/shrink.ts";

const MODULES = ["client", "cleaner", "linker", "bindings", "dsh"];
const STEPS = ["scripts/wasm.ts", ...readdirSync("scripts/wasm").map((name) => `scripts/wasm/${name}`)];

export interface Recipe {
  profile: string;
  modules: string[];
  /** For cargo. */
  options?: string[];
  /** Where each module goes, with its glue. */
  directory: string;
  /** The script that `finish` is in, if not this one. A change to it makes the modules stale. */
  script?: string;
  finish(name: string, wasmPath: string): void;
}

/** Compiles the modules, and binds and finishes each that has changed. */
export function buildModules({ profile, modules, options = [], directory, script, finish }: Recipe): void {
  const packages = modules.map((name) => `--package=inlay-${name}`);
  run("cargo", "build", `--profile=${profile}`, "--target", TARGET, ...options, ...packages);
  const { target_directory: target } = JSON.parse(
    run("cargo", "metadata", "--no-deps", "--format-version=1"),
  );
  for (const name of modules) {
    const [compiled, stamp] = [
      `${target}/${TARGET}/${profile}/inlay_${name}.wasm`,
      `${directory}/${name}.sha256`,
    ];
    const inputs = [compiled, ...STEPS].concat(script ?? []).map((path) => readFileSync(path));
    const digest = createHash("sha256").update(Buffer.concat(inputs)).digest("hex");
    if (existsSync(stamp) && read(stamp) === digest) continue;
    const isCard = name === "client";
    const linked = isCard ? `${directory}/pruned.wasm` : compiled;
    if (isCard) write(linked, prune(readFileSync(compiled), UNUSED_EXPORT));
    run(
      "wasm-bindgen",
      linked,
      "--target=web",
      "--omit-default-module-path",
      `--out-dir=${directory}`,
      `--out-name=${name}`,
    );
    finish(name, `${directory}/${name}_bg.wasm`);
    write(stamp, digest);
  }
}

export function buildWasm(): void {
  remapPaths();
  buildModules({
    profile: "release",
    modules: MODULES,
    directory: BUILT,
    finish(name, wasm): void {
      if (name === "client") shrink(wasm, `${BUILT}/${name}.js`);
      else run("wasm-opt", "-Oz", "--strip-debug", "--strip-producers", wasm, "--output", wasm);
    },
  });
}
