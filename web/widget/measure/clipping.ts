// Labels that are cut off, and content that leaves its box or the card.

import type { Observation, Side } from "#generated/wire.ts";
import {
  document,
  getComputedStyle,
  HTMLElement,
  Math,
  native,
  Object,
  SVGElement,
  SVGForeignObjectElement,
  SVGRectElement,
  SVGSVGElement,
  scrollX,
  scrollY,
} from "../builtins.ts";
import { inherited, isInside } from "../elements.ts";
import { isMasked } from "./excuses.ts";
import { quoted, wholePixels } from "./observation.ts";
import { type Box, contains, type Label, middleOf, type Scene } from "./scene.ts";

/** Less than this is a rounded corner or a side bearing, which no reader notices. */
const NOTICEABLE = 3;
/** Further out than this, a label is parked off stage on purpose. */
const OFF_STAGE = 900;
const FAR = 1e7;

/** The region in which an element's contents show. */
interface Clip extends Box {
  /** Scrolling or an ellipsis: whatever is hidden is hidden on purpose. */
  isDeliberate: boolean;
  isDrawing: boolean;
}

export type Clips = (element: Element) => Clip;

export function clips(): Clips {
  const page: Clip = {
    left: -scrollX(),
    top: -scrollY(),
    right: FAR,
    bottom: FAR,
    isDeliberate: false,
    isDrawing: false,
  };
  return inherited(page, (element, parent) => {
    const style = getComputedStyle(element);
    if (element === document.documentElement) return page;
    const isHeld = parent !== page && !parent.isDeliberate && !(element instanceof SVGElement);
    const position = isHeld ? style.position : "";
    const escapes =
      position === "fixed" ||
      (position === "absolute" && native(element as HTMLElement).offsetParent === document.body);
    const outer = escapes ? page : parent;
    const isDrawing = element instanceof SVGSVGElement && !element.ownerSVGElement;
    const canClip =
      isDrawing || element instanceof SVGForeignObjectElement || !(element instanceof SVGElement);
    if (
      !canClip ||
      style.overflow === "visible" ||
      (element instanceof HTMLElement && style.display === "inline")
    )
      return outer;
    const box = native(element).getBoundingClientRect();
    const scrolls = !isDrawing && /auto|scroll/.test(style.overflow);
    const isElided = style.textOverflow === "ellipsis" || /^\d/.test(style.webkitLineClamp);
    const [x, y] = [style.overflowX !== "visible", style.overflowY !== "visible"];
    return {
      left: Math.max(outer.left, x ? box.left : -FAR),
      right: Math.min(outer.right, x ? box.right : FAR),
      top: Math.max(outer.top, y ? box.top : -FAR),
      bottom: Math.min(outer.bottom, y ? box.bottom : FAR),
      isDeliberate: outer.isDeliberate || scrolls || isElided || Math.min(box.width, box.height) < NOTICEABLE,
      isDrawing,
    };
  });
}

export function overlap(a: Box, b: Box): [width: number, height: number] {
  return [
    Math.min(a.right, b.right) - Math.max(a.left, b.left),
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
  ];
}

export function shows(label: Label, clip: Box): boolean {
  const shared = overlap(label.box, clip);
  return shared[0] > 1 && shared[1] > 1;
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
  // In HTML, what is wholly out of sight is a slide or a closed panel.
  const isStaged = !shows(label, clip) && (!clip.isDrawing || pixels > OFF_STAGE);
  return clip.isDeliberate || isStaged || pixels < allowance || isMasked(label)
    ? undefined
    : { type: "clipped-text", label: quoted(label.text), side: side as Side, pixels: wholePixels(pixels) };
}

/** A label that is wider than the node or the bordered box that it was put in. */
export function spilled(label: Label, scene: Scene): Observation | undefined {
  const [x, y] = middleOf(label.box);
  const isDrawn = label.element instanceof SVGElement;
  const holds = ({ element, box }: Scene["patches"][number], index: number): boolean => {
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
      index < label.order &&
      isNode &&
      (isCentred || (inset > 2 && inset < label.size * 1.5 && contains(box, label.box.left, y)))
    );
  };
  const holder = scene.patches.findLast(holds);
  if (
    !holder ||
    label.isSlanted ||
    (!isDrawn && /absolute|fixed/.test(getComputedStyle(label.element).position))
  )
    return undefined;
  const pixels =
    Math.max(0, label.box.right - holder.box.right) + Math.max(0, holder.box.left - label.box.left);
  return pixels < 2 * NOTICEABLE
    ? undefined
    : { type: "spilled-text", label: quoted(label.text), pixels: wholePixels(pixels) };
}

function describe(element: Element): string {
  const { id, localName } = native(element);
  return id ? `#${id}` : native(element).getAttribute("class")?.trim() || `<${localName}`;
}

/** The outermost thing that a reader has to scroll sideways to see. */
export function tooWide(scene: Scene, clipOf: Clips): Observation | undefined {
  const width = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth < width + 2 * NOTICEABLE) return undefined;
  const reach = ({ element, box }: { element: Element; box: Box }): number =>
    Math.min(box.right, clipOf(element).right) + scrollX() - width;
  const still = scene.labels.filter((label) => !label.isMoving);
  const furthest = [...still, ...scene.patches].reduce<Label | Scene["patches"][number] | undefined>(
    (worst, item) => (!worst || reach(item) > reach(worst) ? item : worst),
    undefined,
  );
  if (!furthest || reach(furthest) < 2 * NOTICEABLE) return undefined;
  return {
    type: "too-wide",
    subject: quoted("text" in furthest ? furthest.text : describe(furthest.element)),
    pixels: wholePixels(reach(furthest)),
  };
}
