// Finds and describes the part that the user points at. No event reaches the widget.

import type { Picked, Pointer, WidgetPart } from "#generated/wire.ts";
import { document, native, Object } from "../builtins.ts";
import { isRendered } from "../elements.ts";
import { columnPathOf, FIELDS, headersOf, labelOf, wordsIn } from "../labels.ts";
import { type ChartPoint, inspected } from "../parts/part.ts";
import { textIn } from "../work/fields.ts";
import { isWithheld } from "../work/secrets.ts";
import { hasOwnWords, neighboursOf } from "./neighbours.ts";
import { CHART_BOXES, pointAt, pointsOf } from "./points.ts";
import { spelt } from "./values.ts";

const THINGS = `${FIELDS},img,canvas,viz-chart,progress,meter,rect,circle,ellipse,path,polygon,polyline,line,image,use,${CHART_BOXES}`;
const UNDRAWN = `defs *,marker *,clipPath *,mask *,option,tspan,script,style,title,:is(${CHART_BOXES}) *`;
const POINT_SIZE = 16;
/** Around a part, more text than this is the whole widget and says nothing of the part. */
const BESIDE_LENGTH = 160;

/** In reading order, for the keyboard. */
function stops(): (Element | ChartPoint)[] {
  return [...document.querySelectorAll(`body :not(${UNDRAWN})`)].flatMap<Element | ChartPoint>((element) => {
    if (!native(element).matches(THINGS) && !hasOwnWords(element)) return [];
    if (!isRendered(element)) return [];
    const points = pointsOf(element);
    return points.length > 0 ? points : [element];
  });
}

/** A label that is drawn on a shape. */
function wordsOn(shape: Element): string {
  const { left, top, right, bottom } = shape.getBoundingClientRect();
  const isOn = (label: Element): boolean => {
    const { x, y, width, height } = label.getBoundingClientRect();
    return x + width / 2 > left && x + width / 2 < right && y + height / 2 > top && y + height / 2 < bottom;
  };
  const labels = [...(shape.closest("svg")?.querySelectorAll("text") ?? [])].filter(isOn);
  return labels.length > 3 ? "" : labels.map((label) => wordsIn(label)).join(" ");
}

function wordsBeside(element: Element, own: string): string {
  for (let outer = element.parentElement; outer; outer = native(outer).parentElement) {
    const words = wordsIn(outer);
    if (words && words !== own) return words.length > BESIDE_LENGTH ? "" : words;
  }
  return "";
}

function anchorsOf(element: Element, text: string): string[] {
  const { id, localName, attributes } = native(element);
  const written = [...attributes].filter(({ name }) => !/^(tabindex|role|style|value)$/.test(name));
  const tag =
    written.length > 0
      ? [`<${localName}${written.map(({ name, value }) => ` ${name}="${value}"`).join("")}`]
      : [];
  const ids = id ? [`id="${id}"`, `id='${id}'`, `id=${id}>`, `id=${id} `] : [];
  return [...ids, ...tag, ...(text ? [`>${text}<`] : [])];
}

function describe(element: Element): Partial<WidgetPart> {
  const { localName } = native(element);
  const isField = native(element).matches(FIELDS);
  const named =
    element.querySelector(":scope > title")?.textContent ||
    element.getAttribute("aria-label") ||
    element.getAttribute("alt");
  const own = isField
    ? labelOf(element as HTMLElement)
    : (inspected(element)?.summary?.() ?? wordsIn(element));
  const text = own || named || wordsOn(element) || element.getAttribute("title") || "";
  const inTable = { ...headersOf(element), column: columnPathOf(element) };
  const headers: Partial<WidgetPart> =
    inTable.row || inTable.column || isField ? inTable : neighboursOf(element);
  // d3 keeps a mark's datum on its element.
  const datum = spelt((element as { __data__?: unknown }).__data__);
  // In a stack, the layer around the mark has the series' key.
  const series = spelt(Object(Object(native(element).parentElement).__data__).key);
  const held = isField && !isWithheld(element as HTMLElement) ? textIn(element as HTMLInputElement) : datum;
  const beside = inTable.row || inTable.column || headers.value ? "" : wordsBeside(element, own);
  return {
    kind: localName,
    text,
    ...headers,
    series,
    value: held || headers.value,
    beside,
    anchors: anchorsOf(element, own),
  };
}

function picked(stop: Element | ChartPoint, index: number | null): Picked {
  if ("covers" in stop) {
    const bounds: Picked["bounds"] = [
      stop.x - POINT_SIZE / 2,
      stop.y - POINT_SIZE / 2,
      POINT_SIZE,
      POINT_SIZE,
    ];
    return { index, bounds, part: { kind: "data point", ...stop.describe() } };
  }
  const { x, y, width, height } = native(stop).getBoundingClientRect();
  return { index, bounds: [x, y, width, height], part: describe(stop) };
}

/** A thin line, or a shape that is only an outline, takes no click where a user would aim at it. */
function shapeNear(drawing: SVGSVGElement, x: number, y: number): Element | undefined {
  for (const reach of [2, 4, 6, 8])
    for (const [across, down] of [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ] as const) {
      const near = document.elementFromPoint(x + across * reach, y + down * reach);
      if (near && near !== drawing && drawing.contains(near)) return near;
    }
  const point = Object.assign(drawing.createSVGPoint(), { x, y });
  const surrounds = (shape: SVGGeometryElement): boolean =>
    isRendered(shape) && shape.isPointInFill(point.matrixTransform(shape.getScreenCTM()?.inverse()));
  const closed = `:is(rect,circle,ellipse,polygon):not(${UNDRAWN})`;
  return [...drawing.querySelectorAll<SVGGeometryElement>(closed)].findLast(surrounds);
}

export function pick(pointer: Pointer): Picked | null {
  if ("index" in pointer) {
    const [all, { index }] = [stops(), pointer];
    const wrapped = ((index % all.length) + all.length) % all.length;
    const stop = all[wrapped];
    return stop ? picked(stop, wrapped) : null;
  }
  const { at } = pointer;
  const under = document.elementFromPoint(...at);
  const hit =
    (under && native(under).localName === "svg" && shapeNear(under as SVGSVGElement, ...at)) || under;
  const element = hit && (native(hit).closest(CHART_BOXES) ?? native(hit).closest("text") ?? hit);
  if (!element || native(element).matches("html,body")) return null;
  return picked(pointAt(pointsOf(element), ...at) ?? element, null);
}
