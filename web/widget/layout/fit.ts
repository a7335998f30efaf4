// Lets what is too wide for the card scroll: a table, a formula, or a drawing that the user has enlarged.
//
// The rules are in a sheet of ours, so the document stays as the model wrote it.

import { DRAWN_TEXT_PIXELS, WIDEST_DRAWING } from "#generated/limits.ts";
import { document, getComputedStyle, JSON, Map, Math, Number, native, scrollX } from "../builtins.ts";
import { currentDocument, send } from "../channel.ts";
import { DRAWINGS, isWithin } from "../elements.ts";
import { fitted, view, zoomFactor } from "../view.ts";

const UNWRAPPED =
  "table,.katex-display,:is(.katex,mjx-container,math):not(.katex-display *,.katex *,mjx-container *)";
const TEXTS = "text,tspan:not([baseline-shift],[dy]),foreignObject :is(div,p,span)";

/** The card lays its button over this, so that the height that it remembers includes the button. */
const BUTTON_ROOM = ':root::after{content:"";display:block;height:36px}';

/** The largest drawing, if it is a real part of the widget. */
export let mainDrawing: SVGSVGElement | undefined;
/** Drawings that are wider than their place. */
export let panned: SVGSVGElement[] = [];
/** Drawings that are on show whole, each with how much Enlarge would make it grow. */
export let shrunk = new Map<Element, number>();
let [laidOut, told] = ["", ""];

/** Even an empty sheet makes the browser restyle the document. */
function setRules(rules: string): void {
  if (rules || fitted.cssRules.length > 0) fitted.replaceSync(rules);
}

function sizeOf(element: Element): [number, number] {
  const { width, height } = native(element).getBoundingClientRect();
  return [width / zoomFactor(), height / zoomFactor()];
}

function pathTo(element: Element): string {
  const parent = native(element).parentElement;
  return parent
    ? `${pathTo(parent)}>:nth-child(${[...native(parent).children].indexOf(element) + 1})`
    : ":root";
}

function rule(element: Element, declarations: string): string {
  return `${pathTo(element)}{${declarations.replaceAll(";", "!important;")}}`;
}

function roomFor(element: Element): number {
  const parent = native(element).parentElement as Element;
  const { paddingLeft, paddingRight } = getComputedStyle(parent);
  const { clientWidth } = native(parent);
  return clientWidth
    ? clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight)
    : roomFor(parent);
}

/** By how much a drawing that was scaled to fill its place must grow, to be read. */
function growthOf(drawing: SVGSVGElement): number {
  const scaleOf = (part: Element): number => {
    const { c = 0, d = 0 } = part.closest<SVGGraphicsElement>("text,foreignObject,svg")?.getScreenCTM() ?? {};
    return Math.hypot(c, d) / zoomFactor();
  };
  const [[width], scale] = [sizeOf(drawing), scaleOf(drawing)];
  const most = Math.max(1 / scale, WIDEST_DRAWING / width);
  if (most < 1.01 || Math.abs(scale - 1) < 0.02 || width < 0.8 * roomFor(drawing)) return 1;
  let growth = 1;
  for (const text of drawing.querySelectorAll(TEXTS)) {
    if (!text.textContent.trim() || !sizeOf(text)[0]) continue;
    const size = Number.parseFloat(getComputedStyle(text).fontSize) * scaleOf(text);
    growth = Math.max(growth, (DRAWN_TEXT_PIXELS + 0.05) / size);
  }
  return Math.min(growth, most);
}

function panning(drawing: SVGSVGElement, growth: number): string {
  const [[width, height], parent] = [sizeOf(drawing), drawing.parentElement as Element];
  // The margin keeps its place at the old width, so nothing around it moves sideways.
  const size = drawing.hasAttribute("viewBox")
    ? `width:${width * growth}px;height:${height * growth}px;margin-inline:0 ${width - width * growth}px;`
    : `zoom:${Number(getComputedStyle(drawing).zoom) * growth};`;
  const scroller = parent === document.body ? "" : rule(parent, "overflow:auto;");
  return rule(drawing, `${size}max-width:none;max-height:none;flex:none;`) + scroller;
}

