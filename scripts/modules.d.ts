/** Built text, which esbuild inlines as a string. */
declare module "*.txt" {
  const text: string;
  export default text;
}

/** A WASM module as wasm2js writes it. The build chooses which. */
declare module "#scripted" {
  export default function instantiate(imports: object): Record<string, unknown>;
}
