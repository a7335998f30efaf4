// The theme, for the adapters that are appended to the charting libraries.

import { Array, addEventListener, document, getComputedStyle, Reflect } from "../web/widget/builtins.ts";
import { isolated } from "../web/widget/isolation.ts";
import { THEME_CHANGED } from "../web/widget/protocol.ts";

/** The runtime takes any other reading of a colour for a widget that will not follow the theme. */
export const styleOf: typeof getComputedStyle =
  Reflect.get(getComputedStyle, "unwatched") ?? getComputedStyle;

export function variable(name: string): string {
  return styleOf(document.documentElement).getPropertyValue(name).trim();
}

export function series(): string[] {
  return Array.from({ length: 8 }, (_, index) => variable(`--viz-series-${index + 1}`));
}

/** Runs `apply` now and after each change of theme. */
export function followTheme(apply: () => void): void {
  apply();
  addEventListener(THEME_CHANGED, isolated(apply));
}
