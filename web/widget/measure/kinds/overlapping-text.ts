// Labels that are on top of each other.

import type { Observation } from "#generated/wire.ts";
import { getComputedStyle, Math, native, SVGElement } from "../../builtins.ts";
import { FORMULA, inherited, isInside } from "../../elements.ts";
import { covers } from "../backdrop.ts";
import { type Box, common, middleOf, overlap } from "../box.ts";
import type { Clips } from "../clips.ts";
import { isCovered, isMasked, mayFaceAway } from "../exemptions.ts";
import { about, quoted, READABLE, wholePixels } from "../observation.ts";
import type { Label, Paint, Scene } from "../scene.ts";

export function overlaps(labels: Label[], scene: Scene, clipOf: Clips): Observation[] {
  /** The nearest ancestor that is taken out of the flow, and so may be stacked in any order. */
  const layerOf = inherited<Element | null>(null, (element, parent) =>
    /absolute|fixed|sticky/.test(getComputedStyle(element).position) ? element : parent,
  );
  /** A menu or a dialog with its own background hides what is under it, as it should. */
  const isOverlay = (top: Label, under: Label): boolean => {
    const layer = layerOf(top.element);
    const [x, y] = middleOf(top.box);
    const hides = (paint: Paint): boolean =>
      isInside(paint.element, layer) &&
      isInside(top.element, paint.element) &&
      covers(paint, x, y) &&
      (paint.colour?.[3] ?? 1) > 0.7;
    return layer !== null && !isInside(under.element, layer) && scene.paintsAt(y).some(hides);
  };
  const collision = (a: Label, b: Label): number => {
    const size = Math.min(a.size, b.size);
    // Labels in different scrollers meet only where both show.
    const isApart = clipOf(a.element).scroller !== clipOf(b.element).scroller;
    const linesIn = ({ lines, element }: Label, { box }: Label): Box[] =>
      lines
        .map((line) => (isApart ? common(line, clipOf(element).port) : line))
        .filter((line) => overlap(line, box)[1] > 0);
    const others = linesIn(b, a);
    const depths = linesIn(a, b).flatMap((first) => others.map((second) => overlap(first, second)));
    const [width = 0, height = 0] =
      depths.find(([width, height]) => width > size * 0.35 && height > size * 0.25) ?? [];
    return Math.min(width, height);
  };
  const isDeliberate = (a: Label, b: Label): boolean => {
    // The same words twice, a little apart, make a shadow or an outline.
    const isShadow =
      a.text === b.text && Math.abs(a.box.left - b.box.left) + Math.abs(a.box.top - b.box.top) < a.size * 0.4;
    return (
      isShadow ||
      [a, b].some((label) => mayFaceAway(label) || isMasked(label)) ||
      isInside(b.element, native(a.element).closest(FORMULA)) ||
      isOverlay(a, b) ||
      isOverlay(b, a) ||
      // In a drawing, a shape that hides a label was put there by mistake.
      [a, b].some((label) => !(label.element instanceof SVGElement) && isCovered(label, scene))
    );
  };

  const candidates = labels.filter((label) => !label.isSlanted && label.opacity > 0.25);
  candidates.sort((a, b) => a.box.top - b.box.top);
  const found: Observation[] = [];
  for (const [index, a] of candidates.entries()) {
    for (let next = index + 1, b = candidates[next]; b && b.box.top < a.box.bottom; b = candidates[++next]) {
      const pixels = a.box.left < b.box.right && b.box.left < a.box.right ? collision(a, b) : 0;
      if (pixels === 0 || !READABLE.test(a.text) || !READABLE.test(b.text) || isDeliberate(a, b)) continue;
      found.push(about("overlapping-text", a, wholePixels(pixels), quoted(b.text)));
      break;
    }
  }
  return found;
}
