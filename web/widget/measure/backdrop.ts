// What is painted behind a label or a line.

import { DOMPoint, document, Math, SVGElement, SVGGeometryElement, SVGRectElement } from "../builtins.ts";
import { isInside } from "../elements.ts";
import { contains, middleOf } from "./box.ts";
import type { Clips } from "./clips.ts";
import { type Colour, over } from "./colour.ts";
import type { Mark, Paint, Scene } from "./scene.ts";

export function covers({ element, box }: Paint, x: number, y: number): boolean {
  if (!contains(box, x, y)) return false;
  if (!(element instanceof SVGGeometryElement) || element instanceof SVGRectElement) return true;
  return element.isPointInFill(new DOMPoint(x, y).matrixTransform(element.getScreenCTM()?.inverse()));
}

/** The colour, and the opaque one that it starts from. Undefined where that cannot be told. */
export function backdropOf(mark: Mark, scene: Scene, clipOf: Clips): [Colour, Colour] | undefined {
  if (mark.ground) return [mark.ground, mark.ground];
  const { scroller, port } = clipOf(mark.element);
  const [x, y] = middleOf(mark.lines?.[0] ?? mark.box);
  // What has been scrolled out of view will be seen against what is behind its scroller.
  const outerX = Math.max(port.left + 1, Math.min(x, port.right - 1));
  const outerY = Math.max(port.top + 1, Math.min(y, port.bottom - 1));
  const body = scene.paints.slice(0, 2).filter(({ element }) => element === document.body);
  const near = [...body, ...scene.paintsAt(outerY), ...scene.paintsAt(y)].sort((a, b) => a.order - b.order);
  let [colour, base]: [Colour | undefined, Colour] = [scene.page, scene.page];
  for (const [index, paint] of near.entries()) {
    const { element, order } = paint;
    if (paint === near[index - 1] || (element === mark.element && element.localName === "canvas")) continue;
    const isBeside = scroller && element !== scroller && isInside(element, scroller);
    const [atX, atY] = isBeside ? [x, y] : [outerX, outerY];
    if (element !== document.body && !covers(paint, atX, atY)) continue;
    const isAround = isInside(mark.element, element);
    // Paint that comes later is under the label only if one of them is positioned.
    if (order >= mark.order && (element instanceof SVGElement || isAround)) continue;
    const clip = clipOf(element);
    if (!isAround && !(contains(clip, atX, atY) && (isBeside || contains(clip.port, atX, atY)))) continue;
    if (!paint.colour || !(isAround || order < mark.order)) colour = undefined;
    else if (paint.colour[3] * paint.opacity > 0.99) colour = base = paint.colour;
    else colour &&= over(paint.colour, colour, paint.opacity);
  }
  return colour && [colour, base];
}
