/** A browser's bundler copies a file whose address is written like this. */
export async function defaultWasm(): Promise<Response | Uint8Array> {
  return fetch(new URL("../host/host.wasm", import.meta.url));
}
