// Runs the cleaner module, which decides what may stay in an exported file.

import initCleaner, { cleanCss, cleanHtml } from "#built/cleaner.js";
import { get, once } from "./fetching.ts";
import { servedAs } from "./served.ts";

export async function clean(language: "html" | "css", text: string): Promise<string> {
  await once("cleaner", () =>
    initCleaner({
      module_or_path: get(servedAs("cleaner.wasm") ?? new URL("./cleaner.wasm", import.meta.url)),
    }),
  );
  return (language === "html" ? cleanHtml : cleanCss)(text);
}
