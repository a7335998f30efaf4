// The files beside this module. Each URL is written out in full, so that a bundler copies its file.

import initClient from "#built/client.js";
import { LIBRARY_STALL_MS } from "#generated/limits.ts";
import { download, loadModule } from "./download.ts";
import { once, within } from "./fetching.ts";
import { servedAs } from "./served.ts";

export function loadClient(): Promise<unknown> {
  return once("client", () =>
    loadModule(servedAs("") ?? new URL("./inlay.wasm", import.meta.url), initClient),
  );
}

/** All that only an export needs. The build leaves this import as it is. */
export function loadFiles(): Promise<typeof import("./files.ts")> {
  return import("./files.js").catch((cause) => {
    throw new Error("Its code did not load. Reload the page: the app may have been updated.", { cause });
  });
}

/** All that only a widget with libraries needs. Its two files come side by side. */
export function loadLinker(): Promise<typeof import("./linker.ts")> {
  return once("linker", async () => {
    const url = servedAs("linker.wasm") ?? new URL("./linker.wasm", import.meta.url);
    const [linker, wasm] = await Promise.all([
      within(LIBRARY_STALL_MS, import("./linker.js")),
      download(url),
    ]);
    await linker.start(await wasm.arrayBuffer());
    return linker;
  });
}

export function loadDiagnose(): Promise<typeof import("./diagnose.ts")> {
  return import("./diagnose.js");
}
