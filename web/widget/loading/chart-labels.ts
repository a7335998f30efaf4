// Puts the text on a chart's canvas into the scene, so that it is measured like any other.

import { MEASURED_CHART_LABELS } from "#generated/limits.ts";
import type { Observation } from "#generated/wire.ts";
import {
  DOMMatrix,
  DOMPoint,
  document,
  Map,
  Math,
  Number,
  OffscreenCanvas,
  String,
  WeakMap,
} from "../builtins.ts";
import { chartLibrary, pixelsOf } from "../elements.ts";
import { around, type Box } from "../measure/box.ts";
import { clips } from "../measure/clips.ts";
import { type Colour, parseColour } from "../measure/colour.ts";
import { overlaps } from "../measure/kinds/overlapping-text.ts";
import { probes } from "../measure/measure.ts";
import { type Label, type Scene, sceneReaders } from "../measure/scene.ts";
import { patchMethod } from "../patch.ts";
import { now } from "../timing.ts";

/** A chart that has drawn no text for this long has ended its animation. */
const REST_MS = 100;

type Pen = Pick<CanvasRenderingContext2D, "font" | "textAlign" | "textBaseline">;

interface Written {
  text: string;
  /** From the text's anchor to the canvas's pixels. */
  matrix: DOMMatrix;
  pen: Pen;
  /** Undefined for a gradient, or with an outline. */
  ink: string | undefined;
  opacity: number;
}

/** What each chart has written since it last cleared its canvas. */
const written = new WeakMap<Element, Written[]>();
/** For each slanted label, the same in axes that are turned with it. */
const upright = new WeakMap<Label, [angle: number, label: Label]>();
let [lastWritten, outlined] = [0, ""];
let ruler: OffscreenCanvasRenderingContext2D | null | undefined;

function note(context: CanvasRenderingContext2D, [given, x, y]: unknown[]): void {
  const { canvas, font, textAlign, textBaseline, fillStyle, globalAlpha: opacity } = context;
  const [texts, text] = [written.get(canvas) ?? [], String(given)];
  if (!chartLibrary(canvas) || texts.length >= MEASURED_CHART_LABELS || !text.trim()) return;
  const ink = typeof fillStyle === "string" && outlined !== text ? fillStyle : undefined;
  const matrix = context.getTransform().translateSelf(Number(x), Number(y));
  texts.push({ text, matrix, pen: { font, textAlign, textBaseline }, ink, opacity });
  written.set(canvas, texts);
  // Its adapter knows when it is animating.
  if (chartLibrary(canvas) !== "Chart.js") lastWritten = now();
}

function cornersOf({ left, top, right, bottom }: Box, matrix: DOMMatrix): DOMPoint[] {
  return [left, right].flatMap((x) => [top, bottom].map((y) => new DOMPoint(x, y).matrixTransform(matrix)));
}

function boxAround(points: DOMPoint[]): Box {
  return points.map(({ x, y }) => ({ left: x, right: x, top: y, bottom: y })).reduce(around);
}

/** Clear, one colour, or undefined if the corners differ. */
function groundAt(corners: DOMPoint[], { data, width }: ImageData): Colour | undefined {
  const colours = corners.map(({ x, y }) => {
    const at = 4 * (Math.round(y) * width + Math.round(x));
    const [red = 0, green = 0, blue = 0, alpha = 0] = data.subarray(at, at + 4);
    return (alpha < 128 ? [0, 0, 0, 0] : [red, green, blue, 1]) as Colour;
  });
  return colours.find((colour) => colours.filter((other) => `${other}` === `${colour}`).length > 2);
}

function labelsOn(canvas: HTMLCanvasElement, order: number): Label[] {
  const texts = written.get(canvas) ?? [];
  const pixels = texts.length > 0 && pixelsOf(canvas, Number.POSITIVE_INFINITY);
  const { x, y, width } = canvas.getBoundingClientRect();
  ruler ??= new OffscreenCanvas(1, 1).getContext("2d");
  const measurer = ruler;
  if (!pixels || !measurer) return [];
  return texts.map(({ text, matrix, pen, ink, opacity }) => {
    [measurer.font, measurer.textAlign, measurer.textBaseline] = [pen.font, pen.textAlign, pen.textBaseline];
    const metrics = measurer.measureText(text);
    const [left, right] = [-metrics.actualBoundingBoxLeft, metrics.actualBoundingBoxRight];
    const [top, bottom] = [-metrics.actualBoundingBoxAscent, metrics.actualBoundingBoxDescent];
    const toFrame = new DOMMatrix()
      .translateSelf(x, y)
      .scaleSelf(width / canvas.width)
      .multiplySelf(matrix);
    const angle = Math.round((Math.atan2(toFrame.b, toFrame.a) * 180) / Math.PI);
    const ground = groundAt(
      cornersOf({ left: left - 2, right: right + 2, top: top - 2, bottom: bottom + 2 }, matrix),
      pixels,
    );
    const placed = (by: DOMMatrix): Pick<Label, "box" | "lines"> => {
      const box = boxAround(cornersOf({ left, top, right, bottom }, by));
      return { box, lines: [box] };
    };
    const label: Label = {
      element: canvas,
      library: chartLibrary(canvas),
      text,
      ...placed(toFrame),
      size: Number(/([\d.]+)px/.exec(pen.font)?.[1]) * Math.hypot(toFrame.c, toFrame.d),
      isSlanted: angle !== 0,
      isMoving: false,
      colour: ink && ground ? parseColour(ink) : undefined,
      ground: ground?.[3] ? ground : undefined,
      opacity,
      order,
    };
    const turned = placed(new DOMMatrix().rotateSelf(-angle).multiplySelf(toFrame));
    if (angle) upright.set(label, [angle, { ...label, ...turned, isSlanted: false }]);
    return label;
  });
}

/** An axis slants its labels when they crowd, and they can collide all the same. */
function slantedOverlaps(scene: Scene): Observation[] {
  const byAngle = new Map<number, Label[]>();
  for (const [angle, label] of scene.labels.flatMap((each) =>
    upright.has(each) ? [upright.get(each) as [number, Label]] : [],
  ))
    byAngle.set(angle, [...(byAngle.get(angle) ?? []), label]);
  return [...byAngle.values()].flatMap((labels) => overlaps(labels, scene, clips()));
}

export function watchChartLabels(): void {
  patchMethod("CanvasRenderingContext2D.prototype.clearRect", ({ canvas }, given, original) => {
    written.delete(canvas);
    return original(...given);
  });
  patchMethod("CanvasRenderingContext2D.prototype.strokeText", (_, given, original) => {
    outlined = String(given[0]);
    return original(...given);
  });
  patchMethod("CanvasRenderingContext2D.prototype.fillText", (context, given, original) => {
    original(...given);
    note(context, given);
  });
  sceneReaders.push((scene) => {
    const canvases = scene.paints.filter(({ element }) => written.has(element) && document.contains(element));
    scene.labels.push(
      ...canvases.flatMap(({ element, order }) => labelsOn(element as HTMLCanvasElement, order)),
    );
  });
  probes.push({ read: slantedOverlaps, isBusy: () => lastWritten > 0 && now() - lastWritten < REST_MS });
}
