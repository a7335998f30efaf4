// Gives Mermaid the theme's font, and reports the errors that it would only draw.

import type { Mermaid } from "mermaid";
import { document, Reflect, realm } from "../web/widget/builtins.ts";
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

let [hasFailed, rendering] = [false, 0];

function failed(error: unknown): void {
  // A parse error quotes its line after the line's number.
  const [, cause] = /^\s*\d+ \| *(.+)/m.exec(`${(error as Error | undefined)?.message ?? error}`) ?? [];
  hasFailed = true;
  libraryFailed("Mermaid", error, cause);
}

mermaid.parseError = failed;

mermaid.render = (async (id: string, text: string, ...rest: []) => {
  rendering++;
  try {
    return await render(id, text, ...rest);
  } catch (error) {
    failed(error);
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
      ? [{ kind: "library-error", library: "Mermaid", subject: "Syntax error in text" }]
      : [],
});
