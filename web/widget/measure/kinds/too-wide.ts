// Content that is wider than the card.

import type { Observation } from "#generated/wire.ts";
import { document, getComputedStyle, Math, native, scrollX } from "../../builtins.ts";
import { panned } from "../../layout/fit.ts";
import type { Box } from "../box.ts";
import { type Clips, NOTICEABLE } from "../clips.ts";
import { quoted, wholePixels } from "../observation.ts";
import type { Label, Paint, Scene } from "../scene.ts";

function describe(element: Element): string {
  const { id, localName } = native(element);
  return id ? `#${id}` : native(element).getAttribute("class")?.trim() || `<${localName}`;
}

/** The outermost thing that a reader has to scroll sideways to see. */
export function tooWide(scene: Scene, clipOf: Clips): Observation | undefined {
  const width = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth < width + 2 * NOTICEABLE) return undefined;
  const reach = ({ element, box }: { element: Element; box: Box }): number =>
    panned.some((drawing) => drawing.contains(element))
      ? 0
      : Math.min(box.right, clipOf(element).right, clipOf(element).port.right) + scrollX() - width;
  const still = scene.labels.filter((label) => !label.isMoving);
  // A glow or a blob may hang over the edge.
  const isOrnament = ({ element }: Paint): boolean =>
    !native(element).firstChild && getComputedStyle(element).position === "absolute";
  const furthest = [
    ...still,
    ...scene.paints.filter((paint) => reach(paint) > 0 && !isOrnament(paint)),
  ].reduce<Label | Paint | undefined>(
    (worst, item) => (!worst || reach(item) > reach(worst) ? item : worst),
    undefined,
  );
  if (!furthest || reach(furthest) < 2 * NOTICEABLE) return undefined;
  return {
    kind: "too-wide",
    subject: quoted("text" in furthest ? furthest.text : describe(furthest.element)),
    amount: wholePixels(reach(furthest)),
  };
}
