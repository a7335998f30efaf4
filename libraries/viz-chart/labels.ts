// What is written on the plot itself: marks, bands and targets, and direct labels where they have room.

import type { BarElement, Chart, Plugin, Scale } from "chart.js";
import { NARROW_CARD_WIDTH } from "#generated/limits.ts";
import { Math, Object } from "../../web/widget/builtins.ts";
import { TEXT_PX } from "../../web/widget/parts/part.ts";
import { inShort } from "./figures.ts";
import type { Look } from "./look.ts";
import { type Drawn, largestOf, type Plan } from "./plan.ts";

const LINE_PX = 15;
const GAP_PX = 6;
const LABELLED_BARS = 40;

export interface Scene {
  plan: Plan;
  look: Look;
}

/** The room for each line's name at its end, or zero if a legend is to have them. */
export function endLabelRoom({ plan, look }: Scene): number {
  const { series, type } = plan;
  const widest = Math.max(...series.map(({ name }) => look.widthOf(name)));
  const endsTogether = series.every(({ values, isApart }) => values.at(-1) != null && !isApart);
  const isOrdered = plan.data.places?.every((place, row, all) => place >= (all[row - 1] ?? place)) ?? true;
  const suits =
    /line|area/.test(type) && series.length > 1 && series.length <= 6 && endsTogether && isOrdered;
  return suits && plan.range.xMax === undefined && look.width >= NARROW_CARD_WIDTH && widest < look.width / 5
    ? widest + 2 * GAP_PX
    : 0;
}

function barLabel(value: number, series: Drawn, plan: Plan): string {
  return inShort(value, largestOf(plan.series.filter(({ isLine }) => !isLine)), series);
}

function labelledBars({ plan }: Scene): Drawn[] {
  const bars = /bar|row/.test(plan.type) ? plan.series.filter(({ isLine }) => !isLine) : [];
  const isClear = bars.length === plan.series.length && (!plan.isStacked || bars.length === 1);
  return isClear && bars.length * plan.data.labels.length <= LABELLED_BARS ? bars : [];
}

export function paddingOf(scene: Scene): { top: number; right: number } {
  const { plan, look } = scene;
  const widths = labelledBars(scene).flatMap((series) =>
    series.values.map((value) => look.widthOf(barLabel(value ?? 0, series, plan))),
  );
  const ofRows = plan.type === "row" ? Math.max(0, ...widths) + GAP_PX : 0;
  const hasTopText =
    (plan.type === "row" ? plan.targets : plan.notes).length > 0 ||
    (plan.type === "bar" && widths.length > 0);
  return {
    top: hasTopText ? LINE_PX + GAP_PX : GAP_PX,
    right: Math.max(endLabelRoom(scene), ofRows, GAP_PX),
  };
}

function write(
  { ctx }: Chart,
  look: Look,
  text: string,
  [x, y]: number[],
  align: CanvasTextAlign,
  colour = look.soft,
): void {
  Object.assign(ctx, {
    font: `${TEXT_PX}px ${look.family}`,
    textAlign: align,
    textBaseline: "middle",
    lineJoin: "round",
  });
  Object.assign(ctx, { fillStyle: colour, strokeStyle: look.ground, lineWidth: 3 });
  ctx.setLineDash([]);
  ctx.strokeText(text, x as number, y as number);
  ctx.fillText(text, x as number, y as number);
}

function labelEnds(chart: Chart, { plan, look }: Scene): void {
  const ends = plan.series.map(({ name }, index) => ({
    name,
    index,
    y: chart.getDatasetMeta(index).data.at(-1)?.y ?? 0,
  }));
  ends.sort((a, b) => b.y - a.y);
  let below = chart.chartArea.bottom + LINE_PX;
  for (const [rank, { name, index, y }] of ends.entries()) {
    // Each stays above the last, and leaves room for those that are still to come.
    below = Math.max(Math.min(y, below - LINE_PX), (ends.length - rank - 0.5) * LINE_PX);
    write(chart, look, name, [chart.chartArea.right + GAP_PX, below], "left", look.colour(index));
  }
}

