/** A server's bundler moves code away from the files beside it, so the WASM is itself a module. */
export async function defaultWasm(): Promise<Response | Uint8Array> {
  return (await import("#built/host.bin")).default;
}
