// One reading of the document: each label that a reader can see, and what is painted around it.

import { MEASURED_LABELS, MEASURED_TEXT_UNITS } from "#generated/limits.ts";
import {
  document,
  Element,
  getComputedStyle,
  HTMLDetailsElement,
  Math,
  Number,
  native,
  SVGGraphicsElement,
  SVGTextPathElement,
  Text,
} from "../builtins.ts";
import { animatedElements, usedCanvases } from "../elements.ts";
import { around, type Box, byRow } from "./box.ts";
import { type Colour, parseColour } from "./colour.ts";
import { type Scales, scales } from "./scale.ts";

const UNDRAWN =
  /^(script|style|title|desc|metadata|defs|symbol|marker|mask|pattern|clipPath|noscript|template|datalist)$/;
const SHAPE = /^(rect|circle|ellipse|path|polygon|polyline|line)$/;
const PICTURE = /^(canvas|img|video|image|use|input|select|textarea|progress|meter|hr|iframe|button)$/;
/** Fainter than this, a thing is hidden on purpose. */
const HIDDEN_OPACITY = 0.05;

/** Shared, because the browser keeps every range up to date until it is collected. */
const range = document.createRange();

/** Something painted, whose backdrop may be asked for. */
export interface Mark {
  element: Element;
  box: Box;
  /** For text: around the glyphs of each line, without the font's empty space above and below. */
  lines?: Box[];
  /** Undefined for a picture or a gradient. */
  colour: Colour | undefined;
  /** What its own canvas has behind it. */
  ground?: Colour;
  opacity: number;
  /** How many paints come before it in the document. */
  order: number;
}

/** Something painted that is not text. */
export interface Paint extends Mark {
  /** A plain copy, since each read of a `DOMRect` is a call into the browser. */
  box: Box & { width: number; height: number };
}

export interface Label extends Mark {
  text: string;
  startsWithSpace?: boolean;
  endsInSpace?: boolean;
  lines: Box[];
  /** The font size as drawn. */
  size: number;
  isSlanted: boolean;
  isMoving: boolean;
  library?: string;
}

export interface Scene {
  labels: Label[];
  paints: Paint[];
  /** The lines and open paths in drawings. */
  strokes: Paint[];
  paintsAt(y: number): Paint[];
  strokesAt(y: number): Paint[];
  /** The theme's background, which shows where the widget paints nothing. */
  page: Colour;
  /** Something is drawn, or is animating into view. */
  isDrawn: boolean;
}

/** Each adds what is not in the document. */
export const sceneReaders: ((scene: Scene) => void)[] = [];

/** What an element passes on to its contents. */
interface Context {
  opacity: number;
  isMoving: boolean;
}

function solid(paint: string): Colour | undefined {
  return /^(url|none|context)/.test(paint) ? undefined : parseColour(paint);
}

function readLabel(
  node: Text,
  style: CSSStyleDeclaration,
  scaleOf: Scales,
  context: Context,
  order: number,
): Label | undefined {
  const element = node.parentElement as Element;
  range.setStart(node, 0);
  range.setEnd(node, Math.min(node.length, node.data.search(/\S/) + MEASURED_TEXT_UNITS));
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
  const isInSvg = element instanceof SVGGraphicsElement;
  return {
    element,
    text: node.data.trim().replace(/\s+/g, " "),
    startsWithSpace: /^\s/.test(node.data),
    endsInSpace: /\s/.test(node.data.slice(-1)),
    lines,
    box: lines.reduce(around),
    size,
    isSlanted: isSlanted || element instanceof SVGTextPathElement,
    isMoving: context.isMoving,
    colour: solid(isInSvg ? style.fill : style.webkitTextFillColor),
    opacity: context.opacity * (isInSvg ? Number(style.fillOpacity) : 1),
    order,
  };
}

export function readScene(): Scene {
  const page = getComputedStyle(document.documentElement).getPropertyValue("--color-background-primary");
  const scene = { labels: [] as Label[], paints: [] as Paint[], strokes: [] as Paint[], isDrawn: false };
  const animated = animatedElements();
  const scaleOf = scales();

  const addPaint = (element: Element, style: CSSStyleDeclaration, opacity: number): void => {
    const name = native(element).localName;
    const isShape = SHAPE.test(name);
    const isPicture = PICTURE.test(name) && (name !== "canvas" || usedCanvases.has(element));
    const isTextured = isShape
      ? style.fill.startsWith("url")
      : style.backgroundImage !== "none" || (isPicture && name !== "button");
    const colour = isShape ? solid(style.fill) : parseColour(style.backgroundColor);
    const isFilled = (isTextured || (colour?.[3] ?? 0) > 0) && name !== "line";
    const isStroke =
      /^(line|path|polyline)$/.test(name) &&
      style.stroke !== "none" &&
      (!isFilled || name === "polyline" || style.markerEnd !== "none");
    if (!isFilled && !isStroke && scene.isDrawn) return;
    const { left, top, width, height } = native(element).getBoundingClientRect();
    const box = { left, top, width, height, right: left + width, bottom: top + height };
    const isOutlined = (): boolean =>
      isShape
        ? style.stroke !== "none"
        : /[1-9]/.test(style.borderWidth) || /^(".|url)/.test(getComputedStyle(element, "::before").content);
    const isPage = element === document.body || element === document.documentElement;
    scene.isDrawn ||=
      !isPage &&
      ((isFilled && box.width * box.height > 0) ||
        ((isPicture || isOutlined()) && box.width + box.height > 0));
    const order = scene.paints.length;
    if (isStroke && !animated.has(element))
      scene.strokes.push({
        element,
        box,
        order,
        colour: solid(style.stroke),
        opacity: opacity * Number(style.strokeOpacity),
      });
    if (isFilled) {
      scene.paints.push({
        element,
        box,
        order,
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
    scene.isDrawn ||= isMoving || shadowRoot !== null;
    if (style.display === "none" || opacity < HIDDEN_OPACITY) return;
    const context: Context = { opacity, isMoving };
    const isShown = style.visibility === "visible";
    if (isShown && !/^(g|text|tspan)$/.test(name)) addPaint(element, style, opacity);
    // Mermaid's picture of an error has labels of its own, and the error is reported instead.
    const isError = name === "svg" && element.ariaRoleDescription === "error";
    scene.isDrawn ||= isError;
    if (isError || /^(select|textarea|canvas|video)$/.test(name)) return;
    const isClosed = element instanceof HTMLDetailsElement && !element.open;
    for (let child = firstChild; child; child = native(child).nextSibling) {
      if (isClosed && native(child).nodeName !== "SUMMARY") continue;
      if (child instanceof Element) visit(child, context);
      else if (
        isShown &&
        child instanceof Text &&
        /\S/.test(child.data) &&
        scene.labels.length < MEASURED_LABELS
      ) {
        const label = readLabel(child, style, scaleOf, context, scene.paints.length);
        if (label) scene.labels.push(label);
      }
    }
  };

  visit(document.documentElement, { opacity: 1, isMoving: false });
  scene.isDrawn ||= scene.labels.length > 0;
  const whole = {
    ...scene,
    page: parseColour(page),
    paintsAt: byRow(scene.paints),
    strokesAt: byRow(scene.strokes),
  };
  for (const read of sceneReaders) read(whole);
  return whole;
}
