// Keeps markup from holding the two attributes that lead round the other guards.
//
// Threat: a nested `srcdoc` frame has fresh globals, WebRTC among them, and `rel=preconnect` opens
// a connection that no policy covers.
//
// Wherever such a name could be an attribute's, its first letter is written as an escape. Text, a
// value, a script or a style reads the escape as the letter; an attribute's name does not. Context
// only chooses which escape, so misreading it is no way round the guard. The cost: where nothing
// decodes escapes, as in `<script type=text/plain>`, `srcdoc=` shows one.

import { Function, RegExp, String } from "../builtins.ts";

const CONNECTS = "preconnect|dns-prefetch";
/** A reference could spell the word, and so could the next `document.write`. */
const RISKY_VALUE = `("[^"]*|'[^']*|[^ >]*)(${CONNECTS}|&#|$)`;
const RISKY_NAME = new RegExp(`(?<![^\\s/"'>])(srcdoc\\s*(=|$)|rel\\s*(=\\s*${RISKY_VALUE}|$))`, "gi");
const RISKY_REL = new RegExp(CONNECTS, "i");
/** A script, a style, or a place where their tags are only text. */
const REGION =
  /(<script\b.*?(?:<\/script|$))|(<style\b.*?(?:<\/style|$))|<textarea\b.*?(?:<\/textarea|$)|<!-{2}.*?(?:-->|$)/gis;
const HEX: Record<string, string> = { r: "72", R: "52", s: "73", S: "53" };

// Bound now, because the widget can replace anything on a prototype.
const call = Function.prototype.call;
const exec: (pattern: RegExp, text: string) => RegExpExecArray | null = call.bind(RegExp.prototype.exec);
const slice: (text: string, from: number, to?: number) => string = call.bind(String.prototype.slice);

function find(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return exec(pattern, text);
}

export function isRiskyRel(rel: string): boolean {
  return find(RISKY_REL, rel, 0) !== null;
}

/** It adds no line, so errors keep their numbers. */
export function withoutRiskyAttributes(markup: string): string {
  let result = "";
  let copied = 0;
  let region: RegExpExecArray | null = null;
  let regionEnd = 0;
  for (let name = find(RISKY_NAME, markup, 0); name; name = find(RISKY_NAME, markup, copied)) {
    while (regionEnd <= name.index) {
      region = find(REGION, markup, regionEnd);
      regionEnd = region ? region.index + region[0].length : markup.length;
    }
    const around = region && region.index < name.index ? region : undefined;
    const hex = HEX[markup[name.index] as string];
    const letter = around?.[1] ? `\\u00${hex}` : around?.[2] ? `\\0000${hex}` : `&#x${hex};`;
    result += slice(markup, copied, name.index) + letter;
    copied = name.index + 1;
  }
  return result + slice(markup, copied);
}
