// What the Rust card asks of JavaScript. `src/glue.rs` declares the same methods.

import shell from "#built/shell.txt";
import type { LibraryUrls } from "../widget/protocol.ts";
import { loadLibraries } from "./assets.ts";
import { interactiveFile, staticFile, svgFile } from "./files.ts";

/** Long enough for any browser to have started the download. */
const URL_LIFE_MS = 60_000;

export const glue = {
  loadShell(frame: HTMLIFrameElement): void {
    frame.srcdoc = shell;
  },
  libraries: (names: string): Promise<LibraryUrls> => loadLibraries(JSON.parse(names)),
  svgFile,
  staticFile,
  interactiveFile,
  save(content: BlobPart, name: string, type: string): void {
    const href = URL.createObjectURL(new Blob([content], { type }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(URL.revokeObjectURL, URL_LIFE_MS, href);
  },
  copy: async (text: string): Promise<void> => navigator.clipboard.writeText(text),
};
