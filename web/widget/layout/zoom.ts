// Pans a drawing by dragging, and keeps the same point of it in the middle whatever its size.
// Keys and touch pan it as they would any scrolling page.

import {
  DOMPoint,
  document,
  Element,
  frameHeight,
  frameWidth,
  getComputedStyle,
  String,
  scrollBy,
} from "../builtins.ts";
import { sendWithinBudget } from "../channel.ts";
import { isEngaged } from "../guards/engagement.ts";
import { listen, throttled } from "../timing.ts";
import { view, zoomFactor } from "../view.ts";
import { fit, mainDrawing, panned } from "./fit.ts";

/** What the user has put in the middle, in the drawing's own coordinates. */
let middle: DOMPoint | undefined;
/** The sizes and the place as we left them. A scroll at other sizes is the browser's doing. */
let [sized, placed] = ["", ""];
let isInwards = false;
const step = throttled(() => sendWithinBudget({ type: "zoom", inwards: isInwards }), 200);

/** Otherwise the height follows the content, so a change of it moves nothing. */
function heightMatters(): boolean {
  return view.fixed || zoomFactor() > 1;
}

function state(): [string, string] {
  const { a, e, f } = mainDrawing?.getScreenCTM() ?? {};
  return [String([a, frameWidth(), heightMatters() && frameHeight()]), String([e, f])];
}

function pan(drawing: Element | undefined, across: number, down: number): void {
  const scroller = drawing && panned.includes(drawing as SVGSVGElement) && drawing.parentElement;
  const before = scroller ? scroller.scrollLeft : 0;
  if (scroller) scroller.scrollLeft += across / zoomFactor();
  const rest = across - (scroller ? scroller.scrollLeft - before : 0) * zoomFactor();
  scrollBy({ left: rest, top: zoomFactor() > 1 || view.fullscreen ? down : 0, behavior: "instant" });
}

/** Until the user has moved it, a drawing that pans shows its first label. */
function startOf(drawing: SVGSVGElement): { x: number; y: number } {
  const whole = drawing.getBoundingClientRect();
  const first = panned.includes(drawing) && (drawing.querySelector(".node") ?? drawing.querySelector("text"));
  const { x, width } = first ? first.getBoundingClientRect() : whole;
  return { x: x + width / 2, y: whole.y + whole.height / 2 };
}

export function refit(): void {
  const hasChanged = fit();
  const matrix = mainDrawing?.getScreenCTM();
  if (!mainDrawing || !matrix || (!hasChanged && sized === state()[0])) return;
  const { x, y } = middle?.matrixTransform(matrix) ?? startOf(mainDrawing);
  // Here the whole page pans, so moving it unasked would hide the start of the text beside the drawing.
  const staysPut = !middle && mainDrawing.matches("body:has(>:not(svg,style,script))>*");
  if (zoomFactor() > 1 || (panned.length > 0 && !staysPut))
    pan(mainDrawing, x - frameWidth() / 2, y - frameHeight() / 2);
  [sized, placed] = state();
}

export function watchZoom(): void {
  middle = undefined;
  let width = frameWidth();
  listen("resize", () => {
    if (width !== frameWidth() || heightMatters()) refit();
    width = frameWidth();
  });
  listen("scroll", () => {
    const [size, place] = state();
    if (size !== sized || place === placed) return;
    placed = place;
    middle = new DOMPoint(frameWidth() / 2, frameHeight() / 2).matrixTransform(
      mainDrawing?.getScreenCTM()?.inverse(),
    );
  });
  let held: Element | undefined;
  listen("pointermove", (event) => {
    if (held && event.buttons === 1) pan(held, -event.movementX, -event.movementY);
  });
  listen("keydown", ({ key, ctrlKey, metaKey, target }) => {
    if (view.zoom && "+=-".includes(key) && !ctrlKey && !metaKey && target === document.body)
      sendWithinBudget({ type: "zoom", inwards: key !== "-" });
  });
  // Added late, because a listener that may cancel slows every scroll that passes over the card.
  const pinch = (event: WheelEvent): void => {
    if (!view.zoom || !event.ctrlKey || !isEngaged() || event.defaultPrevented) return;
    event.preventDefault();
    isInwards = event.deltaY < 0;
    step();
  };
  let canPinch = false;
  listen("pointerdown", ({ target, pointerType }) => {
    // The cursor tells of a part that the widget drags itself.
    const isFree =
      target instanceof Element &&
      pointerType !== "touch" &&
      !target.closest("input,textarea,select,canvas") &&
      !/grab|move|resize|cross/.test(getComputedStyle(target).cursor);
    held = isFree
      ? (panned.find((it) => it.contains(target)) ?? (zoomFactor() > 1 ? mainDrawing : undefined))
      : undefined;
    if (!view.zoom || canPinch) return;
    canPinch = true;
    listen("wheel", pinch, { passive: false, capture: false });
  });
}
