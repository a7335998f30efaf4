// Gives a widget `inlay`, ahead of its own scripts.

import reader from "#built/csv.txt";
import type { InlayWidget } from "../element/types.ts";
import { inlineJson } from "../shell/inline-json.ts";

/** One line of script, unless the source has no use for it, and so may mean something else by the name. */
export function dataScript(card: InlayWidget, source: string): string {
  const pairs = (card.accepted?.sources ?? []).map(({ name, text }) => [name, text]);
  if (pairs.length === 0 && !/inlay\??\.(data|csv)/.test(source)) return "";
  return `{const DATA=${inlineJson(pairs)};${reader}}`;
}
