// Compiles the WASM modules, and writes each with its JavaScript glue into the intermediate files.

import { metadata, TARGET } from "./cargo.ts";
import { BUILT, IS_DEBUG, run, start } from "./files.ts";
import { remapPaths } from "./paths.ts";
import { whenChanged } from "./steps.ts";

/** Each is the crate `inlay-NAME`. One run of cargo builds them all, so that they share their dependencies. */
const MODULES = ["client", "cleaner", "linker", "reader", "rows", "bindings", "playground"];

/** It has no glue, and only the wheel holds it. */
export const PLAIN_MODULE = "exchange";

/** What Rust's WASM target uses. A module without symbols does not list them, so Binaryen must be told. */
export const FEATURES = ["bulk-memory", "sign-ext", "nontrapping-float-to-int", "mutable-globals"].map(
  (feature) => `--enable-${feature}`,
);

/** wasm2js has neither a table of references nor functions with several results, and takes these same modules. */
const WITHOUT_FEATURES = "-Ctarget-feature=-reference-types,-multivalue";

/** Clippy takes the same options as the build, so that the two share their macros and build scripts. */
export function cargoForWasm(command: "build" | "clippy", ...more: string[]): void {
  const profile = IS_DEBUG ? "dev" : "release";
  const settings = [
    // With its symbols, a module would list the standard library's features, and wasm-bindgen would use those.
    'strip="symbols"',
    // With no optimisation at all, the modules are too large for the later steps to be quick.
    ...(IS_DEBUG ? ["opt-level=1"] : []),
  ];
  run(
    "cargo",
    command,
    `--profile=${profile}`,
    `--target=${TARGET}`,
    `--config=target.${TARGET}.rustflags=${JSON.stringify([WITHOUT_FEATURES, ...remapPaths()])}`,
    ...settings.map((setting) => `--config=profile.${profile}.${setting}`),
    ...[...MODULES, PLAIN_MODULE].map((name) => `--package=inlay-${name}`),
    ...more,
  );
}

export function compiledPath(name: string): string {
  // Cargo names a program after its package, and a library after its crate.
  const file = name === "playground" ? "inlay-playground" : `inlay_${name}`;
  return `${metadata().target_directory}/${TARGET}/${IS_DEBUG ? "debug" : "release"}/${file}.wasm`;
}

function bind(name: string): Promise<void> {
  const compiled = compiledPath(name);
  const wasm = `${BUILT}/${name}_bg.wasm`;
  return whenChanged({ name, inputs: [compiled, import.meta.filename], outputs: [wasm] }, async () => {
    const options = ["--target=web", "--omit-default-module-path", "--remove-producers-section"];
    // A table takes much memory, which only a new instance gives back.
    if (name === "reader") options.push("--experimental-reset-state-function");
    await start("wasm-bindgen", compiled, ...options, `--out-dir=${BUILT}`, `--out-name=${name}`);
    if (!IS_DEBUG)
      await start("wasm-opt", wasm, ...FEATURES, name === "reader" ? "-O2" : "-Oz", "--output", wasm);
  });
}

export async function buildWasm(): Promise<void> {
  cargoForWasm("build");
  await Promise.all(MODULES.map(bind));
}
