// Gives `var(--x)` its value, for an API that takes only a plain colour.

import { document, getComputedStyle } from "../builtins.ts";

const VARIABLE = /var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)/g;

/** In an adapter, the reading tells the runtime that the widget must be redrawn for a new theme. */
export function resolved<T>(value: T): T | string {
  if (typeof value !== "string" || !value.includes("var(")) return value;
  const style = getComputedStyle(document.body ?? document.documentElement);
  return value.replace(VARIABLE, (whole, name, fallback = whole) => style.getPropertyValue(name) || fallback);
}
