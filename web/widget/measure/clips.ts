// The region in which each element's contents show.

import { VIEWPORT_HEIGHT } from "#generated/limits.ts";
import {
  document,
  getComputedStyle,
  HTMLElement,
  Math,
  native,
  SVGElement,
  SVGForeignObjectElement,
  SVGSVGElement,
  scrollX,
  scrollY,
} from "../builtins.ts";
import { inherited } from "../elements.ts";
import { around, type Box, common, overlap } from "./box.ts";
import type { Label } from "./scene.ts";

/** Less than this is a rounded corner or a side bearing, which no reader notices. */
export const NOTICEABLE = 3;
const FAR = 1e7;
const EVERYWHERE: Box = { left: -FAR, top: -FAR, right: FAR, bottom: FAR };

/** The region in which an element's contents show. */
export interface Clip extends Box {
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
