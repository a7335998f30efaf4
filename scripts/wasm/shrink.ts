// Makes the card's module and its glue small, since every first card waits for both.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { read, run, write } from "../files.ts";
import { nameByLikeness } from "./order.ts";
import { withholdPowers } from "./powers.ts";

/** Leptos links wasm-streams for its server functions, and that exports three classes. */
export const UNUSED_EXPORT = /^(__wbg_)?intounderlying/;
const UNUSED_CLASS = [
  /^export class IntoUnderlying[\s\S]*?^if \(Symbol\.dispose\).*$/gm,
  /^const IntoUnderlying\w+Finalization[\s\S]*?\)\);$/gm,
];

const OPTIMISE = [
  // Code that repeats exactly compresses better than what these make of it.
  ...["local-cse", "merge-similar-functions", "code-folding"].map((pass) => `--skip-pass=${pass}`),
  // Rust puts its stack first, so no constant has a low address.
  "--low-memory-unused",
  "--zero-filled-memory",
  "-Oz",
  "--gufa",
  // Each round rebuilds the control flow, in a form that is smaller than the compiler's.
  ...["-Os", "-Oz", "-Oz"].flatMap((level) => ["--flatten", "--rereloop", level]),
  "-Oz",
  "--coalesce-locals-learning",
  "--reorder-locals",
];

/** In the glue: an entry of the import object, and a use of an export. */
const IMPORT = /^ {8}(\w+): (function[\s\S]*?^ {8}\}.*\n)/gm;
const EXPORT = /\bwasm\.(\w+)/g;

function keepExports(wasmPath: string, names: Set<string | undefined>): void {
  const graphPath = `${wasmPath}.json`;
  write(graphPath, JSON.stringify([...names].map((name) => ({ name, export: name, root: true }))));
  run("wasm-metadce", wasmPath, "--debuginfo", `--graph-file=${graphPath}`, "--output", wasmPath);
}

/** Gives the short name of each import and export that is left. */
function optimise(wasmPath: string): Map<string, string> {
  run("wasm-opt", wasmPath, ...OPTIMISE, "--strip-debug", "--strip-producers", "--output", wasmPath);
  write(wasmPath, nameByLikeness(readFileSync(wasmPath)));
  const last = ["--reorder-functions-by-name", "--minify-imports-and-exports-and-modules"];
  const printed = run("wasm-opt", wasmPath, ...last, "--output", wasmPath);
  return new Map(printed.split("\n").map((line) => line.split(" => ") as [string, string]));
}

/** Rewrites the two files that wasm-bindgen wrote. */
export function shrink(wasmPath: string, gluePath: string): void {
  const bound = readFileSync(wasmPath);
  const powers = withholdPowers(bound);
  write(wasmPath, bound);
  const written = read(gluePath).replace("wasmModule = module;", `$& ${powers}`);
  const glue = UNUSED_CLASS.reduce((text, pattern) => text.replace(pattern, ""), written);
  keepExports(wasmPath, new Set([...glue.matchAll(EXPORT)].map(([, name]) => name)));
  const short = optimise(wasmPath);

  // Short names could link with another build's, so an empty custom section names this one.
  const wasm = readFileSync(wasmPath);
  const build = createHash("sha256").update(wasm).digest("hex").slice(0, 8);
  const header = Buffer.from([0, build.length + 1, build.length]);
  write(wasmPath, Buffer.concat([wasm, header, Buffer.from(build)]));
  const check = `if (!WebAssembly.Module.customSections(module, "${build}").length)
    throw new WebAssembly.LinkError("inlay.wasm ≠ inlay.js");`;
  write(
    gluePath,
    glue
      .replace('"./client_bg.js"', "a")
      .replace("wasmInstance = instance;", `${check} $&`)
      .replace(IMPORT, (_, name, code) => (short.has(name) ? `${short.get(name)}: ${code}` : ""))
      .replace(EXPORT, (_, name) => `wasm.${short.get(name) ?? name}`),
  );
}
