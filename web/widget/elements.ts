// Questions about an element that several parts of the frame ask.

import {
  document,
  getComputedStyle,
  Map,
  Math,
  matchMedia,
  Number,
  native,
  OffscreenCanvas,
  WeakSet,
} from "./builtins.ts";

/** Marks animations that the frame itself uses to restyle without touching the document. */
export const OUR_ANIMATION = "inlay";

/** Each outermost SVG that is no part of a formula. */
export const DRAWINGS = "svg:not(svg *,mjx-container *,.katex *)";

export const FORMULA = "math,.katex,mjx-container";
export const CONTROLS = "button,input,select,textarea";

export const FORCED_COLOURS: MediaQueryList = matchMedia("(forced-colors: active)");

/** Canvases that a script has taken a context from. The rest are blank. */
export const usedCanvases = new WeakSet<Element>();

export function chartLibrary(canvas: HTMLCanvasElement): string | undefined {
  return "$chartjs" in canvas ? "Chart.js" : canvas.hasAttribute("data-zr-dom-id") ? "ECharts" : undefined;
}

/** Undefined if it has no size, or holds a picture that may not be read. */
export function pixelsOf(canvas: HTMLCanvasElement, longestSide: number): ImageData | undefined {
  const scale = Math.min(1, longestSide / Math.max(canvas.width, canvas.height));
  const [width, height] = [Math.ceil(canvas.width * scale), Math.ceil(canvas.height * scale)];
  try {
    // Reading the widget's own canvas would make the browser draw it another way from then on.
    const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    copy?.drawImage(canvas, 0, 0, width, height);
    return copy?.getImageData(0, 0, width, height);
  } catch {
    return undefined;
  }
}

/** Whether the element or one of its ancestors passes the test. */
export function isWithin(
  element: Element,
  test: (style: CSSStyleDeclaration, at: Element) => boolean,
): boolean {
  for (let at: Element | null = element; at; at = native(at).parentElement)
    if (test(getComputedStyle(at), at)) return true;
  return false;
}

/** Whether it has a box that `visibility` does not hide. Safari has `checkVisibility` only from 17.4. */
export function isRendered(element: Element): boolean {
  return (
    native(element).checkVisibility?.({ visibilityProperty: true }) ??
    (native(element).getClientRects().length > 0 && getComputedStyle(element).visibility === "visible")
  );
}

/** The same, and not wholly transparent. */
export function isVisible(element: Element): boolean {
  return (
    native(element).checkVisibility?.({ opacityProperty: true, visibilityProperty: true }) ??
    (isRendered(element) && !isWithin(element, ({ opacity }) => opacity === "0"))
  );
}

/** Unlike `contains`, whatever the names in a form. */
export function isInside(inner: Element, outer: Element | null): boolean {
  return outer !== null && native(outer).contains(inner);
}

export function widgetAnimations(): Animation[] {
  return document.getAnimations().filter((animation) => animation.id !== OUR_ANIMATION);
}

export function endOf(animation: Animation): number {
  return Number(animation.effect?.getComputedTiming().endTime);
}

/** Elements that CSS, the animation API or SMIL is changing now. */
export function animatedElements(): Map<Element, "endless" | "finite"> {
  const elements = new Map<Element, "endless" | "finite">();
  for (const animation of widgetAnimations()) {
    const { target, pseudoElement } = animation.effect as KeyframeEffect;
    if (target && !pseudoElement && animation.playState !== "finished") {
      elements.set(target, endOf(animation) > 1500 ? "endless" : "finite");
    }
  }
  for (const smil of document.querySelectorAll("animate,animateMotion,animateTransform,set")) {
    if (smil.parentElement) elements.set(smil.parentElement, "endless");
  }
  return elements;
}

/** Caches a question whose answer depends on the answer for the parent. */
export function inherited<T>(
  atRoot: T,
  step: (element: Element, parent: T) => T,
): (element: Element | null) => T {
  const answers = new Map<Element, T>();
  const answer = (element: Element | null): T => {
    if (!element) return atRoot;
    if (!answers.has(element)) answers.set(element, step(element, answer(native(element).parentElement)));
    return answers.get(element) as T;
  };
  return answer;
}
