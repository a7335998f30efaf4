// Compiles the WASM modules, and writes each with its JavaScript glue into the intermediate files.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { BUILT, read, run, write } from "./files.ts";
import { remapPaths, TARGET } from "./paths.ts";
import { prune } from "./wasm/prune.ts";
import { shrink, UNUSED_EXPORT } from "./wasm/shrink.ts";

const MODULES = ["client", "cleaner", "linker", "bindings", "dsh"];
const STEPS = ["scripts/wasm.ts", ...readdirSync("scripts/wasm").map((name) => `scripts/wasm/${name}`)];

export function buildWasm(): void {
  remapPaths();
  run("cargo", "build", "--release", "--target", TARGET, ...MODULES.map((name) => `--package=inlay-${name}`));
  const { target_directory: directory } = JSON.parse(
    run("cargo", "metadata", "--no-deps", "--format-version=1"),
  );
  for (const name of MODULES) {
    const compiled = `${directory}/${TARGET}/release/inlay_${name}.wasm`;
    const [output, stamp] = [`${BUILT}/${name}_bg.wasm`, `${BUILT}/${name}.sha256`];
    const inputs = [compiled, ...STEPS].map((path) => readFileSync(path));
    const digest = createHash("sha256").update(Buffer.concat(inputs)).digest("hex");
    if (existsSync(stamp) && read(stamp) === digest) continue;
    const isCard = name === "client";
    const linked = isCard ? `${BUILT}/pruned.wasm` : compiled;
    if (isCard) write(linked, prune(readFileSync(compiled), UNUSED_EXPORT));
    run(
      "wasm-bindgen",
      linked,
      "--target=web",
      "--omit-default-module-path",
      `--out-dir=${BUILT}`,
      `--out-name=${name}`,
    );
    if (isCard) shrink(output, `${BUILT}/${name}.js`);
    else run("wasm-opt", "-Oz", "--strip-debug", "--strip-producers", output, "--output", output);
    write(stamp, digest);
  }
}
