// Gives a chart that names no theme one that is made from the card's, and lets its scales take variables.

import type * as Library from "echarts";
import { Array, document, Object, Reflect, realm, Set, String } from "../web/widget/builtins.ts";
import { isolated } from "../web/widget/isolation.ts";
import { resolved } from "../web/widget/shims/variables.ts";
import { checkTypes, stateOf } from "./echarts-data.ts";
import { chartFaults, probe } from "./report.ts";
import { followTheme, series, styleOf, variable } from "./theme.ts";
import { wrapMethod } from "./wrap.ts";

type Options = Record<string, unknown>;

/** The parts of ECharts' models that hold a theme's values. */
interface Component {
  mainType: string;
  subType: string;
  option: Options;
  optionUpdated(): void;
}
interface Model {
  option: Options;
  eachComponent(visit: (mainType: string, component: Component) => void): void;
}

const RECOLOUR = "inlayRecolour";

const echarts: typeof Library = Reflect.get(realm, "echarts");
const charts = new Set<Library.ECharts>();

function theme(): Options {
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
    darkMode: styleOf(document.documentElement).colorScheme === "dark",
    color: series(),
    backgroundColor: "transparent",
    textStyle: { fontFamily: variable("--font-sans") },
    title: { textStyle: text, subtextStyle: muted },
    legend: { textStyle: muted },
    visualMap: { textStyle: muted },
    tooltip: { backgroundColor: surface, borderColor: line?.color, textStyle: text },
    radar: { axisName: muted, splitLine: { lineStyle: line }, splitArea: { show: false } },
    gauge: {
      title: muted,
      detail: text,
      axisLabel: muted,
      axisLine: { lineStyle: { color: [[1, line?.color]] } },
    },
    sankey: { ...label, lineStyle: muted },
    ...Object.fromEntries(["category", "value", "time", "log"].map((kind) => [`${kind}Axis`, axis])),
    ...Object.fromEntries(["line", "graph", "tree"].map((kind) => [kind, label])),
  };
}

/** A scale mixes its colours, which it cannot do with a variable. */
function withPlainColours(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withPlainColours);
  if (!isOptions(value)) return resolved(value);
  const isMixed = ([name]: [string, unknown]): boolean => !/textStyle|formatter/i.test(name);
  const plain = Object.entries(value)
    .filter(isMixed)
    .map(([name, part]) => [name, withPlainColours(part)]);
  return { ...value, ...Object.fromEntries(plain) };
}

const init: typeof Library.init = (element, chosen, options) => {
  const chart = echarts.init(element, chosen || theme(), options);
  if (!chosen) charts.add(chart);
  if (Object.hasOwn(chart, "setOption")) return chart;
  wrapMethod(chart, "setOption", ([given, ...rest], original) => {
    const { visualMap, series } = isOptions(given) ? given : ({} as Options);
    original(visualMap ? { ...(given as Options), visualMap: withPlainColours(visualMap) } : given, ...rest);
    isolated(checkTypes)(chart, series);
  });
  probe({ read: () => (chart.isDisposed() ? [] : chartFaults(stateOf(chart))) });
  return chart;
};
Object.assign(realm, { echarts: { ...echarts, init } });

function isOptions(value: unknown): value is Options {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** Replaces each value that came from the old theme. What the widget chose stays. */
function recolour(options: unknown, before: unknown, after: unknown): void {
  if (!isOptions(options) || !isOptions(before) || !isOptions(after)) return;
  for (const [name, value] of Object.entries(before)) {
    if (isOptions(value)) recolour(options[name], value, after[name]);
    else if (String(options[name]) === String(value)) options[name] = after[name];
  }
}

let [before, after] = [theme(), theme()];

// `setTheme` goes back to the first option, and `setOption` rebuilds each series' data, which
// forgets what the user opened or dragged. An action only draws again, as a click on the legend does.
echarts.registerAction({ type: RECOLOUR, update: "update" }, (_, given) => {
  const model = given as unknown as Model;
  model.eachComponent((mainType, component) => {
    const { subType, option } = component;
    const section = mainType === "series" ? subType : /Axis$/.test(mainType) ? `${subType}Axis` : mainType;
    recolour(option, before[section], after[section]);
    // A radar copies its options into one axis for each indicator.
    if (mainType === "radar") component.optionUpdated();
  });
  recolour(model.option, before, after);
});

followTheme(() => {
  [before, after] = [after, theme()];
  for (const chart of charts) {
    if (chart.isDisposed()) charts.delete(chart);
    else {
      // Components that are added later read this, and no method sets it without a reset.
      recolour(Reflect.get(chart, "_theme"), before, after);
      chart.dispatchAction({ type: RECOLOUR }, { silent: true });
    }
  }
});
