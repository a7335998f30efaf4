// Labels that are cut off, and content that leaves its box or the card.

import { VIEWPORT_HEIGHT } from "#generated/limits.ts";
import type { Observation } from "#generated/wire.ts";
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
import { inherited, isInside, isWithin } from "../elements.ts";
import { panned } from "../layout/fit.ts";
import { around, type Box, common, contains, middleOf, overlap } from "./box.ts";
import { isMasked } from "./exemptions.ts";
import { about, quoted, wholePixels } from "./observation.ts";
import type { Label, Paint, Scene } from "./scene.ts";

/** Less than this is a rounded corner or a side bearing, which no reader notices. */
const NOTICEABLE = 3;
/** Further out than this, a label is parked off stage on purpose. */
const OFF_STAGE = 900;
const FAR = 1e7;
const EVERYWHERE: Box = { left: -FAR, top: -FAR, right: FAR, bottom: FAR };

/** The region in which an element's contents show. */
interface Clip extends Box {
  /** A closed panel or an ellipsis: whatever is hidden is hidden on purpose. */
  isDeliberate: boolean;
  isDrawing: boolean;
  /** It is the frame, or a box that stands for the window. */
  isPage: boolean;
  /** The nearest box that scrolls, and the part of the frame in which its contents show now. */
  scroller?: Element;
  port: Box;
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
    isPage: true,
    port: EVERYWHERE,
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
    const isDrawing =
      (element instanceof SVGSVGElement && !element.ownerSVGElement) || element.localName === "canvas";
    const canClip =
      isDrawing || element instanceof SVGForeignObjectElement || !(element instanceof SVGElement);
    if (
      !canClip ||
      style.overflow === "visible" ||
      (!isDrawing && element instanceof HTMLElement && style.display === "inline")
    )
      return outer;
    const box = native(element).getBoundingClientRect();
    const [x, y] = [style.overflowX !== "visible", style.overflowY !== "visible"];
    const own = {
      left: x ? box.left : -FAR,
      right: x ? box.right : FAR,
      top: y ? box.top : -FAR,
      bottom: y ? box.bottom : FAR,
    };
    const isClosed = Math.min(box.width, box.height) < NOTICEABLE;
    // All that a scroller holds can be brought into view.
    if (!isDrawing && !isClosed && /auto|scroll/.test(style.overflow) && Math.min(...overlap(own, outer)) > 0)
      return { ...page, ...EVERYWHERE, scroller: element, port: common(common(own, outer), outer.port) };
    const isElided = style.textOverflow === "ellipsis" || /^\d/.test(style.webkitLineClamp);
    const isPage = outer === page && (element === document.body || box.height >= VIEWPORT_HEIGHT - 1);
    return {
      ...outer,
      ...common(own, outer),
      isDeliberate: outer.isDeliberate || isElided || isClosed,
      isDrawing,
      isPage,
    };
  });
}

/** The label without what is cut off it, if anything is left. */
export function shownPart(label: Label, clip: Box): Label | undefined {
  const lines = label.lines
    .filter((line) => Math.min(...overlap(line, clip)) > 1)
    .map((line) => common(line, clip));
  return lines.length > 0 ? { ...label, lines, box: lines.reduce(around) } : undefined;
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
    : about("clipped-text", label, wholePixels(pixels), side);
}

/** A label that is wider than the node or the bordered box that it was put in. */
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
    (!isDrawn && /absolute|fixed/.test(getComputedStyle(label.element).position))
  )
    return undefined;
  const pixels =
    Math.max(0, label.box.right - holder.box.right) + Math.max(0, holder.box.left - label.box.left);
  return pixels < 2 * NOTICEABLE ? undefined : about("spilled-text", label, wholePixels(pixels));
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
