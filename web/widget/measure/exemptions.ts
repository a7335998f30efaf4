// Reasons why what looks like a fault is none. Reading styles is most of what measuring costs, so
// these are asked only of a label that would otherwise be reported.

import { document, getComputedStyle, Math, Number, native, SVGElement } from "../builtins.ts";
import { FORMULA, isInside, isWithin } from "../elements.ts";
import { middleOf } from "./box.ts";
import type { Mark, Paint, Scene } from "./scene.ts";

export function isSmallOnPurpose({ element }: Mark): boolean {
  return native(element).closest(`sub,sup,[baseline-shift],${FORMULA}`) !== null;
}

/** Something opaque lies over it, such as an opening screen. Only the browser knows the order of layers. */
export function isCovered({ element, lines, box }: Mark, scene: Scene): boolean {
  const [x, y] = middleOf(lines?.[0] ?? box);
  const isOpaque = ({ element: other, colour, opacity }: Paint): boolean =>
    (colour?.[3] ?? 1) * opacity > 0.7 &&
    !isInside(element, other) &&
    !/canvas|img|input/.test(other.localName);
  const opaque = scene.paintsAt(y).filter(isOpaque);
  const stack = opaque.length > 0 ? document.elementsFromPoint(x, y) : [];
  const above = stack.slice(0, Math.max(0, stack.indexOf(element)));
  return opaque.some((paint) => above.includes(paint.element));
}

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

/** The browser finds nothing at a face that is turned away. */
export function facesAway(label: Mark): boolean {
  return (
    mayFaceAway(label) &&
    !document.elementsFromPoint(...middleOf(label.lines?.[0] ?? label.box)).includes(label.element)
  );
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
