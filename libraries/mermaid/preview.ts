// Draws each diagram of an inert document again as its lines come.
//
// Threat: Mermaid turns a source into markup, which the card has not checked. It draws labels only as SVG
// text, and at its strictest level it writes no outside address. No source can change that level.

import type { Mermaid } from "mermaid";
import {
  Array,
  document,
  MutationObserver,
  Object,
  performance,
  Reflect,
  realm,
  WeakMap,
} from "../../web/widget/builtins.ts";
import { wait } from "../../web/widget/timing.ts";
import { followTheme } from "../theme.ts";
import { FOR_A_CARD, themed } from "./themed.ts";

/** Drawing takes no more than this share of the time. */
const DRAWING_SHARE = 0.25;
/** How many blocks may be open, such as a `subgraph` in a `subgraph`. */
const OPEN_BLOCKS = 3;

const mermaid: Mermaid = Reflect.get(realm, "mermaid");
mermaid.initialize({
  ...FOR_A_CARD,
  startOnLoad: false,
  securityLevel: "stricter",
  suppressErrorRendering: true,
});

let drawn = new WeakMap<Element, string>();
const holders = new WeakMap<Element, HTMLElement>();
let [isDrawing, isStale, drawings] = [false, false, 0];

function sourceOf(element: Element): string {
  const isLast = !element.nextSibling && document.readyState === "loading";
  const text = [...element.childNodes]
    .map((node) => (node.nodeName === "BR" ? "<br>" : node.textContent))
    .join("");
  return isLast ? text.slice(0, text.lastIndexOf("\n") + 1) : text;
}

/** What closes its open blocks. */
async function endingOf(source: string): Promise<string | undefined> {
  const endings = ["\nend", "\n}"].flatMap((end) =>
    Array.from({ length: OPEN_BLOCKS }, (_, depth) => end.repeat(depth + 1)),
  );
  for (const ending of ["", ...endings])
    if (await mermaid.parse(source + ending, { suppressErrors: true })) return ending;
  return undefined;
}

async function draw(element: HTMLElement, written: string): Promise<void> {
  const ending = await endingOf(themed(written, true).source);
  if (ending === undefined) return;
  const { source, style } = themed(written + ending, false);
  const { svg } = await mermaid.render(`inlay-diagram-${++drawings}`, source);
  // The parser is still adding to the element, so the drawing goes beside it.
  const holder = holders.get(element) ?? document.createElement("div");
  holders.set(element, Object.assign(holder, { innerHTML: svg }));
  holder.style.cssText = style;
  element.style.display = "none";
  element.before(holder);
}

async function drawAll(): Promise<void> {
  isStale = true;
  if (isDrawing) return;
  for (isDrawing = true; isStale; ) {
    isStale = false;
    const start = performance.now();
    for (const element of document.querySelectorAll<HTMLElement>(".mermaid:not(svg)")) {
      const source = sourceOf(element);
      if (drawn.get(element) === source) continue;
      drawn.set(element, source);
      // What does not parse yet leaves the last drawing in place.
      await draw(element, source).catch(() => undefined);
    }
    await wait((performance.now() - start) * (1 / DRAWING_SHARE - 1));
  }
  isDrawing = false;
}

new MutationObserver(drawAll).observe(document.body ?? document, {
  childList: true,
  characterData: true,
  subtree: true,
});
document.addEventListener("readystatechange", drawAll);
followTheme(() => {
  drawn = new WeakMap();
  void drawAll();
});
