// What the Rust card asks of JavaScript. `crates/client/src/glue.rs` declares the same methods.

import shell from "#built/shell.txt";
import { SHARING_KEY_PREFIX } from "#generated/limits.ts";
import type { LinkerRequest } from "#generated/wire.ts";
import { copyByCommand } from "../widget/copy-command.ts";
import { loadDiagnose, loadFiles, loadLinker } from "./assets.ts";
import { languageOf, tagOf } from "./language.ts";
import { refused, watchRefusals } from "./refusals.ts";
import { storageOf } from "./storage.ts";
import { tellTabs } from "./tabs.ts";
import type { InlayWidget, WidgetRemote } from "./types.ts";
import { giveValues } from "./values.ts";

/** Long enough for any browser to have started the download. */
const URL_LIFE_MS = 60_000;

export const glue = {
  languageOf,
  tagOf,
  isRtl: (element: Element): boolean => getComputedStyle(element).direction === "rtl",
  loadShell(frame: HTMLIFrameElement, url: string | undefined): void {
    if (url) {
      watchRefusals();
      frame.src = url;
    } else frame.srcdoc = shell;
  },
  diagnose: async (url: string | undefined): Promise<string> => (await loadDiagnose()).diagnose(url, refused),
  link: async (element: InlayWidget, kind: LinkerRequest, text: string, document: number): Promise<unknown> =>
    (await loadLinker()).perform(element, kind, text, document),
  callRemote: async (element: InlayWidget, method: keyof WidgetRemote, json: string): Promise<unknown> =>
    element.remote?.[method]?.(JSON.parse(json)),
  giveValues,
  readStored: async (element: InlayWidget, key: string): Promise<string | undefined> =>
    storageOf(element).get(key),
  async writeStored(element: InlayWidget, key: string, text: string | undefined): Promise<void> {
    await (text === undefined ? storageOf(element).remove(key) : storageOf(element).set(key, text));
    if (key.startsWith(SHARING_KEY_PREFIX)) tellTabs({ switched: key.slice(SHARING_KEY_PREFIX.length) });
  },
  svgFile: async (markup: string): Promise<string> => (await loadFiles()).svgFile(markup),
  staticFile: async (view: string, markup: string): Promise<string> =>
    (await loadFiles()).staticFile(view, markup),
  interactiveFile: async (
    element: InlayWidget,
    view: string,
    run: string,
    links: boolean,
    still: string | undefined,
  ): Promise<string> => {
    const linker = links ? await loadLinker() : undefined;
    return (await loadFiles()).interactiveFile(
      view,
      run,
      shell,
      linker?.linkageForFile.bind(null, element),
      still,
    );
  },
  async save(content: BlobPart | Promise<BlobPart>, name: string, type: string): Promise<void> {
    const href = URL.createObjectURL(new Blob([await content], { type }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(URL.revokeObjectURL, URL_LIFE_MS, href);
  },
  async copy(text: string): Promise<void> {
    if (navigator.clipboard) await navigator.clipboard.writeText(text);
    else if (!copyByCommand(document, text)) throw new Error("the browser did not allow copying");
  },
};
