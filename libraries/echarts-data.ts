// Says whether an ECharts chart has anything to show. Its release build warns of nothing.

import type { ECharts } from "echarts";
import { Math, Number, Reflect } from "../web/widget/builtins.ts";
import { type ChartState, libraryFailed } from "./report.ts";

interface Series {
  subType: string;
  coordinateSystem?: { type: string; getArea(): { height: number } };
  getRawData(): {
    count(): number;
    mapDimension(name: string): string | undefined;
    getDimensionInfo(name: string): { type: string };
    getDataExtent(name: string): [number, number];
  };
}

function seriesOf(chart: ECharts): Series[] | undefined {
  return Reflect.get(chart, "getModel").call(chart)?.getSeries();
}

function hasValues(series: Series): boolean {
  const data = series.getRawData();
  const used = ["x", "y", "value"].flatMap((name) => data.mapDimension(name) ?? []);
  const numeric = used.filter((name) => data.getDimensionInfo(name).type !== "ordinal");
  const isPlain = /^(bar|line|scatter|pie|funnel|heatmap)$/.test(series.subType);
  return !isPlain || numeric.every((name) => Number.isFinite(data.getDataExtent(name)[0]));
}

/** A series of a type that it does not know is dropped in silence. */
export function checkTypes(chart: ECharts, given: unknown): void {
  const known = seriesOf(chart)?.map(({ subType }) => subType) ?? [];
  for (const series of [given ?? []].flat() as ({ type?: string } | null)[])
    if (series?.type ? !known.includes(series.type) : series && known.length === 0)
      libraryFailed("ECharts", `A series has the unknown type “${series?.type}”`, series?.type);
}

export function stateOf(chart: ECharts): ChartState {
  const series = seriesOf(chart) ?? [];
  const fed = series.filter((each) => each.subType === "map" || each.getRawData().count() > 0);
  const plots = series.flatMap(({ coordinateSystem: plot }) =>
    plot?.type === "cartesian2d" ? plot.getArea().height : [],
  );
  const height = plots.length > 0 ? Math.min(chart.getHeight(), Math.max(...plots)) : chart.getHeight();
  const state = { library: "ECharts", element: chart.getDom(), height };
  if (series.length > 0 && fed.length === 0)
    return { ...state, lack: "its series are empty", wasGivenNone: true };
  return fed.length === 0 || fed.some(hasValues)
    ? state
    : { ...state, lack: "no value in its series is a number" };
}
