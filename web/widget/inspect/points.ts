// The data points of a chart.

import type { Chart, ChartDataset } from "chart.js";
import type { WidgetPart } from "#generated/wire.ts";
import { document, Math, native, Object } from "../builtins.ts";
import { isVisible } from "../elements.ts";
import { isolated } from "../isolation.ts";
import { type ChartPoint, inspected } from "../parts/part.ts";
import { ofPlotly, type Plot } from "./plotly.ts";
import { amountOf, spelt } from "./values.ts";

/** Their libraries' own elements inside these mean nothing to a reader. */
export const CHART_BOXES = "[_echarts_instance_],.js-plotly-plot";
/** Further than this from every point, the user means the chart. */
const REACH = 32;

interface Shape {
  parent?: Shape;
  getBoundingRect(): { x: number; y: number; width: number; height: number };
  transformCoordToGlobal(x: number, y: number): [number, number];
  shape?: Partial<Record<"cx" | "cy" | "r" | "r0" | "startAngle" | "endAngle", number>>;
}

interface Series {
  getData(): {
    count(): number;
    get(dimension: string, index: number): unknown;
    mapDimension(name: string): string | undefined;
    getItemGraphicEl(index: number): Shape | undefined;
    getLayout(name: "points"): ArrayLike<number> | undefined;
  };
  subType: string;
  seriesIndex: number;
  getRawValue(index: number): unknown;
  getBaseAxis?(): { dim: string } | undefined;
  coordinateSystem?: {
    getAxis?(name: string): { scale: { getLabel(tick: { value: unknown }): string } } | undefined;
  };
  getDataParams(index: number): { seriesName: string; name: string; value: unknown };
}

/** What we use of an ECharts instance, some of which its types do not declare. */
interface ECharts {
  getDom(): Element;
  getWidth(): number;
  getZr(): { findHover(x: number, y: number): { target?: Shape } };
  getModel(): { eachSeries(visit: (series: Series) => void): void };
}

interface Libraries {
  Chart?: typeof Chart;
  echarts?: { getInstanceByDom(element: Element): ECharts | undefined };
}

function ofChartJs(chart: Chart): ChartPoint[] {
  const box = chart.canvas.getBoundingClientRect();
  const scale = box.width / chart.width;
  return chart.getSortedVisibleDatasetMetas().flatMap(({ data: marks, index: set, controller, vScale }) => {
    const { label = "", data } = chart.data.datasets[set] as ChartDataset;
    const isList = typeof data.length === "number";
    const named = (index: number): { label: string; value: string } =>
      (controller as unknown as { getLabelAndValue: typeof named }).getLabelAndValue(index);
    return marks.flatMap((element, index): ChartPoint[] => {
      const mark = element as typeof element &
        Pick<import("chart.js").BarElement, "getCenterPoint" | "inRange">;
      const { x, y } = mark.getCenterPoint();
      if ((isList && data[index] == null) || !chart.getDataVisibility(index)) return [];
      const parsed = (controller as unknown as { getParsed(at: number): unknown }).getParsed(index);
      return [
        {
          series: set,
          amount: amountOf(typeof parsed === "number" ? parsed : Object(parsed)[vScale?.axis ?? "r"]),
          x: box.x + (x ?? 0) * scale,
          y: box.y + (y ?? 0) * scale,
          covers: (x, y) => mark.inRange((x - box.x) / scale, (y - box.y) / scale),
          describe: () => ({
            series: label,
            // Data that is an object, or that has keys of its own, has no label at its index.
            text: spelt(
              isList && typeof data[index] !== "object" ? chart.data.labels?.[index] : named(index).label,
            ),
            value: spelt(isList ? data[index] : named(index).value),
          }),
        },
      ];
    });
  });
}

function centreOf(mark: Shape): [number, number] {
  const { cx = 0, cy = 0, r = 0, r0 = 0, startAngle, endAngle = 0 } = mark.shape ?? {};
  const { x, y, width, height } = mark.getBoundingRect();
  if (startAngle === undefined) return mark.transformCoordToGlobal(x + width / 2, y + height / 2);
  const [angle, radius] = [(startAngle + endAngle) / 2, (r + r0) / 2];
  return mark.transformCoordToGlobal(cx + radius * Math.cos(angle), cy + radius * Math.sin(angle));
}

