import init from "#built/bindings.js";

let loading: Promise<unknown> | undefined;

export function loadWasm(): Promise<unknown> {
  const url = new URL("./host.wasm", import.meta.url);
  // Node cannot fetch a file, and a bundler would follow a plain import of `node:fs`.
  loading ??= init({
    module_or_path: url.protocol === "file:" ? process.getBuiltinModule("node:fs").readFileSync(url) : url,
  });
  loading.catch(() => {
    loading = undefined;
  });
  return loading;
}
