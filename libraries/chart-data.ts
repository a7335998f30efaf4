// Says whether a Chart.js chart has anything to show.

import type { Chart } from "chart.js";
import { Number, Reflect } from "../web/widget/builtins.ts";
import type { ChartState } from "./report.ts";

function lackIn(chart: Chart): Pick<ChartState, "lack" | "wasGivenNone"> {
  const fed = chart.data.datasets.flatMap(({ data, label }, index) => {
    const { controller, vScale, iScale } = chart.getDatasetMeta(index);
    const isRead = (_: unknown, at: number): boolean => {
      const parsed = Reflect.get(controller, "getParsed").call(controller, at);
      return Number.isFinite(parsed) || Number.isFinite(parsed?.[vScale?.axis ?? "r"]);
    };
    // A null is a gap on purpose.
    const given = data?.some?.((value) => value !== null) ?? true;
    const hasPlaces = iScale?.type !== "category" || iScale.getLabels().length > 0;
    return given ? [{ name: label ?? index + 1, hasValues: data?.some?.(isRead) ?? !!data, hasPlaces }] : [];
  });
  const unread = fed.find(({ hasValues }) => !hasValues);
  if (unread) return { lack: `no value in the dataset “${unread.name}” is a number` };
  if (fed.some(({ hasPlaces }) => !hasPlaces)) return { lack: "data.labels is empty" };
  return fed.length > 0 ? {} : { lack: "its datasets are empty", wasGivenNone: true };
}

export function stateOf(chart: Chart): ChartState {
  return {
    library: "Chart.js",
    element: chart.canvas,
    height: chart.chartArea?.height ?? 0,
    ...lackIn(chart),
  };
}
