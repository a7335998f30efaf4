import init from "#built/bindings.js";
import { optional, type Shape, shape } from "../../boundary/shape.ts";
import { messageOf } from "./abort.ts";

export const wasmUrl: Shape = optional(
  shape("a string or a URL", (value) => typeof value === "string" || value instanceof URL),
);

let loading: Promise<unknown> | undefined;

/** A bundler would follow a plain import of a built-in module, and moves a server's files out of reach. */
async function bytes(given?: string | URL | null): Promise<Response | Uint8Array> {
  const builtIn = globalThis.process?.getBuiltinModule;
  if (builtIn !== undefined && !given) {
    const { PACKED } = await import("./packed.js");
    return Buffer.from(PACKED, "base64");
  }
  const url = given || new URL("./host.wasm", import.meta.url);
  if (builtIn && String(url).startsWith("file:")) return builtIn("node:fs").readFileSync(new URL(url));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: HTTP ${response.status}`);
  return response;
}

/** All hosts share one instance, so the first address that works is the only one used. */
export function loadWasm(url?: string | URL | null): Promise<unknown> {
  loading ??= init({ module_or_path: bytes(url) }).catch((error) => {
    loading = undefined;
    const help = "Serve inlay-widget/dist/host/host.wasm, and give its address as wasmUrl.";
    throw new Error(`Inlay could not load its WASM (${messageOf(error)}). ${help}`, { cause: error });
  });
  return loading;
}
