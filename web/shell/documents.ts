// Builds the two kinds of widget document.

import widgetScript from "#built/widget.txt";
import type { ToFrame, View } from "#generated/wire.ts";
import { withoutRiskyAttributes } from "../widget/guards/markup.ts";
import type { Boot, Linkage } from "../widget/protocol.ts";
import { inlineJson } from "./inline-json.ts";

export type Run = Extract<ToFrame, { type: "run" }>;

// The shell's own policy is inherited and says what may load. These only add to it.
const LIVE_POLICY = "require-trusted-types-for 'script';trusted-types default";

/** Under this, writing the files into the document is as quick as waiting for them. */
const WRITTEN_UNITS = 32_768;

let canWait = true;

/** Whether its document waits for its files: see `web/widget/loading/parser-hold.ts`. */
export function awaitsFiles({ items }: Linkage): boolean {
  return canWait && items.reduce((units, item) => units + item.length, 0) > WRITTEN_UNITS;
}

export function stopAwaitingFiles(): void {
  canWait = false;
}

/**
 * An engine compiles a script once for all documents, if its text, its nonce and its place are the same in each.
 * So this comes first, and only defines a function.
 */
const RUNTIME = `<script>document.currentScript.remove();self.startInlay=(function(BOOT){delete self.startInlay;${widgetScript}})//# sourceURL=inlay</script>`;

/** All on one line, so that a script error's line number is the source's own. */
function prelude(policy: string, nonce: string, boot: Boot, linkage?: Linkage): string {
  return (
    `<!doctype html>${RUNTIME}<meta http-equiv=Content-Security-Policy content="${policy}">` +
    // Otherwise `#x` would resolve against the host page's address, and leave the widget.
    "<base href=about:srcdoc>" +
    (boot.live?.files === "written" ? `<script type=application/json>[${linkage?.items}]</script>` : "") +
    `<script nonce="${nonce}">{${linkage?.csvScript ?? ""}}startInlay(${inlineJson(boot)})//# sourceURL=inlay</script>`
  );
}

/** Only our script has the nonce, so neither the widget's scripts nor its handlers run. */
export function inertDocument(view: View): string {
  const nonce = crypto.getRandomValues(new Uint32Array(4)).join("");
  return prelude(`script-src 'nonce-${nonce}'`, nonce, { view });
}

export function liveDocument(
  document: number,
  { page, saved, start }: Run,
  view: View,
  linkage: Linkage | undefined,
  isRedraw = false,
): string {
  const files = linkage ? (awaitsFiles(linkage) ? "awaited" : "written") : "none";
  const head = prelude(LIVE_POLICY, "", { view, live: { document, saved, start, isRedraw, files } }, linkage);
  // A fragment's first script expects a body. A whole document's own tag merges into this one.
  return `${head}<body>${withoutRiskyAttributes(linkage?.page ?? page)}`;
}
