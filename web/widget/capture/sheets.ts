// The text of the style sheets that are in force.

import baseCss from "#built/base.css.txt";
import { CSSStyleSheet, document } from "../builtins.ts";

function serialised(sheet: CSSStyleSheet): string {
  return [...sheet.cssRules].map((rule) => rule.cssText).join("\n");
}

/**
 * The source, unless a script has changed the sheet. The CSSOM cannot write a shorthand that uses
 * a variable and is partly overridden: see `unwritten`.
 */
export function textOf(sheet: CSSStyleSheet): string {
  const source = sheet.ownerNode?.textContent ?? baseCss;
  const fresh = new CSSStyleSheet();
  fresh.replaceSync(source);
  const current = serialised(sheet);
  return current === serialised(fresh) ? source : current;
}

/** The frame's defaults, theme and mode, and whatever a library or the widget has adopted. */
export function adoptedCss(): string {
  return document.adoptedStyleSheets.map(textOf).join("\n");
}

/** The properties that are set, but whose values this text of the declarations has lost. */
export function unwritten(declarations: string): string[] {
  return [...declarations.matchAll(/([\w-]+): (?: ?!important)?;/g)].map(([, name]) => name as string);
}

/** Passes each selector list and each at-rule's prelude through `change`. */
export function withPreludes(css: string, change: (prelude: string) => string): string {
  return css.replace(/[^{};]+[{};]?/g, (part) =>
    part.endsWith("{") ? `${change(part.slice(0, -1))}{` : part,
  );
}
