// Shrinks the card's module and its glue, in the two ways that wasm-opt cannot by itself.

import { BUILT, read, run, write } from "./files.ts";

/** Leptos links in stream adapters that the card never uses, and an export is never dead code. */
const UNUSED_EXPORT = /^ \(export "\w*intounderlying.*\n/gm;
const UNUSED_GLUE =
  /^export class IntoUnderlying[\s\S]*?\nif \(Symbol.dispose\).*\n|^const IntoUnderlying[^;]*;\n/gm;
/** The hash in each name does not compress, and is in both files. */
const HASHED_NAME = /\b(?:__wbg_|wasm_bindgen__convert)\w+[\da-f]{16}\w*/g;
const GLUE_IMPORT = /^ {8}(__wbg_\w+): function[\s\S]*?\n {8}\}.*,\n/gm;
const FEATURES = ["bulk-memory", "multivalue", "nontrapping-float-to-int", "reference-types"];

export function slim(name: string): void {
  const [module, text, glue] = [`${BUILT}/${name}_bg.wasm`, `${BUILT}/${name}.wat`, `${BUILT}/${name}.js`];
  const optimise = (source: string): void => {
    write(text, source);
    const features = FEATURES.map((feature) => `--enable-${feature}`);
    run("wasm-opt", ...features, "--traps-never-happen", "-Oz", "--converge", text, "--output", module);
  };
  optimise(run("wasm-dis", module).replace(UNUSED_EXPORT, ""));

  const source = run("wasm-dis", module);
  const names = [...new Set(source.match(HASHED_NAME))];
  const shorten = (code: string): string => code.replace(HASHED_NAME, (long) => `_${names.indexOf(long)}`);
  optimise(shorten(source));
  const used = read(glue)
    .replace(UNUSED_GLUE, "")
    .replace(GLUE_IMPORT, (definition, long) => (names.includes(long) ? definition : ""));
  write(glue, shorten(used));
}
