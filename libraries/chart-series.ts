// Colours the datasets that the widget left uncoloured. As Chart.js's own plugin does, it writes
// into them, since widgets read those colours back to draw their own legends.

import type { Chart, ChartDataset, Plugin } from "chart.js";
import { Array, Reflect, WeakMap } from "../web/widget/builtins.ts";
import { series, variable } from "./theme.ts";

const KEYS = ["backgroundColor", "borderColor"] as const;
type Colours = Record<(typeof KEYS)[number], string | string[]>;

function at(options: unknown, ...path: string[]): unknown {
  return path.reduce((each, name) => (each as Record<string, unknown> | undefined)?.[name], options);
}

function coloursFor(dataset: ChartDataset, type: string, index: number): Colours {
  const palette = series();
  if (/pie|doughnut|polarArea/.test(type))
    return { backgroundColor: palette, borderColor: variable("--color-background-primary") };
  const colour = palette[index % palette.length] ?? "";
  const isFilled = type === "radar" || Reflect.get(dataset, "fill");
  return { backgroundColor: isFilled ? `${colour}44` : colour, borderColor: colour };
}

/** The colours that a dataset of this type would inherit, were ours not in the way. */
function inherited(options: unknown, type: string): unknown[] {
  const element = /pie|doughnut|polarArea/.test(type) ? "arc" : type === "bar" ? "bar" : "line";
  const elements = element === "line" ? [element, "point"] : [element];
  const scopes = [[], ["datasets", type], ...elements.map((name) => ["elements", name])];
  return scopes.flatMap((scope) => KEYS.map((key) => at(options, ...scope, key)));
}

export function themedSeries(defaults: typeof Chart.defaults): Plugin {
  /** What was written into each dataset, and a copy that shows what the widget has changed in place. */
  const given = new WeakMap<ChartDataset, { written: Partial<Colours>; copy: Colours }>();
  const stockFill = defaults.backgroundColor;

  function isChosenElsewhere(chart: Chart, type: string): boolean {
    // An element's defaults fall back on the root's, whose border is the grid's colour.
    const isStock = (colour: unknown): boolean =>
      !colour || colour === stockFill || colour === defaults.borderColor || colour === "#fff";
    return (
      inherited(chart.config.options, type).some((each) => each) || !inherited(defaults, type).every(isStock)
    );
  }

  return {
    id: "inlay",
    beforeUpdate(chart): void {
      for (const [index, dataset] of chart.data.datasets.entries()) {
        const before = given.get(dataset);
        if (!before && KEYS.some((key) => dataset[key])) continue;
        const type = dataset.type ?? Reflect.get(chart.config, "type");
        const isYielding = isChosenElsewhere(chart, type);
        const colours = coloursFor(dataset, type, index);
        const written: Partial<Colours> = {};
        for (const key of KEYS) {
          const [now, next] = [dataset[key], colours[key]];
          if (now !== before?.written[key]) continue;
          if (isYielding) Reflect.deleteProperty(dataset, key);
          else if (Array.isArray(now) && Array.isArray(next)) {
            for (const [slot, colour] of next.entries())
              if (now[slot] === before?.copy[key][slot]) now[slot] = colour;
            written[key] = now;
          } else dataset[key] = written[key] = Array.isArray(next) ? [...next] : next;
        }
        given.set(dataset, { written, copy: colours });
      }
    },
  };
}
