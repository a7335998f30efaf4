// Gives Mermaid the theme's font, and reports the errors that it would only draw.

import type { Mermaid } from "mermaid";
import { document, MutationObserver, Number, Reflect, realm } from "../web/widget/builtins.ts";
import { libraryFailed, probe } from "./report.ts";
import { variable } from "./theme.ts";

/** Its own is 1,200 px, which no card is. */
const GANTT_WIDTH = 680;

const mermaid: Mermaid = Reflect.get(realm, "mermaid");
const { initialize, render } = mermaid;

mermaid.initialize = (config = {}): void =>
  initialize({
    fontFamily: variable("--font-sans"),
    ...config,
    gantt: { useWidth: GANTT_WIDTH, ...config.gantt },
  });
mermaid.initialize({ startOnLoad: true });

let [lastText, hasFailed, rendering] = ["", false, 0];

function failed(error: unknown, text: string): void {
  const line = Number(/line (\d+)/.exec(`${(error as Error | undefined)?.message ?? error}`)?.[1] ?? 1);
  hasFailed = true;
  libraryFailed("Mermaid", error, text.trim().split("\n")[line - 1]?.trim());
}

// `run` does not say which drawing failed, but it takes each one's text out of the document first.
new MutationObserver((records) => {
  for (const { target, removedNodes } of records) {
    const text = [...removedNodes]
      .map((node) => (node.nodeName === "#text" ? node.textContent : ""))
      .join("");
    if (text && (target as Element).hasAttribute?.("data-processed")) lastText = text;
  }
}).observe(realm.document, { childList: true, subtree: true });
mermaid.parseError = (error): void => failed(error, lastText);

mermaid.render = (async (id: string, text: string, ...rest: []) => {
  [lastText, rendering] = [text, rendering + 1];
  try {
    return await render(id, text, ...rest);
  } catch (error) {
    failed(error, text);
    throw error;
  } finally {
    rendering--;
  }
}) as typeof render;

probe({
  isBusy: () =>
    rendering > 0 || (!hasFailed && !!document.querySelector(".mermaid[data-processed]:not(:has(>svg))")),
  // For a widget that has set its own `parseError`.
  read: () =>
    !hasFailed && document.querySelector("svg[aria-roledescription=error]")
      ? [{ sign: "library-error", library: "Mermaid", subject: "Syntax error in text" }]
      : [],
});
