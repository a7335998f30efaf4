// Reasons why what looks like a fault is none. Reading styles is most of what measuring costs, so
// these are asked only of a label that would otherwise be reported.

import { getComputedStyle, Number, SVGElement } from "../builtins.ts";
import { isWithin } from "../elements.ts";
import type { Mark } from "./scene.ts";

/** Whatever a mask hides is hidden on purpose. */
export function isMasked(label: Mark): boolean {
  return isWithin(
    label.element,
    ({ clipPath, clip, maskImage }) => clipPath !== "none" || clip !== "auto" || maskImage !== "none",
  );
}

/** Either face of a card that flips may be the hidden one. */
export function mayFaceAway(label: Mark): boolean {
  return isWithin(label.element, (style) => style.backfaceVisibility === "hidden");
}

/** A halo, a filter or a blend changes its colours in ways that are not worked out here. */
export function isRecoloured(label: Mark): boolean {
  const { textShadow, stroke, strokeWidth } = getComputedStyle(label.element);
  const isOutlined =
    label.lines !== undefined &&
    label.element instanceof SVGElement &&
    stroke !== "none" &&
    Number.parseFloat(strokeWidth) > 1;
  return (
    mayFaceAway(label) ||
    textShadow !== "none" ||
    isOutlined ||
    isWithin(
      label.element,
      ({ filter, mixBlendMode }) => /invert|bright|contrast|blur/.test(filter) || mixBlendMode !== "normal",
    )
  );
}
