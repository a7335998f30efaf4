import { readFileSync } from "node:fs";
import { initSync } from "#built/dsh.js";

// At import, because dsh validates the configuration before it calls `apply`.
initSync({ module: readFileSync(new URL("./plugin.wasm", import.meta.url)) });

export { callSeqOf, cutNote, Plugin, refusalOf, validateConfig } from "#built/dsh.js";