function labelBars(chart: Chart, scene: Scene): void {
  const { plan, look } = scene;
  const all = labelledBars(scene).flatMap((series, index) =>
    chart.getDatasetMeta(index).data.flatMap((bar, row) => {
      const value = series.values[row];
      return value == null
        ? []
        : [
            {
              bar: bar as BarElement & Record<"width" | "height" | "base", number>,
              value,
              text: barLabel(value, series, plan),
            },
          ];
    }),
  );
  const isRow = plan.type === "row";
  const slot =
    (chart.chartArea.width / plan.data.labels.length) *
    (plan.series.length > 1 ? 0.8 / plan.series.length : 1);
  if (all.some(({ bar, text }) => (isRow ? bar.height < TEXT_PX - 2 : look.widthOf(text) > slot - 2))) return;
  for (const { bar, value, text } of all) {
    // A negative bar's far end may touch the names, so its label is at the axis.
    const end =
      value < 0
        ? bar.base
        : isRow
          ? Math.min(bar.x, chart.chartArea.right)
          : Math.max(bar.y, chart.chartArea.top);
    write(
      chart,
      look,
      text,
      isRow ? [end + GAP_PX, bar.y] : [bar.x, end - LINE_PX / 2 - 1],
      isRow ? "left" : "center",
    );
  }
}

interface Stretch {
  scale: Scale;
  ends: [number, number];
  text: string;
}

function stretchesOf({ scales }: Chart, { plan }: Scene): Stretch[] {
  const [along, values] = (plan.type === "row" ? [scales.y, scales.x] : [scales.x, scales.y]) as [
    Scale,
    Scale,
  ];
  // A band of bars takes in the whole of its first and last.
  const half = /bar|row/.test(plan.type)
    ? (along.isHorizontal() ? along.width : along.height) / plan.data.labels.length / 2
    : 0;
  const on =
    (scale: Scale, spread: number) =>
    ({ from, to, text }: Plan["notes"][number]): Stretch[] => {
      if (Math.max(from, to) < scale.min || Math.min(from, to) > scale.max) return [];
      const pixel = (value: number): number =>
        scale.getPixelForValue(Math.min(Math.max(value, scale.min), scale.max));
      const reach = from === to ? 0 : spread;
      return [{ scale, text, ends: [pixel(Math.min(from, to)) - reach, pixel(Math.max(from, to)) + reach] }];
    };
  return plan.type === "pie"
    ? []
    : [...plan.notes.flatMap(on(along, half)), ...plan.targets.flatMap(on(values, 0))];
}

function shade({ ctx, chartArea: area }: Chart, look: Look, { scale, ends: [from, to] }: Stretch): void {
  const [x, y, width, height] = scale.isHorizontal()
    ? [from, area.top, to - from, area.height]
    : [area.left, from, area.width, to - from];
  Object.assign(ctx, {
    fillStyle: look.soft,
    strokeStyle: look.soft,
    lineWidth: 1,
    globalAlpha: from === to ? 1 : 0.12,
  });
  ctx.setLineDash([4, 3]);
  ctx.beginPath();
  ctx.moveTo(x, y);
  ctx.lineTo(x + width, y + height);
  if (from === to) ctx.stroke();
  else ctx.fillRect(x, y, width, height);
  ctx.globalAlpha = 1;
}

function labelStretches(chart: Chart, look: Look, stretches: Stretch[]): void {
  const { chartArea: area } = chart;
  /** How far the labels reach in each line, from the top one down. */
  const reaches: number[] = [];
  for (const { scale, ends, text } of stretches.toSorted(
    (a, b) => a.ends[0] + a.ends[1] - b.ends[0] - b.ends[1],
  )) {
    const [middle, half] = [(ends[0] + ends[1]) / 2, look.widthOf(text) / 2];
    if (!scale.isHorizontal()) {
      write(
        chart,
        look,
        text,
        [area.left + GAP_PX, Math.max(middle - LINE_PX / 2 - 1, LINE_PX / 2)],
        "left",
        look.ink,
      );
      continue;
    }
    const x = Math.min(Math.max(middle, half), chart.width - half);
    const line = [...reaches, -1].findIndex((reach) => reach < x - half);
    reaches[line] = x + half + GAP_PX;
    write(chart, look, text, [x, area.top + (line - 0.6) * LINE_PX], "center", look.ink);
  }
}

/** `current` gives what the chart was last updated with. */
export function labelling(current: () => Scene): Plugin {
  const isolatedFrom =
    (draw: (chart: Chart, scene: Scene) => void) =>
    (chart: Chart): void => {
      chart.ctx.save();
      draw(chart, current());
      chart.ctx.restore();
    };
  return {
    id: "labels",
    beforeDatasetsDraw: isolatedFrom((chart, scene) => {
      for (const band of stretchesOf(chart, scene).filter(({ ends }) => ends[0] !== ends[1]))
        shade(chart, scene.look, band);
    }),
    afterDatasetsDraw: isolatedFrom((chart, scene) => {
      const stretches = stretchesOf(chart, scene);
      for (const line of stretches.filter(({ ends }) => ends[0] === ends[1])) shade(chart, scene.look, line);
      if (endLabelRoom(scene) > 0) labelEnds(chart, scene);
      labelBars(chart, scene);
      labelStretches(chart, scene.look, stretches);
    }),
  };
}
