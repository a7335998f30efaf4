// Applies the card's theme and mode. The sheets are adopted, so the document holds only the source.

import baseCss from "#built/base.css.txt";
import type { View } from "#generated/wire.ts";
import { Boolean, CSSStyleSheet, dispatchEvent, document, Event } from "./builtins.ts";
import { runEach } from "./isolation.ts";
import { THEME_CHANGED } from "./protocol.ts";
import { applyLocale } from "./shims/locale.ts";

/** No one reads a diagram's source. In a preview it is a placeholder until it can be drawn. */
const UNDRAWN_DIAGRAM =
  ".mermaid:not(svg,:has(svg)){height:160px;overflow:hidden;border-radius:var(--border-radius-lg);background:var(--color-background-secondary);font-size:0!important}";

const themed = new CSSStyleSheet();
/** For `layout/fit.ts`. */
export const fitted = new CSSStyleSheet();
const listeners: (() => void)[] = [];

export let view: View;
let scrolls = false;
/** As the card gave it. `view` differs while the widget is held in an older theme. */
let given: View;
let isHeld = (): boolean => false;

export function adoptSheets(isLive: boolean): void {
  const base = new CSSStyleSheet();
  base.replaceSync(baseCss + (isLive ? "" : UNDRAWN_DIAGRAM));
  document.adoptedStyleSheets = [base, themed, fitted];
}

export function onView(listener: () => void): void {
  listeners.push(listener);
}

export type Theme = Pick<View, "scheme" | "variables">;

/** With `theme`, the widget goes back to that one first. */
export function holdThemeWhile(test: () => boolean, theme?: Theme): void {
  isHeld = test;
  view = { ...view, ...theme };
  applyView();
}

/** The card's theme, if the widget is held in another. */
export function wantedTheme(): string | undefined {
  return view === given ? undefined : given.variables;
}

/** With no argument, applies the last view to a new document. */
export function applyView(next: View = given): void {
  const differs = view && view.variables !== next.variables;
  const themeChanged = differs && !isHeld();
  given = next;
  view = differs && !themeChanged ? { ...next, variables: view.variables, scheme: view.scheme } : next;
  applyLocale(view);
  restyle();
  if (themeChanged) dispatchEvent(new Event(THEME_CHANGED));
  runEach(...listeners);
}

/** A frame that follows its content hides its scrollbar, which would flicker as it grew. */
export function setTooTall(tooTall: boolean): void {
  if (scrolls === tooTall) return;
  scrolls = tooTall;
  restyle();
}

export function zoomFactor(): number {
  return (view.zoom ?? 100) / 100;
}

function restyle(): void {
  const zoom = zoomFactor();
  themed.replaceSync(
    [
      `@layer inlay{:root{${view.variables}}}`,
      wantedTheme() && "@layer inlay{:root{background:var(--color-background-primary)}}",
      view.fixed && ":root{--inlay-vh:1vh;--inlay-vmin:1vmin;--inlay-vmax:1vmax}",
      (view.fixed || scrolls || zoom > 1) && ":root{overflow:auto}",
      zoom > 1 &&
        `:root{cursor:all-scroll;-webkit-user-select:none;user-select:none;scrollbar-width:none}body{scale:${zoom};transform-origin:0 0}`,
      view.fullscreen &&
        view.zoom &&
        "body:not(:has(>:not(svg,style)))>svg{width:100%!important;max-width:none!important;height:100vh!important}",
      view.paused && "*,::before,::after{animation-play-state:paused!important}",
    ]
      .filter(Boolean)
      .join(""),
  );
}
