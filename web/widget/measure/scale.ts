// How much transforms have scaled a label, and whether they have turned it.

import {
  DOMMatrix,
  getComputedStyle,
  Math,
  SVGForeignObjectElement,
  SVGGraphicsElement,
} from "../builtins.ts";
import { inherited } from "../elements.ts";

export interface Scale {
  scale: number;
  isSlanted: boolean;
}

/** `lineHeight` is the drawn height of the label's first line, in its own font sizes. */
export type Scales = (element: Element, lineHeight: number) => Scale;

const PLAIN: Scale = { scale: 1, isSlanted: false };

function transformed(outer: Scale, matrix: DOMMatrix | null): Scale {
  if (!matrix) return outer;
  // An `SVGMatrix` has no `is2D`.
  const isSlanted = Math.min(Math.abs(matrix.a), Math.abs(matrix.b)) > 0.02 || matrix.is2D === false;
  return { scale: outer.scale * Math.hypot(matrix.c, matrix.d), isSlanted: outer.isSlanted || isSlanted };
}

export function scales(): Scales {
  const inHtml = inherited(PLAIN, (element, outer) => {
    if (element instanceof SVGForeignObjectElement) return transformed(PLAIN, element.getScreenCTM());
    const { transform } = getComputedStyle(element);
    return transform === "none" ? outer : transformed(outer, new DOMMatrix(transform));
  });
  return (element, lineHeight) => {
    if (element instanceof SVGGraphicsElement) return transformed(PLAIN, element.getScreenCTM());
    // `transform` is the slowest style to read, and a line of ordinary height has none to speak of.
    return lineHeight > 1.1 && lineHeight < 1.5 ? PLAIN : inHtml(element);
  };
}
