// A label that is too faint against what is behind it.

import { MIN_CONTRAST } from "#generated/limits.ts";
import type { Observation } from "#generated/wire.ts";
import { native } from "../../builtins.ts";
import { FORCED_COLOURS, isWithin } from "../../elements.ts";
import { backdropOf } from "../backdrop.ts";
import type { Clips } from "../clips.ts";
import { contrast, hex, over } from "../colour.ts";
import { isCovered, isRecoloured } from "../exemptions.ts";
import { about, READABLE, tenths } from "../observation.ts";
import type { Label, Scene } from "../scene.ts";

/** Opacity is left out: what has been dimmed, such as a later step, is not meant to be read yet. */
export function faint(label: Label, scene: Scene, clipOf: Clips): Observation | undefined {
  // The system then chooses the colours, and not the widget.
  if (FORCED_COLOURS.matches) return undefined;
  const [backdrop] = (label.colour?.[3] && backdropOf(label, scene, clipOf)) || [];
  if (!backdrop || !label.colour) return undefined;
  const ink = over(label.colour, backdrop);
  const ratio = contrast(ink, backdrop);
  return ratio >= MIN_CONTRAST ||
    label.opacity < 0.7 ||
    !READABLE.test(label.text) ||
    native(label.element).closest(":disabled,[aria-disabled=true]") ||
    isWithin(label.element, (style) => style.textDecorationLine.includes("line-through")) ||
    isRecoloured(label) ||
    isCovered(label, scene)
    ? undefined
    : about("low-contrast", label, tenths(ratio), `${hex(ink)} on ${hex(backdrop)}`);
}
