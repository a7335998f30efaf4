// Keeps theme-coloured text readable on a background that the widget fixed.
//
// A widget with `background:#fff` and no text colour would be white on white in the dark theme.
// A colour that the widget chose is left alone, and reported if it is too faint.

import { MIN_CONTRAST } from "#generated/limits.ts";
import { document, getComputedStyle, native, String, SVGElement } from "../builtins.ts";
import { OUR_ANIMATION } from "../elements.ts";
import { contrast, inkOn, parseColour } from "../measure/colour.ts";
import { isRecoloured } from "../measure/excuses.ts";
import { backdropOf, readScene } from "../measure/scene.ts";

let rescues: Animation[] = [];

export function rescueText(): void {
  for (const rescue of rescues) rescue.cancel();
  rescues = [];
  const root = getComputedStyle(document.documentElement);
  const themed = ["primary", "secondary", "tertiary"].map((level) =>
    String(parseColour(root.getPropertyValue(`--color-text-${level}`))),
  );
  const scene = readScene();
  const fixes = scene.labels.flatMap((label) => {
    const backdrop = label.colour && themed.includes(String(label.colour)) && backdropOf(label, scene);
    if (!label.colour || !backdrop || contrast(label.colour, backdrop) >= MIN_CONTRAST || isRecoloured(label))
      return [];
    return [{ element: label.element, colour: inkOn(backdrop) }];
  });
  // A finished animation restyles an element and leaves its markup as the model wrote it.
  rescues = fixes.map(({ element, colour }) => {
    const property = element instanceof SVGElement ? "fill" : "color";
    return native(element).animate({ [property]: [colour, colour] }, { id: OUR_ANIMATION, fill: "forwards" });
  });
}
