// A label that is wider than the node or the bordered box that it was put in.

import type { Observation } from "#generated/wire.ts";
import { document, getComputedStyle, Math, SVGElement, SVGRectElement } from "../../builtins.ts";
import { isInside } from "../../elements.ts";
import { contains, middleOf } from "../box.ts";
import { type Clips, NOTICEABLE } from "../clips.ts";
import { about, wholePixels } from "../observation.ts";
import type { Label, Paint, Scene } from "../scene.ts";

export function spilled(label: Label, scene: Scene, clipOf: Clips): Observation | undefined {
  const [x, y] = middleOf(label.box);
  const isDrawn = label.element instanceof SVGElement;
  const holds = ({ element, box, order }: Paint): boolean => {
    if (y < box.top || y > box.bottom) return false;
    if (!isDrawn)
      return (
        isInside(label.element, element) && element !== document.body && contains(box, label.box.left + 1, y)
      );
    const isNode =
      element instanceof SVGRectElement &&
      box.height > label.size * 1.3 &&
      box.height < label.size * 8 &&
      box.width > label.size * 2;
    const isCentred = Math.abs(middleOf(box)[0] - x) < 2 && contains(box, x, y);
    const inset = label.box.left - box.left;
    return (
      order < label.order &&
      isNode &&
      (isCentred || (inset > 2 && inset < label.size * 1.5 && contains(box, label.box.left, y)))
    );
  };
  const holder = scene.paintsAt(y).findLast(holds);
  if (
    !holder ||
    holder.element === clipOf(label.element).scroller ||
    clipOf(holder.element).scroller !== clipOf(label.element).scroller ||
    label.isSlanted ||
    label.library ||
    // The card is then too narrow for all of it, which is another fault.
    holder.box.right >= document.documentElement.clientWidth - 1 ||
    (!isDrawn && /absolute|fixed/.test(getComputedStyle(label.element).position))
  )
    return undefined;
  const pixels =
    Math.max(0, label.box.right - holder.box.right) + Math.max(0, holder.box.left - label.box.left);
  return pixels < 2 * NOTICEABLE ? undefined : about("spilled-text", label, wholePixels(pixels));
}
