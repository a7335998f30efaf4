// Cuts the loop between a frame's height and content that is sized from it.
//
// The frame follows its content, so `100vh`, `html{height:100%}` and `innerHeight` would chase it
// for ever. They are all pinned to one nominal height, and are real only when the height is fixed.

import { VIEWPORT_HEIGHT } from "#generated/limits.ts";
import {
  CSSMediaRule,
  document,
  frameHeight,
  MutationObserver,
  native,
  realm,
  WeakMap,
} from "../builtins.ts";
import { isolated } from "../isolation.ts";
import { patchGetter } from "../patch.ts";
import { followScheme } from "../shims/scheme.ts";
import { listen } from "../timing.ts";
import { view } from "../view.ts";

export const VIEWPORT_UNIT = /\d[dsl]?v(h|min|max)\b/i;
/** Strings and URLs are matched so that what looks like a length in them is passed over. */
const EACH_LENGTH =
  /"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|url\([^"')]*\)|(?<![\w#./+-])(-?[\d.]+)(?:%|[dsl]?v(h|min|max)\b)/gi;
const HEIGHT = /^(min-|max-)?(height|block-size)$/;
const PINNED: Record<string, string> = {
  h: `var(--inlay-vh,${VIEWPORT_HEIGHT / 100}px)`,
  min: `var(--inlay-vmin,min(1vw,${VIEWPORT_HEIGHT / 100}px))`,
  max: `var(--inlay-vmax,max(1vw,${VIEWPORT_HEIGHT / 100}px))`,
};
/** A rule may name other elements too. Below the root, `base.css` makes this a real percent again. */
const PINNED_PERCENT = `var(--inlay-percent,${PINNED.h})`;

const pinnedRules = new WeakMap<CSSStyleSheet, number>();

function nominalHeight(): number {
  return view.fixed ? frameHeight() : VIEWPORT_HEIGHT;
}

/** `mayBeRoot`: the declarations reach the root, the one element whose percentages are of the frame. */
function pinDeclarations(style: CSSStyleDeclaration, mayBeRoot: boolean): void {
  if (!mayBeRoot && !VIEWPORT_UNIT.test(style.cssText)) return;
  for (const name of [...style]) {
    const value = style.getPropertyValue(name);
    const pinned = value.replace(EACH_LENGTH, (whole, count, axis) => {
      if (axis) return `calc(${count}*${PINNED[axis.toLowerCase()]})`;
      return count && mayBeRoot && HEIGHT.test(name) ? `calc(${count}*${PINNED_PERCENT})` : whole;
    });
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
    const { style } = native(element);
    if (style) pinDeclarations(style, element === root);
  }
}

export function pinStyles(): void {
  pinSheets();
  pinInlineStyles();
}

export function steadyViewport(): void {
  patchGetter("innerHeight", nominalHeight);
  patchGetter("document.documentElement.clientHeight", nominalHeight);
  // Before each script, which may size a canvas from its container.
  const whileParsing = new MutationObserver(isolated(pinStyles));
  whileParsing.observe(realm.document, { childList: true, subtree: true });
  listen("DOMContentLoaded", () => whileParsing.disconnect());

  // A resize that the widget cannot see would only make it redraw, or clear its canvas.
  const visibleSize = (): string => `${document.documentElement.offsetWidth} ${nominalHeight()}`;
  let size = visibleSize();
  listen("resize", (event) => {
    if (event.isTrusted && size === visibleSize()) event.stopImmediatePropagation();
    size = visibleSize();
  });
}