function ofECharts(chart: ECharts): ChartPoint[] {
  const box = chart.getDom().getBoundingClientRect();
  const scale = box.width / chart.getWidth();
  const points: ChartPoint[] = [];
  let under: Shape | undefined | null = null;
  const covers = (mark: Shape | undefined, x: number, y: number): boolean => {
    if (under === null) under = chart.getZr().findHover((x - box.x) / scale, (y - box.y) / scale).target;
    return mark !== undefined && (under === mark || under?.parent === mark);
  };
  chart.getModel().eachSeries((series) => {
    const data = series.getData();
    const line = data.getLayout("points");
    // A `dataset` gives each series its whole row, of which it draws one column.
    const drawn = /^(bar|line|pie)$/.test(series.subType)
      ? (data.mapDimension("value") ?? data.mapDimension(series.getBaseAxis?.()?.dim === "y" ? "x" : "y"))
      : undefined;
    const amountAt = (index: number): number | undefined =>
      amountOf(drawn ? data.get(drawn, index) : series.getRawValue(index));
    for (let index = 0; index < data.count(); index++) {
      const mark = data.getItemGraphicEl(index);
      const [x, y] = line ? [line[2 * index], line[2 * index + 1]] : mark ? centreOf(mark) : [];
      if (x === undefined || y === undefined || !(x + y < 1e9)) continue;
      const describe = (): Partial<WidgetPart> => {
        const { seriesName, name, value } = series.getDataParams(index);
        const along = (axis: string): string | undefined =>
          series.coordinateSystem?.getAxis?.(axis)?.scale.getLabel({ value: data.get(axis, index) });
        const [column, row] = series.subType === "heatmap" ? ["x", "y"].map(along) : [];
        const own = row
          ? { row, column, value: spelt(Object.values(value as object).at(-1)) }
          : { text: name, value: spelt(drawn && name ? amountAt(index) : value) };
        // ECharts names an unnamed series with a NUL.
        return { series: seriesName.includes("\0") ? "" : seriesName, ...own };
      };
      points.push({
        series: series.seriesIndex,
        amount: amountAt(index),
        x: box.x + x * scale,
        y: box.y + y * scale,
        covers: (x, y) => covers(mark, x, y),
        describe,
      });
    }
  });
  return points;
}

/** Empty unless the element is a `viz-chart`, a chart's canvas, or the box that a library draws in. */
export function pointsOf(element: Element): ChartPoint[] {
  const { Chart, echarts } = document.defaultView as Libraries;
  if (native(element).matches(".js-plotly-plot")) return ofPlotly(element as Plot);
  const ofCanvas = element.localName === "canvas" && Chart?.getChart?.(element as HTMLCanvasElement);
  const ofBox = element.hasAttribute("_echarts_instance_") && echarts?.getInstanceByDom(element);
  return ofCanvas ? ofChartJs(ofCanvas) : ofBox ? ofECharts(ofBox) : (inspected(element)?.points?.() ?? []);
}

export function shownCharts(): [Element, ChartPoint[]][] {
  const all = [...document.querySelectorAll(`viz-chart,canvas,${CHART_BOXES}`)].filter(isVisible);
  const read = (chart: Element): [Element, ChartPoint[]] => [chart, isolated(pointsOf)(chart) ?? []];
  return all.map(read).filter(([, points]) => points.length > 0);
}

export function pointAt(points: ChartPoint[], x: number, y: number): ChartPoint | undefined {
  const distance = (point: ChartPoint): number => Math.hypot(point.x - x, point.y - y);
  const covering = points.filter((point) => point.covers(x, y));
  const near = covering.length > 0 ? covering : points.filter((point) => distance(point) < REACH);
  return near.sort((a, b) => distance(a) - distance(b))[0];
}
