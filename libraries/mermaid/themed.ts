// Gives a diagram the card's colours. Mermaid's drawings read CSS variables, so they follow a change of theme.

import { Array, Object } from "../../web/widget/builtins.ts";
import { resolved } from "../../web/widget/shims/variables.ts";

/** Its own spacing is for a whole window. A narrower drawing shrinks less, and so has larger text. */
const COMPACT = { nodeSpacing: 24, rankSpacing: 40, minNodeWidth: 48 };
/** A widget's own settings go over these. A Gantt chart would be 1,200 px, which no card is. */
export const FOR_A_CARD = { flowchart: COMPACT, state: COMPACT, gantt: { useWidth: 680 } };

/** Its author chose these for Mermaid's own light theme, whose text is dark. */
const OWN_COLOURS = /\btheme(Variables)?["']?\s*:|\b(fill|color)\s*:(?!\s*var\()|^\s*(rect|box)\s+(rgb|#)/m;
/** Only this theme takes all its colours from variables. It goes last, so that an error keeps its line. */
const BASE_THEME = '\n%%{init:{"theme":"base"}}%%';

const HUES = ["blue", "amber", "teal", "pink", "purple", "green", "coral", "gray"];
const SLOTS = Array.from({ length: 12 }, (_, slot) => slot);
/** Each of the card's variables, and those of Mermaid's that take it. */
const ROLES = {
  "color-background-primary":
    "background edgeLabelBackground relationLabelBackground rowOdd pieSectionTextColor pieStrokeColor sequenceNumberColor",
  "color-text-primary": `primaryTextColor secondaryTextColor tertiaryTextColor textColor noteTextColor titleColor taskTextColor taskTextDarkColor taskTextOutsideColor pieTitleTextColor pieLegendTextColor ${SLOTS.map((slot) => `cScaleLabel${slot}`).join(" ")}`,
  "color-text-secondary": "lineColor signalColor arrowheadColor",
  "color-background-info": "primaryColor",
  "color-border-info": "primaryBorderColor",
  "color-background-secondary":
    "secondaryColor tertiaryColor noteBkgColor rowEven doneTaskBkgColor altSectionBkgColor activeTaskBkgColor",
  "color-border-primary":
    "secondaryBorderColor tertiaryBorderColor noteBorderColor actorLineColor gridColor pieOuterStrokeColor",
  "color-background-danger": "critBkgColor",
};
const DECLARATIONS = [
  ...Object.entries(ROLES).flatMap(([ours, theirs]) => theirs.split(" ").map((name) => [name, ours])),
  ...SLOTS.map((slot) => [`pie${slot + 1}`, `viz-series-${slot + 1}`]),
  ...SLOTS.map((slot) => [`cScale${slot}`, `c-${HUES[slot % HUES.length]}-fill`]),
].map(([theirs, ours]) => `--mermaid-${theirs}:var(--${ours});`);

export interface Themed {
  source: string;
  /** For the drawing, or an element around it. */
  style: string;
}

/** Mermaid's grammar has no brackets in a colour, so a variable in the source is given its value. */
export function themed(source: string, hasOwnTheme: boolean): Themed {
  if (hasOwnTheme || OWN_COLOURS.test(source)) return { source: resolved(source), style: "" };
  return { source: resolved(source) + BASE_THEME, style: `${DECLARATIONS.join("")}--mermaid-pieOpacity:1;` };
}
