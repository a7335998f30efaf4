// A lint: code that shares a widget's realm takes every global from `web/widget/builtins.ts`.
// Biome's rule needs a list of the names to forbid, and a widget can declare any name.

import { globSync } from "node:fs";
import { basename } from "node:path";
import { Script } from "node:vm";
import { transformSync } from "esbuild";
import { read } from "./files.ts";

const IN_WIDGET_REALM = ["web/widget/**/*.ts", "libraries/**/*.ts"];
const BUILTINS = "web/widget/builtins.ts";
/** No script can redeclare the first, and the others are what our scripts are wrapped in. */
const ALLOWED = ["undefined", "BOOT", "EXPORTS"];

function isReserved(word: string): boolean {
  try {
    new Script(`"use strict"; async () => { let ${word}; }`);
    return false;
  } catch {
    return true;
  }
}

/** esbuild's `define` replaces a name only where nothing declares it, so every word is offered. */
export function bareGlobals(source: string): string[] {
  const { code } = transformSync(source, { loader: "ts" });
  const words = [...new Set(code.match(/[A-Za-z_$][\w$]*/g))];
  const names = words.filter((word) => !ALLOWED.includes(word) && !isReserved(word));
  const define = Object.fromEntries(names.map((word) => [word, `__bare__.${word}`]));
  return [...new Set(transformSync(code, { define }).code.match(/(?<=__bare__\.)[\w$]+/g))];
}

export function forbidBareGlobals(): void {
  const faults = globSync(IN_WIDGET_REALM).flatMap((path) => {
    const source = basename(path) === basename(BUILTINS) ? "window" : undefined;
    const names = bareGlobals(read(path)).filter((name) => name !== source);
    return names.length > 0 ? [`${path}: ${names.join(", ")}`] : [];
  });
  if (faults.length > 0)
    throw new Error(`A widget could hide these globals. Import them from ${BUILTINS}.\n${faults.join("\n")}`);
}
