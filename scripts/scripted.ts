// Turns a WASM module into JavaScript, for an MCP view or a widget's frame, whose policies forbid WASM.

import { BUILT, IS_DEBUG, read, start, write } from "./files.ts";
import { whenChanged } from "./steps.ts";
import { FEATURES } from "./wasm.ts";

/** wasm2js does not know these instructions. */
const LOWERING = ["--llvm-nontrapping-fptoint-lowering", "--signext-lowering"];

/** Gives the path of the script that stands in for the module. */
export async function buildScripted(name: string): Promise<string> {
  const wasm = `${BUILT}/${name}_bg.wasm`;
  const [lowered, script] = [`${BUILT}/${name}_lowered.wasm`, `${BUILT}/${name}_scripted.js`];
  const step = { name: `${name}_scripted`, inputs: [wasm, import.meta.filename], outputs: [script] };
  await whenChanged(step, async () => {
    await start("wasm-opt", wasm, ...FEATURES, ...LOWERING, "--output", lowered);
    const level = IS_DEBUG ? "-O0" : "-Oz";
    await start("wasm2js", lowered, "--enable-bulk-memory", "--emscripten", level, "--output", script);
    write(script, `export default ${read(script)}`);
  });
  return script;
}
