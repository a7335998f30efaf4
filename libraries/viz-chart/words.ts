// A chart in words: its legend, its table for assistive technology, and its summary.

import { extent } from "d3-array";
import { document, Math, Object } from "../../web/widget/builtins.ts";
import { piece } from "../../web/widget/parts/part.ts";
import { inFull, rowNamer } from "./figures.ts";
import { endLabelRoom, type Scene } from "./labels.ts";
import type { Drawn, Plan } from "./plan.ts";

/** A longer table has this many rows, evenly spaced. */
const TABLE_ROWS = 400;
const LEGEND_ITEMS = 24;

export function valueAt(series: Drawn, row: number): string {
  const value = series.values[row];
  return value == null ? "" : inFull(value, series);
}

function slicesOf({ series: [series], data }: Plan): string[] {
  const [values, nameOf] = [series?.values ?? [], rowNamer(data)];
  const total = values.reduce<number>((sum, value) => sum + Math.max(value ?? 0, 0), 0);
  return values.slice(0, LEGEND_ITEMS).map((value, row) => {
    const share =
      series?.suffix === "%" || !total || (value ?? 0) < 0
        ? ""
        : ` (${Math.round((100 * (value ?? 0)) / total)}%)`;
    return `${nameOf(row)} ${valueAt(series as Drawn, row)}${share}`;
  });
}

export function legendOf(scene: Scene): HTMLElement[] {
  const { plan, look } = scene;
  const isNeeded = plan.series.length > 1 && endLabelRoom(scene) === 0;
  const names = plan.series.map(({ name, isApart }) => (isApart ? `${name} →` : name));
  return (plan.type === "pie" ? slicesOf(plan) : isNeeded ? names : []).map((text, index) => {
    const isStroke = plan.series[index]?.isLine && plan.type !== "area";
    const swatch = piece("span", isStroke ? "stroke" : "swatch");
    swatch.style.background = look.colour(index);
    return piece("span", "item", swatch, text);
  });
}

export function tableOf({ data, series }: Plan, label: string): HTMLTableElement {
  const [table, nameOf, count] = [document.createElement("table"), rowNamer(data), data.labels.length];
  const addRow = (texts: string[], isHeader: boolean): void => {
    const cells = texts.map((text, column) =>
      Object.assign(document.createElement(isHeader || !column ? "th" : "td"), { textContent: text }),
    );
    table.insertRow().append(...cells);
  };
  const shown = Math.min(count, TABLE_ROWS);
  table.createCaption().textContent = shown < count ? `${label} (${shown} / ${count})` : label;
  addRow([data.xName, ...series.map(({ name }) => name)], true);
  for (let index = 0; index < shown; index++) {
    const row = shown < count ? Math.round((index * (count - 1)) / (shown - 1)) : index;
    addRow([nameOf(row), ...series.map((each) => valueAt(each, row))], false);
  }
  return table;
}

export function summaryOf({ data, series, type }: Plan, label: string): string {
  const rangeOf = (each: Drawn): string => {
    const [least, most] = extent(each.values, (value) => value);
    return least === undefined || most === undefined
      ? `${each.name} empty`
      : `${each.name} ${inFull(least, each)} to ${inFull(most, each)}`;
  };
  return `${label || "chart"} (${type}, ${data.labels.length} rows): ${series.map(rangeOf).join(", ")}`;
}
