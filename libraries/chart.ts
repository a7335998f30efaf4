// Gives Chart.js the theme's text, grid and series colours, wherever the widget has set none.

import type { Chart as ChartClass } from "chart.js";
import { Object, Reflect, realm } from "../web/widget/builtins.ts";
import { animations } from "./chart-animations.ts";
import { stateOf } from "./chart-data.ts";
import { themedSeries } from "./chart-series.ts";
import { chartFaults, probe } from "./report.ts";
import { followTheme, variable } from "./theme.ts";

const Chart: typeof ChartClass = Reflect.get(realm, "Chart");

// Its own palette is neither themed nor safe for colour-blind readers.
Chart.defaults.set("plugins.colors", { enabled: false });
Chart.register(themedSeries(Chart.defaults));
probe({ ...animations, read: () => Object.values(Chart.instances).map(stateOf).flatMap(chartFaults) });

// A chart copies its scales' defaults when it is made, so these must be resolved at each draw.
Chart.defaults.color = "var(--color-text-secondary)";
Chart.defaults.borderColor = "var(--color-border-tertiary)";
Chart.defaults.set("scale.ticks", { backdropColor: "transparent" });
// One grid is enough to read values by. A swatch as wide as Chart.js's own shows a dashed line as ragged.
Chart.defaults.set("scales.category.grid", { display: false });
Chart.defaults.set("plugins.legend.labels", { boxWidth: 10, boxHeight: 10 });

// The module is a face over this script, which has registered everything already.
const { controllers, elements, plugins, scales } = Chart.registry;
const registerables = [controllers, elements, plugins, scales].map((kind) => ({
  ...Reflect.get(kind, "items"),
}));
Object.assign(Chart, { registerables, scales: registerables[3], plugins: registerables[2] });

let family = Chart.defaults.font.family;
followTheme(() => {
  if (Chart.defaults.font.family === family) {
    family = variable("--font-sans");
    Chart.defaults.font.family = family;
  }
  for (const chart of Object.values(Chart.instances)) chart.update();
});
