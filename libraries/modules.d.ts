/** A picture, which esbuild inlines as a `data:` URL. */
declare module "*.png" {
  const url: string;
  export default url;
}

declare module "tailwindcss/lib/css/preflight.css" {
  const text: string;
  export default text;
}

/** The part of Tailwind 3 that reads no file. It is CommonJS, so its default export is one level down. */
declare module "tailwindcss/lib/processTailwindFeatures.js" {
  import type { Result, Root } from "postcss";

  export interface Context {
    candidates?: Iterable<string>;
  }
  type Setup = (tools: { createContext(config: object, content: []): Context }) => () => Context;
  const exports: { default(setup: Setup): (root: Root, result: Result) => Promise<void> };
  export default exports;
}