/** A phone shows no scrollbar. Each shadow stays at its edge, and a cover that scrolls hides it at the end. */
function edgeShadows(element: Element): string {
  const { backgroundColor, backgroundImage } = getComputedStyle(element);
  if (backgroundImage !== "none" || backgroundColor !== "rgba(0, 0, 0, 0)") return "";
  const layers = (colour: string, size: string): string[] =>
    ["left", "right"].map((side) => `linear-gradient(to ${side},#0000,${colour}) ${side}/${size}`);
  const covers = layers("var(--color-background-primary) 50%", "32px no-repeat local");
  return `background:${[...covers, ...layers("var(--color-border-primary)", "14px no-repeat")]};`;
}

function scrolling(element: Element): string {
  const left = Math.max(0, (element.getBoundingClientRect().left + scrollX()) / zoomFactor());
  const room = Math.min(roomFor(element), document.documentElement.clientWidth - left - Math.min(left, 16));
  const isWide = Math.max(sizeOf(element)[0], element.scrollWidth) > room + 4 && room > 100;
  const scrolls = (style: CSSStyleDeclaration, at: Element): boolean =>
    at !== document.documentElement && /auto|scroll/.test(style.overflowX) && sizeOf(at)[0] <= room + 99;
  if (!isWide || isWithin(element, scrolls)) return "";
  const display = getComputedStyle(element)
    .display.replace("table", "block")
    .replace(/^inline$/, "inline-block");
  return rule(
    element,
    `display:${display};overflow:auto hidden;min-width:0;max-width:${room}px;${edgeShadows(element)}`,
  );
}

/** Returns whether anything had changed. */
export function fit(): boolean {
  const drawings = [...document.querySelectorAll<SVGSVGElement>(DRAWINGS)].filter(
    (it) => Math.max(...sizeOf(it)) > 99 && !/absolute|fixed/.test(getComputedStyle(it).position),
  );
  const unwrapped = [...document.querySelectorAll(UNWRAPPED)];
  const layout = (): string =>
    JSON.stringify([
      [currentDocument(), document.documentElement.clientWidth, view.enlarged, view.fullscreen],
      drawings.map((it) => [
        sizeOf(it).map(Math.round),
        it.getAttribute("viewBox"),
        it.querySelectorAll(TEXTS).length,
      ]),
      unwrapped.map((it) => it.scrollWidth),
    ]);
  if (laidOut === layout()) return false;

  const scrollers = [document.documentElement, ...unwrapped, ...panned.map((it) => it.parentElement ?? it)];
  const places = scrollers.map((it) => [native(it), native(it).scrollLeft] as const);
  setRules("");
  const grown = drawings.map((it) => [it, growthOf(it)] as const).filter(([, growth]) => growth > 1.005);
  const [shown, room] = [view.enlarged ? grown : [], grown.length > 0 && !view.fixed ? BUTTON_ROOM : ""];
  setRules([...shown.map((each) => panning(...each)), ...unwrapped.map(scrolling), room].join(""));
  for (const [scroller, left] of places) scroller.scrollLeft = left;
  [panned, shrunk] = [shown.map(([it]) => it), new Map(view.enlarged ? [] : grown)];
  laidOut = layout();

  const area = (it: Element): number => sizeOf(it)[0] * sizeOf(it)[1];
  const least = Math.min(150, document.documentElement.offsetHeight / 4);
  [mainDrawing] = drawings.filter((it) => sizeOf(it)[1] > least).sort((a, b) => area(b) - area(a));
  const message = {
    type: "drawing",
    exists: mainDrawing !== undefined,
    canEnlarge: grown.length > 0,
  } as const;
  const telling = JSON.stringify([currentDocument(), message]);
  if (told !== telling) send(message);
  told = telling;
  return true;
}

/** A download holds the whole of each drawing and table. `task` must read the layout before it waits. */
export function unfitted<T>(task: () => T): T {
  setRules("");
  laidOut = "";
  return task();
}
