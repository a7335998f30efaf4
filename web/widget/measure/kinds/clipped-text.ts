// A label that is cut off.

import type { Observation } from "#generated/wire.ts";
import { getComputedStyle, Math, Object } from "../../builtins.ts";
import { isWithin } from "../../elements.ts";
import { contains } from "../box.ts";
import { type Clip, NOTICEABLE, shownPart } from "../clips.ts";
import { isMasked } from "../exemptions.ts";
import { about, wholePixels } from "../observation.ts";
import type { Label } from "../scene.ts";

/** Further out than this, a label is parked off stage on purpose. */
const OFF_STAGE = 900;

/** Nobody expects a sentence to fit on a line that is half as long. Its box was told to show only the start. */
function isExcerpt({ element, text, box }: Label, cut: number): boolean {
  const { whiteSpace, overflowX } = getComputedStyle(element);
  return (
    text.length > 60 && cut > (box.right - box.left) / 2 && whiteSpace === "nowrap" && overflowX !== "visible"
  );
}

export function clipped(label: Label, clip: Clip): Observation | undefined {
  const { box } = label;
  if (contains(clip, box.left, box.top) && contains(clip, box.right, box.bottom)) return undefined;
  const cuts = {
    left: clip.left - box.left,
    right: box.right - clip.right,
    top: clip.top - box.top,
    bottom: box.bottom - clip.bottom,
  };
  const [side, pixels] = Object.entries(cuts).reduce((worst, cut) => (cut[1] > worst[1] ? cut : worst));
  // A slanted label's box has empty corners.
  const allowance = label.isSlanted ? label.size * 0.6 : Math.max(NOTICEABLE, label.size * 0.2);
  // In HTML, what is wholly out of sight is a slide or a closed panel, unless the page's own flow put it there.
  const isMoved = ({ position, transform, translate }: CSSStyleDeclaration): boolean =>
    /absolute|fixed/.test(position) || transform !== "none" || translate !== "none";
  const isLost = (): boolean => clip.isPage && /top|bottom/.test(side) && !isWithin(label.element, isMoved);
  const isStaged = !shownPart(label, clip) && (clip.isDrawing ? pixels > OFF_STAGE : !isLost());
  return clip.isDeliberate || isStaged || pixels < allowance || isMasked(label)
    ? undefined
    : {
        ...about("clipped-text", label, wholePixels(pixels), side),
        isDoubtful: isExcerpt(label, cuts.right),
      };
}
