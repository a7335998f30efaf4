// Where the host serves our files, if `wasm-url` says so. Lazy bundles share no
// variable with the element, so its class holds the address.

export interface Served {
  wasmUrl?: string | null;
}

export function servedAs(name: string): URL | undefined {
  const { wasmUrl } = customElements.get("inlay-widget") as Served;
  return wasmUrl ? new URL(name, new URL(wasmUrl, document.baseURI)) : undefined;
}
