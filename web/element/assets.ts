// The files beside this module. Each URL is written out in full, so that a bundler copies its file.

import initClient from "#built/client.js";
import type { Library } from "#generated/wire.ts";
import type { LibraryUrls } from "../widget/protocol.ts";
import { get, once } from "./fetching.ts";

// They end in `.txt` so that no development server rewrites them as modules.
const LIBRARIES: Record<Library, () => URL> = {
  chart: () => new URL("./libraries/chart.txt", import.meta.url),
  d3: () => new URL("./libraries/d3.txt", import.meta.url),
  three: () => new URL("./libraries/three.txt", import.meta.url),
  "orbit-controls": () => new URL("./libraries/orbit-controls.txt", import.meta.url),
  echarts: () => new URL("./libraries/echarts.txt", import.meta.url),
  mermaid: () => new URL("./libraries/mermaid.txt", import.meta.url),
  katex: () => new URL("./libraries/katex.txt", import.meta.url),
  "katex-auto-render": () => new URL("./libraries/katex-auto-render.txt", import.meta.url),
  "katex-style": () => new URL("./libraries/katex-style.txt", import.meta.url),
};

export function loadClient(): Promise<unknown> {
  return once("client", () => initClient({ module_or_path: get(new URL("./inlay.wasm", import.meta.url)) }));
}

/** All that only an export needs. The build leaves this import as it is. */
export function loadFiles(): Promise<typeof import("./files.ts")> {
  return import("./files.js");
}

/** A frame with an opaque origin can load a `data:` URL, but none of ours. */
async function dataUrl(library: Library): Promise<string> {
  const type = library === "katex-style" ? "text/css;charset=utf-8" : "text/javascript;charset=utf-8";
  const blob = new Blob([await (await get(LIBRARIES[library]())).blob()], { type });
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = (): void => resolve(reader.result as string);
    reader.onerror = (): void => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

export async function loadLibraries(libraries: Library[]): Promise<LibraryUrls> {
  const entries = libraries.map(async (library) => [library, await once(library, () => dataUrl(library))]);
  return Object.fromEntries(await Promise.all(entries));
}
