// What the Rust card asks of JavaScript. `crates/client/src/glue.rs` declares the same methods.

import shell from "#built/shell.txt";
import type { LinkerRequest, TalkEvent } from "#generated/wire.ts";
import { loadDiagnose, loadFiles, loadLinker, loadTalk } from "./assets.ts";
import { languageOf, tagOf } from "./language.ts";
import { refused, watchRefusals } from "./refusals.ts";
import type { InlayWidget, WidgetRemote } from "./types.ts";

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
  async talk(element: InlayWidget, event: TalkEvent): Promise<void> {
    const { previous, edits, sources } = element.accepted ?? {};
    const isWanted =
      event === "drawn"
        ? previous || edits || sources
        : element.remote?.ask || element.hasAttribute("shares-values");
    const handling = isWanted ? loadTalk().then((talk) => talk.onCardEvent(element, event)) : undefined;
    // Only a button that was pressed has someone to tell of a failure.
    await (event === "point" ? handling : handling?.catch(() => undefined));
  },
  svgFile: async (markup: string): Promise<string> => (await loadFiles()).svgFile(markup),
  staticFile: async (view: string, markup: string): Promise<string> =>
    (await loadFiles()).staticFile(view, markup),
  interactiveFile: async (
    element: InlayWidget,
    view: string,
    run: string,
    links: boolean,
  ): Promise<string> => {
    const linker = links ? await loadLinker() : undefined;
    return (await loadFiles()).interactiveFile(view, run, shell, linker?.linkageForFile.bind(null, element));
  },
  async save(content: BlobPart | Promise<BlobPart>, name: string, type: string): Promise<void> {
    const href = URL.createObjectURL(new Blob([await content], { type }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(URL.revokeObjectURL, URL_LIFE_MS, href);
  },
  copy: async (text: string): Promise<void> => navigator.clipboard.writeText(text),
};
