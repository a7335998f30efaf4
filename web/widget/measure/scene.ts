// One reading of the document: each label that a reader can see, and what is painted around it.

import {
  DOMPoint,
  document,
  Element,
  getComputedStyle,
  HTMLDetailsElement,
  Math,
  Number,
  native,
  SVGElement,
  SVGGeometryElement,
  SVGGraphicsElement,
  SVGRectElement,
  SVGTextPathElement,
  Text,
} from "../builtins.ts";
import { animatedElements, inherited, isInside, usedCanvases } from "../elements.ts";
import { type Colour, over, parseColour } from "./colour.ts";
import { type Scales, scales } from "./scale.ts";

/** Keeps the pairwise checks quick in the largest widget. */
export const MOST_LABELS = 1500;
const UNDRAWN =
  /^(script|style|title|desc|metadata|defs|symbol|marker|mask|pattern|clipPath|noscript|template|datalist)$/;
const SHAPE = /^(rect|circle|ellipse|path|polygon|polyline|line)$/;
const PICTURE = /^(canvas|img|video|image|use|input|select|textarea|progress|meter|hr|iframe|button)$/;
/** Fainter than this, a thing is hidden on purpose. */
const HIDDEN_OPACITY = 0.05;

/** Shared, because the browser keeps every range up to date until it is collected. */
const range = document.createRange();

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Something painted that is not text. */
export interface Patch {
  element: Element;
  /** A plain copy, since each read of a `DOMRect` is a call into the browser. */
  box: Box & { width: number; height: number };
  /** Undefined for a picture or a gradient. */
  colour: Colour | undefined;
  opacity: number;
}

export interface Label {
  element: Element;
  text: string;
  /** Around the glyphs of each line, without the font's empty space above and below. */
  lines: Box[];
  box: Box;
  /** The font size as drawn, and what scaled it to that. */
  size: number;
  scale: number;
  isSlanted: boolean;
  isMoving: boolean;
  colour: Colour | undefined;
  opacity: number;
  /** How many patches come before it in the document. */
  order: number;
}

export interface Scene {
  labels: Label[];
  patches: Patch[];
  /** The theme's background, which shows where the widget paints nothing. */
  page: Colour;
  /** Something is drawn, or is animating into view. */
  hasInk: boolean;
}

/** What an element passes on to its contents. */
interface Context {
  opacity: number;
  isMoving: boolean;
}

