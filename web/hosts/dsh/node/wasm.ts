import { readFileSync } from "node:fs";
import { initSync } from "#built/bindings.js";

// At import, because dsh validates the configuration before it calls `apply`.
initSync({ module: readFileSync(new URL("../host/host.wasm", import.meta.url)) });

export {
  cautiousConfig,
  PluginBinding as Plugin,
  refusalOf,
  unrunNote,
  validateConfig,
} from "#built/bindings.js";
