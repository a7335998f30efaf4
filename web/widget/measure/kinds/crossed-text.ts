// A line that runs through a label.

import type { Observation } from "#generated/wire.ts";
import { DOMPoint, getComputedStyle, Math, SVGElement } from "../../builtins.ts";
import { backdropOf, covers } from "../backdrop.ts";
import { middleOf, overlap } from "../box.ts";
import type { Clips } from "../clips.ts";
import { contrast, over } from "../colour.ts";
import { isRecoloured } from "../exemptions.ts";
import { about, READABLE } from "../observation.ts";
import type { Label, Paint, Scene } from "../scene.ts";

/** A fainter line is a grid's, and a wider one a band that labels are meant to sit on. */
const [LEAST_CONTRAST, WIDEST] = [1.9, 5];
/** Each takes some hundred calls into the browser, and a map has outlines near every label. */
const MOST_TESTS = 150;

export function crossings(labels: Label[], scene: Scene, clipOf: Clips): Observation[] {
  let tests = 0;

  function crosses(stroke: Paint, label: Label): boolean {
    const line = stroke.element as SVGGeometryElement;
    const { left, top, right, bottom } = label.box;
    if (Math.min(...overlap(stroke.box, label.box)) < 0 || ++tests > MOST_TESTS) return false;
    const { strokeWidth, strokeDasharray, markerEnd } = getComputedStyle(line);
    if (+strokeWidth.slice(0, -2) > WIDEST || (strokeDasharray !== "none" && markerEnd === "none"))
      return false;
    const toLine = line.getScreenCTM()?.inverse();
    const steps = Math.min(2 * (right - left), 300);
    // Whatever passes through the middle part of a box meets both of its diagonals.
    const meets = (from: number, to: number): boolean => {
      for (let step = steps * 0.1; step < steps * 0.9; step++) {
        const [x, y] = [left + ((right - left) * step) / steps, from + ((to - from) * step) / steps];
        if (!line.isPointInStroke(new DOMPoint(x, y).matrixTransform(toLine))) continue;
        const hides = (paint: Paint): boolean =>
          paint.order >= stroke.order &&
          (paint.colour?.[3] ?? 1) * paint.opacity > 0.45 &&
          covers(paint, x, y);
        return !scene.paintsAt(y).some((paint) => paint.element !== line && hides(paint));
      }
      return false;
    };
    if (!meets(top, bottom) || !meets(bottom, top)) return false;
    const [ground] = backdropOf(label, scene, clipOf) ?? [];
    return (
      !!ground &&
      !!stroke.colour &&
      contrast(over(stroke.colour, ground, stroke.opacity), ground) > LEAST_CONTRAST
    );
  }

  return (
    labels
      .filter(
        (label) =>
          label.element instanceof SVGElement &&
          !label.isSlanted &&
          scene.strokesAt(middleOf(label.box)[1]).some((stroke) => crosses(stroke, label)) &&
          READABLE.test(label.text) &&
          !isRecoloured(label),
      )
      .map((label) => about("crossed-text", label))
      // Mermaid routes its own lines, and sets labels on them.
      .filter(({ library }) => !library)
  );
}
