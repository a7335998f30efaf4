// Compiles the card and the linker to JavaScript, for the MCP view: a host's default policy forbids WASM.

import { BUILT, run, write } from "./files.ts";
import { TARGET } from "./paths.ts";
import { buildModules } from "./wasm.ts";

export const SCRIPTED = `${BUILT}/scripted`;

/** wasm2js has neither a table of references nor functions with several results. */
const FLAGS = ["-Ctarget-feature=-reference-types,-multivalue"];
const FEATURES = ["bulk-memory", "sign-ext", "nontrapping-float-to-int", "mutable-globals"];
const LOWERING = ["--llvm-nontrapping-fptoint-lowering", "--signext-lowering"];

export function buildScripted(): void {
  buildModules({
    profile: "scripted",
    modules: ["client", "linker"],
    options: [`--config=target.${TARGET}.rustflags=${JSON.stringify(FLAGS)}`],
    directory: SCRIPTED,
    script: "scripts/scripted.ts",
    finish(name, wasm): void {
      const features = FEATURES.map((feature) => `--enable-${feature}`);
      run("wasm-opt", wasm, ...features, ...LOWERING, "-Oz", "--output", wasm);
      const script = run("wasm2js", wasm, "--enable-bulk-memory", "--emscripten", "-Oz");
      write(`${SCRIPTED}/${name}_bg.js`, `export default ${script}`);
    },
  });
}
