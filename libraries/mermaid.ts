// Mermaid bakes its colours into each drawing. So a drawing with no theme of its own is made in
// Mermaid's light one, and is inverted, with its hues kept, while the card is dark.

import type { Mermaid, MermaidConfig } from "mermaid";
import {
  CSSStyleSheet,
  document,
  JSON,
  Map,
  MutationObserver,
  Object,
  Reflect,
  realm,
  SVGSVGElement,
} from "../web/widget/builtins.ts";
import { followTheme, styleOf, variable } from "./theme.ts";

const INVERTED = "color:#000;filter:invert(.9) hue-rotate(180deg)";
/** A stock light theme keeps its colours, and gets the white page that it was made for. */
const ON_WHITE = "color:#000;filter:none;background:#fff";
const AS_CHOSEN = "color:inherit;filter:none";

const mermaid: Mermaid = Reflect.get(realm, "mermaid");
const { initialize, parse, render } = mermaid;
const sheet = new CSSStyleSheet();
document.adoptedStyleSheets.push(sheet);

let asked: MermaidConfig = {};
/** By a drawing's id, what its own text asked for. */
const own = new Map<string, MermaidConfig>();

function lookOnDark({ theme, themeVariables }: MermaidConfig): string {
  const hasColours = Object.keys(themeVariables ?? {}).some((name) => !name.startsWith("font"));
  if (hasColours || theme === "base" || theme?.includes("dark")) return AS_CHOSEN;
  return theme ? ON_WHITE : INVERTED;
}

function restyle(): void {
  const rules = [...own].map(
    ([id, config]) => `svg[id=${JSON.stringify(id)}]{${lookOnDark({ ...asked, ...config })}}`,
  );
  const isDark = styleOf(document.documentElement).colorScheme === "dark";
  sheet.replaceSync(isDark ? `svg[aria-roledescription]{${lookOnDark(asked)}}${rules.join("")}` : "");
}

/** A directive or front matter may name a theme for one drawing. */
async function readTheme(id: string, text: string): Promise<void> {
  const parsed = /theme/.test(text) && (await parse(text, { suppressErrors: true }));
  if (parsed) own.set(id, parsed.config);
  if (parsed || own.delete(id)) restyle();
}

mermaid.initialize = (config = {}): void => {
  asked = config;
  initialize({ fontFamily: variable("--font-sans"), ...config });
  restyle();
};
mermaid.initialize({ startOnLoad: true });

mermaid.render = ((id: string, text: string, ...rest: []) => {
  void readTheme(id, text);
  return render(id, text, ...rest);
}) as typeof render;

// `run` has no hook, but it puts each drawing in the place of its text.
new MutationObserver((records) => {
  for (const { addedNodes, removedNodes } of records) {
    const drawing = [...addedNodes].find((node) => node instanceof SVGSVGElement);
    const texts = [...removedNodes].filter((node) => node.nodeName === "#text");
    if (drawing?.ariaRoleDescription && texts.length > 0 && !own.has(drawing.id))
      void readTheme(drawing.id, texts.map((text) => text.textContent).join(""));
  }
}).observe(realm.document, { childList: true, subtree: true });

followTheme(restyle);
