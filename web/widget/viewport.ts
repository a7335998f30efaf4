// Cuts the loop between a frame's height and content that is sized from it.
//
// The frame follows its content, so `100vh`, `html{height:100%}` and `innerHeight` would chase it
// for ever. They are all pinned to one nominal height, and are real only when the height is fixed.

import { VIEWPORT_HEIGHT } from "#generated/limits.ts";
import { define } from "./patch.ts";
import { followScheme } from "./scheme.ts";
import { listen } from "./timing.ts";
import { view } from "./view.ts";

export const VIEWPORT_UNIT = /\d[dsl]?v(h|min|max)\b/i;
const EACH_UNIT = /(?<![\w#./+-])(-?[\d.]+)[dsl]?v(h|min|max)\b/gi;
const PINNED: Record<string, string> = {
  h: `var(--inlay-vh,${VIEWPORT_HEIGHT / 100}px)`,
  min: `var(--inlay-vmin,min(1vw,${VIEWPORT_HEIGHT / 100}px))`,
  max: `var(--inlay-vmax,max(1vw,${VIEWPORT_HEIGHT / 100}px))`,
};

const realInnerHeight = Object.getOwnPropertyDescriptor(window, "innerHeight")?.get;
const pinnedRules = new WeakMap<CSSStyleSheet, number>();

export function frameHeight(): number {
  return realInnerHeight?.call(window);
}

function nominalHeight(): number {
  return view.fixed ? frameHeight() : VIEWPORT_HEIGHT;
}

function pinDeclarations(style: CSSStyleDeclaration, isRoot: boolean): void {
  if (!isRoot && !VIEWPORT_UNIT.test(style.cssText)) return;
  for (const name of [...style]) {
    const value = style.getPropertyValue(name);
    const inUnits = isRoot && name.endsWith("height") ? value.replaceAll("%", "vh") : value;
    const pinned = inUnits.replace(
      EACH_UNIT,
      (_, count, unit) => `calc(${count}*${PINNED[unit.toLowerCase()]})`,
    );
    if (pinned !== value) style.setProperty(name, pinned, style.getPropertyPriority(name));
  }
}

function pinRules(rules: CSSRuleList): void {
  for (const rule of rules) {
    const { style, selectorText = "", cssRules } = rule as Partial<CSSStyleRule>;
    if (style) pinDeclarations(style, /(^|,)\s*(html|:root)\s*(,|$)/.test(selectorText));
    if (rule instanceof CSSMediaRule) followScheme(rule.media);
    if (cssRules) pinRules(cssRules);
  }
}

export function pinSheets(): void {
  for (const sheet of document.styleSheets) {
    // A linked sheet is a library's, and from another origin.
    if (sheet.href || pinnedRules.get(sheet) === sheet.cssRules.length) continue;
    pinnedRules.set(sheet, sheet.cssRules.length);
    pinRules(sheet.cssRules);
  }
}

export function pinInlineStyles(): void {
  const root = document.documentElement;
  const candidates = 'html[style],[style*="vh" i],[style*="vmin" i],[style*="vmax" i]';
  for (const element of document.querySelectorAll<HTMLElement>(candidates)) {
    if (element.style) pinDeclarations(element.style, element === root);
  }
}

export function steadyViewport(): void {
  define(window, "innerHeight", nominalHeight);
  define(document.documentElement, "clientHeight", nominalHeight);
  // Before each script, which may size a canvas from its container.
  const whileParsing = new MutationObserver(() => {
    pinSheets();
    pinInlineStyles();
  });
  whileParsing.observe(document, { childList: true, subtree: true });
  document.addEventListener("DOMContentLoaded", () => whileParsing.disconnect());

  // A resize that the widget cannot see would only make it redraw, or clear its canvas.
  const visibleSize = (): string => `${document.documentElement.offsetWidth} ${nominalHeight()}`;
  let size = visibleSize();
  listen("resize", (event) => {
    if (event.isTrusted && size === visibleSize()) event.stopImmediatePropagation();
    size = visibleSize();
  });
}
