// What a chart is to show, from its attributes and its data. Nothing here draws.

import { JSON, Math } from "../../web/widget/builtins.ts";
import { numberIn } from "../../web/widget/parts/part.ts";
import { asPoints, type Data, placeOf, type Series } from "./data.ts";
import { type Units, unitsOf } from "./figures.ts";

export const TYPES = ["bar", "row", "line", "area", "scatter", "pie"] as const;
export const NUMERIC = ["min", "max", "height"];
export const ATTRIBUTES = [
  ..."type label prefix suffix stacked data sheet columns x-title y-title x-min x-max".split(" "),
  ...["mark", "band", "target", "line", "line-suffix", ...NUMERIC],
];

export interface Drawn extends Series, Units {
  isLine: boolean;
  /** It is measured on the right-hand axis. */
  isApart: boolean;
}

export interface Note {
  from: number;
  to: number;
  text: string;
}

export interface Plan extends Units {
  type: (typeof TYPES)[number];
  data: Data;
  series: Drawn[];
  isStacked: boolean;
  /** Its x is a scale of numbers or dates, and not a list of names. */
  isScaled: boolean;
  titles: { x: string; y: string };
  range: { min?: number; max?: number; xMin?: number; xMax?: number };
  /** Along x. A mark has no width. */
  notes: Note[];
  /** Along the values. */
  targets: Note[];
  problems: string[];
}

export function largestOf(series: Series[]): number {
  return series.reduce(
    (most, { values }) => values.reduce<number>((a, b) => Math.max(a, Math.abs(b ?? 0)), most),
    0,
  );
}

export function listIn(text: string, separator: string): string[] {
  return text
    .split(separator)
    .map((item) => item.trim())
    .filter((item) => item);
}

export function planOf(attribute: (name: string) => string | null, given: Data): Plan {
  const text = (name: string): string => attribute(name) ?? "";
  const type = TYPES.find((each) => each === text("type").trim()) ?? "bar";
  const [data, problems] = [type === "scatter" ? asPoints(given) : given, [...given.problems]];
  if (text("type") && type !== text("type").trim()) problems.push(`type must be one of ${TYPES.join(", ")}`);
  const isScaled = /line|area|scatter/.test(type) && data.places !== undefined;
  const lines = listIn(text("line"), ",");
  for (const name of lines.filter((name) => data.series.every((each) => each.name !== name)))
    problems.push(`line names no column ${JSON.stringify(name)}`);
  if (data.labels.length > 0 && data.series.length === 0)
    problems.push("it needs a column of numbers after the first");
  if (type === "pie" && data.series[0]?.values.some((value) => (value ?? 0) < 0))
    problems.push("a pie cannot show a negative number");

  const bars = data.series.filter(({ name }) => !lines.includes(name));
  const barUnits = [...bars.map(({ unit }) => unit), text("prefix"), text("suffix")];
  const hasOwnUnit = ({ unit }: Series): boolean =>
    unit !== "" && bars.length > 0 && !barUnits.includes(unit);
  const series = data.series.slice(0, type === "pie" ? 1 : undefined).map((each): Drawn => {
    const isLine = lines.includes(each.name);
    const isApart = isLine && (attribute("line-suffix") !== null || (type !== "row" && hasOwnUnit(each)));
    const { prefix, suffix } = unitsOf(each.unit);
    const units = isApart
      ? { prefix, suffix: text("line-suffix") || suffix }
      : { prefix: attribute("prefix") ?? prefix, suffix: attribute("suffix") ?? suffix };
    return { ...each, ...units, isLine: isLine || type === "line" || type === "area", isApart };
  });

  const along = (written: string): number | undefined =>
    written ? placeOf(written, data, isScaled) : undefined;
  const notesIn = (name: string, ends: number, read: typeof along): Note[] =>
    listIn(text(name), ";").flatMap((item) => {
      const fields = item.split("|").map((field) => field.trim());
      const [from, to] = [read(fields[0] ?? ""), read(fields[ends - 1] ?? "")];
      if (from !== undefined && to !== undefined) return [{ from, to, text: fields[ends] ?? "" }];
      const form =
        name === "target"
          ? "NUMBER|label"
          : `${ends > 1 ? "FROM|TO" : "X"}|label, with values of the first column`;
      if (data.labels.length > 0) problems.push(`${name} must be ${form}`);
      return [];
    });

  const { prefix = "", suffix = "" } = series.find(({ isApart }) => !isApart) ?? {};
  return {
    ...{ type, data, series, isScaled, prefix, suffix, problems },
    isStacked: attribute("stacked") !== null && text("stacked") !== "false",
    titles: { x: attribute("x-title") ?? (isScaled && !data.hasDates ? data.xName : ""), y: text("y-title") },
    range: {
      min: numberIn(text("min")),
      max: numberIn(text("max")),
      xMin: along(text("x-min")),
      xMax: along(text("x-max")),
    },
    notes: [...notesIn("band", 2, along), ...notesIn("mark", 1, along)],
    targets: notesIn("target", 1, numberIn),
  };
}
