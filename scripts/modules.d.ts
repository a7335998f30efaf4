/** Built text, which esbuild inlines as a string. */
declare module "*.txt" {
  const text: string;
  export default text;
}

/** Built bytes, which esbuild inlines. */
declare module "*.bin" {
  const bytes: Uint8Array;
  export default bytes;
}

/** A WASM module as wasm2js writes it. The build chooses which. */
declare module "#scripted" {
  export default function instantiate(imports: object): Record<string, unknown>;
}

/** Only the package's build writes it, and checking types does not wait for that. */
declare module "#built/view.ts" {
  export const VERSION: string;
  /** A hash of the view and its linker. */
  export const VIEW_BUILD: string;
}

/** The element's built entry, which stays outside the other entries' bundles. */
declare module "*/element/inlay.js" {}
