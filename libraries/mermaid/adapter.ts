// Gives Mermaid the theme's font and colours, and reports the errors that it would only draw.

import type { Mermaid, RunOptions } from "mermaid";
import { Array, Boolean, document, Reflect, realm, WeakSet } from "../../web/widget/builtins.ts";
import { libraryFailed, probe } from "../report.ts";
import { variable } from "../theme.ts";
import { FOR_A_CARD, themed } from "./themed.ts";

const mermaid: Mermaid = Reflect.get(realm, "mermaid");
const { initialize, render, run } = mermaid;
let [hasOwnTheme, startsOnLoad] = [false, true];
const prepared = new WeakSet<Element>();

function prepare({ nodes, querySelector = ".mermaid" }: RunOptions = {}): void {
  for (const node of Array.from(nodes ?? document.querySelectorAll<HTMLElement>(querySelector))) {
    if (prepared.has(node) || node.hasAttribute("data-processed") || node.closest("svg")) continue;
    // Mermaid reads the markup, in which a label may have tags.
    const { source, style } = themed(node.innerHTML, hasOwnTheme);
    node.innerHTML = source;
    node.setAttribute("style", style + (node.getAttribute("style") ?? ""));
    prepared.add(node);
  }
}

mermaid.initialize = (config = {}): void => {
  hasOwnTheme = Boolean(config.theme ?? config.themeVariables);
  startsOnLoad = config.startOnLoad ?? true;
  initialize({
    fontFamily: variable("--font-sans"),
    ...config,
    flowchart: { ...FOR_A_CARD.flowchart, ...config.flowchart },
    state: { ...FOR_A_CARD.state, ...config.state },
    gantt: { ...FOR_A_CARD.gantt, ...config.gantt },
  });
};
mermaid.initialize({ startOnLoad: true });
// This is the last event before Mermaid's own listener for `load`, which does not go through `mermaid.run`.
document.addEventListener("readystatechange", () => {
  if (document.readyState === "complete" && startsOnLoad) prepare();
});

mermaid.run = (options): Promise<void> => {
  prepare(options);
  return run(options);
};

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
    const { source, style } = themed(text, hasOwnTheme);
    const drawn = await render(id, source, ...rest);
    return { ...drawn, svg: drawn.svg.replace(/(?<=^<svg[^>]* style=")/, () => style) };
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
