// Gives a widget `inlay.data` and `inlay.csv`, ahead of its own scripts.
//
// This is a bundle of its own, `data.js`, which the linker loads on first need.

import reader from "#built/csv.txt";
import { inlineJson } from "../shell/inline-json.ts";
import type { InlayWidget } from "./types.ts";

/** One line of script, unless the source has no use for it. */
export function dataScript(card: InlayWidget, source: string): string {
  const pairs = (card.accepted?.sources ?? []).map(({ name, text }) => [name, text]);
  if (pairs.length === 0 && !/inlay\??\.(data|csv)/.test(source)) return "";
  return `{const DATA=${inlineJson(pairs)};${reader}}`;
}
