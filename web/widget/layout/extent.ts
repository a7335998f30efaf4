// How far the content reaches beyond the document's flow: menus, dialogs and overflow.

import { VIEWPORT_HEIGHT } from "#generated/limits.ts";
import {
  document,
  frameHeight,
  frameWidth,
  getComputedStyle,
  Math,
  Number,
  native,
  SVGElement,
  scrollY,
} from "../builtins.ts";
import { animatedElements, isVisible } from "../elements.ts";

/** Room around a popup, for its shadow. */
const MARGIN = 8;

/** The height that shows everything visible. `flow` is the height without it. */
export function extent(flow: number): number {
  const viewport = frameHeight();
  const animated = animatedElements();
  const isShort = flow < VIEWPORT_HEIGHT / 8;
  let bottom = 0;
  let fillsViewport = false;

  /** It is placed against the frame's edges, so where it is says nothing of what it needs. */
  const anchored = (element: Element, style: CSSStyleDeclaration, box: DOMRect): void => {
    if (Math.abs(box.height - viewport) < 1.5 && Math.abs(box.top) < 1.5) {
      const children = [...native(element).children].filter(isVisible);
      const sizes = children
        .map(native)
        .map((child) => [child.getBoundingClientRect().height, child.scrollHeight]);
      const panels = sizes.filter(
        ([own = 0, needed = 0]) => Math.abs(own - viewport) > 1.5 || needed > viewport + 1,
      );
      fillsViewport ||= panels.length === 0 || panels.length < sizes.length;
      const padding = Math.max(2 * MARGIN, 2 * Number.parseFloat(style.paddingTop));
      const total = panels.reduce((sum, [own = 0, needed = 0]) => sum + Math.max(own, needed), 0);
      if (total > 0 && style.pointerEvents !== "none") bottom = Math.max(bottom, total + padding);
    } else if (box.right > 0 && box.left < frameWidth()) {
      const height = Math.max(box.height, native(element).scrollHeight);
      const top = native(element).computedStyleMap?.().get("top")?.toString() ?? "auto";
      // A modal dialog keeps a gutter of its own, and scrolls if it is denied one.
      const room = native(element).matches(":modal") ? 6 * MARGIN : 2 * MARGIN;
      bottom = Math.max(
        bottom,
        height + room + (top.endsWith("px") ? Math.max(0, Number.parseFloat(top)) : 0),
      );
    }
  };

  const visit = (element: Element, isClipped: boolean): void => {
    const style = getComputedStyle(element);
    if (style.display === "none" || style.opacity === "0") return;
    const isAbsolute = style.position === "absolute";
    const isFloating = style.position === "fixed";
    const atRoot = isAbsolute && native(element as HTMLElement).offsetParent === document.body;
    if (isFloating || atRoot || !isClipped) {
      // Confetti and the like would make the card jitter.
      const isOverlay =
        isFloating && style.pointerEvents === "none" && native(element).localName === "canvas";
      if (((isAbsolute || isFloating) && animated.get(element) === "endless") || (isOverlay && !isShort))
        return;
      const box = native(element).getBoundingClientRect();
      if (box.width * box.height > 0 && isVisible(element)) {
        const top = native(element).computedStyleMap?.().get("top")?.toString() ?? "";
        const followsFrame = atRoot && (top.includes("%") || Math.abs(box.height - viewport) < 1.5);
        const rootIsFrame = followsFrame && getComputedStyle(document.body).position === "static";
        if (isFloating || rootIsFrame) {
          anchored(element, style, box);
          return;
        }
        const reach = box.bottom + scrollY();
        const hangsFromBottom =
          atRoot && Math.abs(viewport - reach) < 40 && reach <= viewport && top === "auto";
        if (reach > flow + 1 && !hangsFromBottom)
          bottom = Math.max(bottom, reach + (isAbsolute ? MARGIN : 0));
      }
    }
    if (element instanceof SVGElement) return;
    const clips = (isClipped && !atRoot) || style.overflowY !== "visible";
    for (const child of native(element).children) visit(child, clips);
  };

  for (const child of document.body?.children ?? []) visit(child, false);
  // A scene that only fills its frame has no height of its own.
  return Math.max(flow, bottom, fillsViewport && isShort ? VIEWPORT_HEIGHT : 0);
}
