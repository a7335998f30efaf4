// Reasons why what looks like a fault is none. Reading styles is most of what measuring costs, so
// these are asked only of a label that would otherwise be reported.

import { getComputedStyle, Number, native, SVGElement } from "../builtins.ts";
import type { Label } from "./scene.ts";

function isWithin({ element }: Label, test: (style: CSSStyleDeclaration) => boolean): boolean {
  for (let at: Element | null = element; at; at = native(at).parentElement)
    if (test(getComputedStyle(at))) return true;
  return false;
}

/** Whatever a mask hides is hidden on purpose. */
export function isMasked(label: Label): boolean {
  return isWithin(
    label,
    ({ clipPath, clip, maskImage }) => clipPath !== "none" || clip !== "auto" || maskImage !== "none",
  );
}

/** Either face of a card that flips may be the hidden one. */
export function mayFaceAway(label: Label): boolean {
  return isWithin(label, (style) => style.backfaceVisibility === "hidden");
}

/** A halo, a filter or a blend changes its colours in ways that are not worked out here. */
export function isRecoloured(label: Label): boolean {
  const { textShadow, stroke, strokeWidth } = getComputedStyle(label.element);
  const isOutlined =
    label.element instanceof SVGElement && stroke !== "none" && Number.parseFloat(strokeWidth) > 1;
  return (
    mayFaceAway(label) ||
    textShadow !== "none" ||
    isOutlined ||
    isWithin(
      label,
      ({ filter, mixBlendMode }) => /invert|bright|contrast|blur/.test(filter) || mixBlendMode !== "normal",
    )
  );
}
