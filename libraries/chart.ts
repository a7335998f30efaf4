// Gives Chart.js the theme's text, grid and series colours.

import type { Chart as ChartClass, ChartDataset } from "chart.js";
import { Object, Reflect, realm, WeakSet } from "../web/widget/builtins.ts";
import { readableInk } from "./chart-ink.ts";
import { followTheme, series, variable } from "./theme.ts";

const Chart: typeof ChartClass = Reflect.get(realm, "Chart");
const ours = new WeakSet<ChartDataset>();

// Its own palette is neither themed nor safe for colour-blind readers.
Chart.defaults.set("plugins.colors", { enabled: false });
Chart.register(readableInk, {
  id: "inlay",
  beforeUpdate(chart): void {
    const palette = series();
    for (const [index, dataset] of chart.data.datasets.entries()) {
      if (!ours.has(dataset) && (dataset.backgroundColor || dataset.borderColor)) continue;
      ours.add(dataset);
      const type = dataset.type ?? Reflect.get(chart.config, "type");
      const colour = palette[index % palette.length];
      const isFilled = type === "radar" || Reflect.get(dataset, "fill");
      const slices = { backgroundColor: palette, borderColor: variable("--color-background-primary") };
      const whole = { backgroundColor: isFilled ? `${colour}44` : colour, borderColor: colour };
      Object.assign(dataset, /pie|doughnut|polarArea/.test(type) ? slices : whole);
    }
  },
});

// A chart copies its scales' defaults when it is made, so these must be resolved at each draw.
Chart.defaults.color = "var(--color-text-secondary)";
Chart.defaults.borderColor = "var(--color-border-tertiary)";
Chart.defaults.set("scale.ticks", { backdropColor: "transparent" });

followTheme(() => {
  Chart.defaults.font.family = variable("--font-sans");
  for (const chart of Object.values(Chart.instances)) chart.update();
});
