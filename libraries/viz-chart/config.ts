// A plan, in Chart.js's terms. This copy of Chart.js is the part's own, so a widget's settings never reach it.

import {
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  type ChartDataset,
  DoughnutController,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
  type TooltipItem,
} from "chart.js";
import { NARROW_CARD_WIDTH } from "#generated/limits.ts";
import { Math } from "../../web/widget/builtins.ts";
import { TEXT_PX } from "../../web/widget/parts/part.ts";
import { inFull, rowNamer } from "./figures.ts";
import { paddingOf, type Scene } from "./labels.ts";
import type { Drawn } from "./plan.ts";
import { namesOf, scalesOf } from "./scales.ts";

Chart.register(ArcElement, BarController, BarElement, CategoryScale, DoughnutController, Filler);
Chart.register(LinearScale, LineController, LineElement, PointElement, Tooltip);

/** Past this many rows, a line shows no dots. */
const DOTTED_ROWS = 14;
/** The palette has eight colours, so a ninth line is dashed. */
const COLOURS = 8;

export function kindOf({ plan }: Scene): "doughnut" | "bar" | "line" {
  return plan.type === "pie" ? "doughnut" : /bar|row/.test(plan.type) ? "bar" : "line";
}

export function heightOf(scene: Scene): number {
  const { plan, look } = scene;
  if (plan.type !== "row") return plan.type === "pie" ? 220 : look.width < NARROW_CARD_WIDTH ? 240 : 270;
  const lines = Math.max(1, ...namesOf(plan, look).map(({ length }) => length));
  const bars = plan.isStacked ? 1 : plan.series.length;
  return 44 + plan.data.labels.length * Math.max(28, 12 + 14 * Math.max(bars, lines));
}

function datasetOf({ plan, look }: Scene, series: Drawn, index: number): ChartDataset {
  const { type, isScaled, data } = plan;
  const { name: label, values } = series;
  const colour = look.colour(index);
  if (type === "pie")
    return {
      label,
      data: values.map((value) => Math.max(value ?? 0, 0)),
      backgroundColor: values.map((_, row) => look.colour(row)),
      borderColor: look.ground,
    };
  if (!series.isLine && type !== "scatter")
    return {
      label,
      data: values,
      backgroundColor: colour,
      borderRadius: plan.isStacked ? 0 : 3,
      maxBarThickness: 56,
      order: 1,
    };
  const isAlone = (row: number): boolean => values[row - 1] == null && values[row + 1] == null;
  const radius = type === "scatter" ? (values.length > 300 ? 2 : 4) : values.length <= DOTTED_ROWS ? 2.5 : 0;
  // The layer above a gap would spread down over it.
  const heights = plan.isStacked && type === "area" ? values.map((value) => value ?? 0) : values;
  return {
    type: "line",
    label,
    data: isScaled ? heights.map((y, row) => ({ x: data.places?.[row] as number, y })) : heights,
    borderColor: colour,
    backgroundColor: `${colour}${plan.isStacked ? "88" : "26"}`,
    pointBackgroundColor: type === "scatter" ? `${colour}bb` : colour,
    borderWidth: 2,
    borderDash: index < COLOURS ? [] : [5, 3],
    pointBorderWidth: 0,
    pointRadius: radius || values.map((_, row) => (isAlone(row) ? 2.5 : 0)),
    pointStyle:
      type === "scatter" ? (["circle", "rect", "triangle", "rectRot"] as const)[index % 4] : "circle",
    showLine: type !== "scatter",
    fill: type === "area" && !series.isApart && (plan.isStacked ? "stack" : "origin"),
    ...(kindOf({ plan, look }) === "bar" && { stack: label }),
    ...(series.isApart && type !== "row" && { yAxisID: "right" }),
  };
}

export function configOf(scene: Scene): ChartConfiguration {
  const { plan, look } = scene;
  const [font, nameOf] = [{ family: look.family, size: TEXT_PX }, rowNamer(plan.data)];
  const isPointwise = plan.type === "pie" || plan.type === "scatter";
  const label = ({ datasetIndex, dataIndex }: TooltipItem<"line">): string => {
    const series = plan.series[datasetIndex] as Drawn;
    return ` ${series.name}: ${inFull(series.values[dataIndex] ?? 0, series)}`;
  };
  const title = ([first]: TooltipItem<"line">[]): string =>
    first
      ? `${plan.isScaled && !plan.data.hasDates ? `${plan.data.xName} ` : ""}${nameOf(first.dataIndex)}`
      : "";
  const tooltip = {
    ...{
      backgroundColor: look.ink,
      titleColor: look.ground,
      bodyColor: look.ground,
      titleFont: font,
      bodyFont: font,
    },
    ...{
      multiKeyBackground: look.ground,
      boxWidth: 8,
      boxHeight: 8,
      padding: 8,
      callbacks: { label, title },
    },
    filter: ({ datasetIndex, dataIndex }: TooltipItem<"line">) =>
      plan.series[datasetIndex]?.values[dataIndex] != null,
  };
  const options = {
    ...{ animation: false, responsive: false, maintainAspectRatio: false, cutout: "55%" },
    indexAxis: plan.type === "row" ? "y" : "x",
    interaction: {
      mode: isPointwise ? "nearest" : "index",
      intersect: plan.type === "pie",
      axis: isPointwise ? "xy" : plan.type === "row" ? "y" : "x",
    },
    layout: { padding: paddingOf(scene) },
    scales: scalesOf(plan, look),
    plugins: { tooltip },
  };
  const datasets = plan.series.map((series, index) => datasetOf(scene, series, index));
  const labels = plan.isScaled ? [] : namesOf(plan, look);
  return { type: kindOf(scene), data: { labels, datasets }, options } as ChartConfiguration;
}
