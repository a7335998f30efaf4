// Gives ECharts a theme made from the card's, whichever one the widget asked for.

import type * as Library from "echarts";
import { Array, document, getComputedStyle, Object, Reflect, realm, Set } from "../web/widget/builtins.ts";
import { followTheme, series, variable } from "./theme.ts";

const echarts: typeof Library = Reflect.get(realm, "echarts");
const charts = new Set<Library.ECharts>();

function theme(): object {
  const [text, muted, line] = ["text-primary", "text-secondary", "border-tertiary"].map((name) => ({
    color: variable(`--color-${name}`),
  }));
  const axis = {
    axisLabel: muted,
    nameTextStyle: muted,
    axisLine: { lineStyle: muted },
    splitLine: { lineStyle: line },
  };
  const label = { label: { ...text, textBorderWidth: 0 } };
  const surface = variable("--color-background-primary");
  return {
    darkMode: getComputedStyle(document.documentElement).colorScheme === "dark",
    color: series(),
    backgroundColor: "transparent",
    textStyle: { fontFamily: variable("--font-sans") },
    title: { textStyle: text, subtextStyle: muted },
    legend: { textStyle: muted },
    visualMap: { textStyle: muted },
    tooltip: { backgroundColor: surface, borderColor: line?.color, textStyle: text },
    radar: { axisName: muted, splitLine: { lineStyle: line }, splitArea: { show: false } },
    gauge: { title: muted, detail: text, axisLabel: muted },
    ...Object.fromEntries(["category", "value", "time", "log"].map((kind) => [`${kind}Axis`, axis])),
    ...Object.fromEntries(["line", "graph", "sankey", "tree"].map((kind) => [kind, label])),
  };
}

const init: typeof Library.init = (element, _, options) => {
  const chart = echarts.init(element, theme(), options);
  charts.add(chart);
  return chart;
};
Object.assign(realm, { echarts: { ...echarts, init } });

followTheme(() => {
  for (const chart of charts) {
    if (chart.isDisposed()) charts.delete(chart);
    else {
      // `setTheme` goes back to the first option that was set, so what came later is set again.
      const shown = chart.getOption()?.series;
      chart.setTheme(theme());
      if (Array.isArray(shown)) chart.setOption({ series: shown.map(({ data }) => ({ data })) });
    }
  }
});
