// Compiles the card and the linker to JavaScript, for the MCP view: a host's default policy forbids WASM.

import { readFileSync } from "node:fs";
import { BUILT, run, write } from "./files.ts";
import { TARGET } from "./paths.ts";
import { prune } from "./wasm/prune.ts";
import { UNUSED_EXPORT } from "./wasm/shrink.ts";
import { bind, compiledPath, unlessFresh } from "./wasm.ts";

export const SCRIPTED = `${BUILT}/scripted`;

const MODULES = ["client", "linker"];
/** wasm2js has neither a table of references nor functions with several results. */
const FLAGS = ["-Ctarget-feature=-reference-types,-multivalue"];
const FEATURES = ["bulk-memory", "sign-ext", "nontrapping-float-to-int", "mutable-globals"];
const LOWERING = ["--llvm-nontrapping-fptoint-lowering", "--signext-lowering"];

export function buildScripted(): void {
  const config = `--config=target.${TARGET}.rustflags=${JSON.stringify(FLAGS)}`;
  run(
    "cargo",
    "build",
    "--profile=scripted",
    "--target",
    TARGET,
    config,
    ...MODULES.map((name) => `--package=inlay-${name}`),
  );
  for (const name of MODULES) {
    const [compiled, wasm] = [compiledPath("scripted", name), `${SCRIPTED}/${name}_bg.wasm`];
    unlessFresh(`${SCRIPTED}/${name}.sha256`, [compiled, "scripts/scripted.ts"], () => {
      const linked = name === "client" ? `${SCRIPTED}/pruned.wasm` : compiled;
      if (linked !== compiled) write(linked, prune(readFileSync(compiled), UNUSED_EXPORT));
      bind(linked, SCRIPTED, name);
      run(
        "wasm-opt",
        wasm,
        ...FEATURES.map((feature) => `--enable-${feature}`),
        ...LOWERING,
        "-Oz",
        "--output",
        wasm,
      );
      const script = run("wasm2js", wasm, "--enable-bulk-memory", "--emscripten", "-Oz");
      write(`${SCRIPTED}/${name}_bg.js`, `export default ${script}`);
    });
  }
}