export function contains(box: Box, x: number, y: number): boolean {
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

export function middleOf(box: Box): [number, number] {
  return [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
}

function around(a: Box, b: Box): Box {
  const [left, top] = [Math.min(a.left, b.left), Math.min(a.top, b.top)];
  return { left, top, right: Math.max(a.right, b.right), bottom: Math.max(a.bottom, b.bottom) };
}

function solid(paint: string): Colour | undefined {
  return /^(url|none|context)/.test(paint) ? undefined : parseColour(paint);
}

function labelOf(
  node: Text,
  style: CSSStyleDeclaration,
  scaleOf: Scales,
  context: Context,
  order: number,
): Label | undefined {
  const element = node.parentElement as Element;
  range.selectNodeContents(node);
  const rects = range.getClientRects();
  const fontSize = Number.parseFloat(style.fontSize);
  const { scale, isSlanted } = scaleOf(element, (rects[0]?.height ?? 0) / fontSize);
  const size = fontSize * scale;
  const lines: Box[] = [];
  for (let index = 0; index < rects.length; index++) {
    const { left, top, width, height } = rects[index] as DOMRect;
    const spare = !isSlanted && height < size * 2 ? Math.max(0, height - size * 0.75) / 2 : 0;
    if (width > 0) lines.push({ left, right: left + width, top: top + spare, bottom: top + height - spare });
  }
  if (lines.length === 0 || size < 1) return undefined;
  const isDrawn = element instanceof SVGGraphicsElement;
  return {
    element,
    text: node.data.trim().replace(/\s+/g, " "),
    lines,
    box: lines.reduce(around),
    size,
    scale,
    isSlanted: isSlanted || element instanceof SVGTextPathElement,
    isMoving: context.isMoving,
    colour: solid(isDrawn ? style.fill : style.webkitTextFillColor),
    opacity: context.opacity * (isDrawn ? Number(style.fillOpacity) : 1),
    order,
  };
}

export function readScene(): Scene {
  const page = getComputedStyle(document.documentElement).getPropertyValue("--color-background-primary");
  const scene: Scene = { labels: [], patches: [], page: parseColour(page), hasInk: false };
  const animated = animatedElements();
  const scaleOf = scales();

  const paint = (element: Element, style: CSSStyleDeclaration, opacity: number): void => {
    const name = native(element).localName;
    const isShape = SHAPE.test(name);
    const isPicture = PICTURE.test(name) && (name !== "canvas" || usedCanvases.has(element));
    const isTextured = isShape
      ? style.fill.startsWith("url")
      : style.backgroundImage !== "none" || (isPicture && name !== "button");
    const colour = isShape ? solid(style.fill) : parseColour(style.backgroundColor);
    const isFilled = (isTextured || (colour?.[3] ?? 0) > 0) && name !== "line";
    if (!isFilled && scene.hasInk) return;
    const { left, top, width, height } = native(element).getBoundingClientRect();
    const box = { left, top, width, height, right: left + width, bottom: top + height };
    const isOutlined = (): boolean =>
      isShape
        ? style.stroke !== "none"
        : /[1-9]/.test(style.borderWidth) || /^(".|url)/.test(getComputedStyle(element, "::before").content);
    const isPage = element === document.body || element === document.documentElement;
    scene.hasInk ||=
      !isPage &&
      ((isFilled && box.width * box.height > 0) ||
        ((isPicture || isOutlined()) && box.width + box.height > 0));
    if (isFilled) {
      scene.patches.push({
        element,
        box,
        colour: isTextured ? undefined : colour,
        opacity: opacity * (isShape ? Number(style.fillOpacity) : 1),
      });
    }
  };

  const visit = (element: Element, outer: Context): void => {
    const { localName: name, shadowRoot, firstChild } = native(element);
    if (UNDRAWN.test(name)) return;
    const style = getComputedStyle(element);
    const isMoving = outer.isMoving || animated.has(element);
    const opacity = outer.opacity * Number(style.opacity);
    scene.hasInk ||= isMoving || shadowRoot !== null;
    if (style.display === "none" || opacity < HIDDEN_OPACITY) return;
    const context: Context = { opacity, isMoving };
    const isShown = style.visibility === "visible";
    if (isShown && !/^(g|text|tspan)$/.test(name)) paint(element, style, opacity);
    if (/^(select|textarea|canvas|video)$/.test(name)) return;
    const isClosed = element instanceof HTMLDetailsElement && !element.open;
    for (let child = firstChild; child; child = native(child).nextSibling) {
      if (isClosed && native(child).nodeName !== "SUMMARY") continue;
      if (child instanceof Element) visit(child, context);
      else if (
        isShown &&
        child instanceof Text &&
        /\S/.test(child.data) &&
        scene.labels.length < MOST_LABELS
      ) {
        const label = labelOf(child, style, scaleOf, context, scene.patches.length);
        if (label) scene.labels.push(label);
      }
    }
  };

  visit(document.documentElement, { opacity: 1, isMoving: false });
  scene.hasInk ||= scene.labels.length > 0;
  return scene;
}

export function covers({ element, box }: Patch, x: number, y: number): boolean {
  if (!contains(box, x, y)) return false;
  if (!(element instanceof SVGGeometryElement) || element instanceof SVGRectElement) return true;
  return element.isPointInFill(new DOMPoint(x, y).matrixTransform(element.getScreenCTM()?.inverse()));
}

/** The nearest ancestor that is taken out of the flow, and so may be stacked in any order. */
export function layers(): (element: Element) => Element | null {
  return inherited<Element | null>(null, (element, parent) =>
    /absolute|fixed|sticky/.test(getComputedStyle(element).position) ? element : parent,
  );
}

/** The colour behind a label, or undefined where that cannot be told. */
export function backdropOf(label: Label, scene: Scene): Colour | undefined {
  const [x, y] = middleOf(label.lines[0] ?? label.box);
  const { body } = document;
  let colour: Colour | undefined = scene.page;
  for (let index = 0; index < scene.patches.length; index++) {
    const patch = scene.patches[index] as Patch;
    if (patch.element !== body && !covers(patch, x, y)) continue;
    const isAround = isInside(label.element, patch.element);
    // Paint that comes later is under the label only if one of them is positioned.
    if (index >= label.order && (patch.element instanceof SVGElement || isAround)) continue;
    const isKnown = patch.colour && (isAround || index < label.order);
    if (!isKnown || !patch.colour) colour = undefined;
    else if (patch.colour[3] * patch.opacity > 0.99) colour = patch.colour;
    else colour &&= over(patch.colour, colour, patch.opacity);
  }
  return colour;
}
