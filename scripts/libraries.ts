// Turns libraries/manifest.json into the packs that a card hands to widgets.

import { run } from "./files.ts";

export { licences, packagesOf } from "./libraries/licences.ts";

/** In a process of its own, since esbuild's plugins are asynchronous and the rest of the build is not. */
export function copyLibraries(directory: string): void {
  run(process.execPath, "scripts/libraries/main.ts", directory);
}
