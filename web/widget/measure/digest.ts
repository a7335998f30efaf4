// One line on what a widget shows, by which a model can tell that it is what was meant.

import { DIGEST_BYTES } from "#generated/limits.ts";
import { Blob, document, Set } from "../builtins.ts";
import { DRAWINGS, isVisible } from "../elements.ts";
import { partSummaries } from "../parts/parts.ts";
import type { Scene } from "./scene.ts";

const PARTS = {
  drawings: DRAWINGS,
  canvases: "canvas",
  tables: "table",
  controls: "button,input,select,textarea",
};
const LABELS_QUOTED = 8;
const LABEL_LENGTH = 24;
const SUMMARY_LENGTH = 140;
/** As the mark of a cut takes, in UTF-8. */
const MARK_BYTES = 3;

/** Half of a number would be read as the number. */
function shortened(text: string, length: number): string {
  if (text.length <= length) return text;
  const start = text.slice(0, length);
  return `${/[\d.,]/.test(text.charAt(length)) ? start.replace(/[\d.,]+$/, "") : start}…`;
}

export function digestOf({ labels }: Scene): string {
  let counts = "";
  for (const name in PARTS) {
    const { length } = [...document.querySelectorAll(PARTS[name as keyof typeof PARTS])].filter(isVisible);
    if (length) counts += `${name}: ${length}; `;
  }
  const first = [...new Set(labels.map(({ text }) => shortened(text, LABEL_LENGTH)))].slice(0, LABELS_QUOTED);
  const pieces = [
    ...partSummaries().map((summary) => `${shortened(summary, SUMMARY_LENGTH)}; `),
    `labels: ${labels.length}`,
    ...first.map((label, index) => `${index === 0 ? ", from" : " |"} ${label}`),
  ];
  let digest = `${document.documentElement.offsetHeight} px high; ${counts}`;
  for (const piece of pieces) {
    if (new Blob([digest + piece]).size + MARK_BYTES > DIGEST_BYTES) return `${digest}…`;
    digest += piece;
  }
  return digest;
}
