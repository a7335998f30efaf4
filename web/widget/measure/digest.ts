// One line on what a widget shows, by which a model can tell that it is what was meant.

import { document, Set } from "../builtins.ts";
import { excerpt } from "../channel.ts";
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
const PARTS_QUOTED = 6;
const LABEL_LENGTH = 24;

/** Half of a number would be read as the number. */
function shortened(text: string): string {
  if (text.length <= LABEL_LENGTH) return excerpt(text, LABEL_LENGTH);
  const start = excerpt(text, LABEL_LENGTH);
  const isInFigure = /^[\d.,]/.test(text.slice(start.length));
  return `${isInFigure ? start.replace(/[\d.,]+$/, "") : start}…`;
}

export function digestOf({ labels }: Scene): string {
  let counts = "";
  for (const name in PARTS) {
    const { length } = [...document.querySelectorAll(PARTS[name as keyof typeof PARTS])].filter(isVisible);
    if (length) counts += `${name}: ${length}; `;
  }
  for (const summary of partSummaries().slice(0, PARTS_QUOTED)) counts += `${excerpt(summary, 120)}; `;
  const first = [...new Set(labels.map(({ text }) => shortened(text)))].slice(0, LABELS_QUOTED);
  return `${document.documentElement.offsetHeight} px high; ${counts}labels: ${labels.length}${first.length ? `, from ${first.join(" | ")}` : ""}`;
}
