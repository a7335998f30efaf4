// Loads the one WASM module that every host shares. Where it comes from by default is an export
// condition: `beside.ts` for a browser's bundler, and otherwise `embedded.ts`.

import init from "#built/bindings.js";
import { defaultWasm } from "#host-wasm";
import { messageOf } from "../abort.ts";

let loading: Promise<unknown> | undefined;

/** The first address that works is the only one used. */
export function loadWasm(url?: string | URL | null): Promise<unknown> {
  loading ??= init({ module_or_path: url ? fetch(url) : defaultWasm() }).catch((error) => {
    loading = undefined;
    const help = "Serve inlay-widget/dist/host/host.wasm, and give its address as wasmUrl.";
    throw new Error(`Inlay could not load its WASM (${messageOf(error)}). ${help}`, { cause: error });
  });
  return loading;
}
