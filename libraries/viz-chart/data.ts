// A chart's data: from the rows that are written in it, or from those that a script gives it.

import { readInline } from "#built/rows.js";
import type { InlineRows } from "#generated/wire.ts";
import { Array, Date, JSON, Number, Object, Reflect, Set } from "../../web/widget/builtins.ts";
import { datesOf, type Rows } from "../../web/widget/data/table.ts";
import { inFull, unitsOf } from "./figures.ts";

/** A series may begin some rows in. */
const KEYED_ROWS = 1000;

export interface Series {
  name: string;
  values: (number | null)[];
  /** `%` or a currency, if its cells had one. */
  unit: string;
}

export interface Data {
  xName: string;
  labels: string[];
  /** Each row's x, if all are numbers or all dates. */
  places?: number[];
  /** `%` or a currency, if the places had one. */
  xUnit: string;
  hasDates: boolean;
  series: Series[];
  problems: string[];
}

/** A table has a percentage as a fraction. */
function inUnit(name: string, values: Series["values"], unit: string): Series {
  return { name, unit, values: unit === "%" ? values.map((value) => value && value * 100) : values };
}

function labelsOf({ values, unit }: Series): string[] {
  return values.map((value) => (value !== null && unit ? inFull(value, unitsOf(unit)) : `${value ?? ""}`));
}

export function fromText(text: string): Data {
  const read: InlineRows = JSON.parse(readInline(text));
  const { labels, places, xUnit, hasDates, problems } = read;
  const [xName = "", ...names] = read.names;
  const series = names.map((name, index) => inUnit(name, read.series[index] ?? [], read.units[index] ?? ""));
  const numbers = places && (hasDates ? datesOf(places) : inUnit(xName, places as number[], xUnit).values);
  return { xName, labels, places: numbers?.map(Number), xUnit, hasDates, series, problems };
}

/** Texts from a script or an attribute are read as the same texts would be in the chart. */
function asWritten(texts: unknown[]): Data {
  const quoted = (text: unknown): string => `"${`${text ?? ""}`.replaceAll('"', '""')}"`;
  return fromText(["x,y,row", ...texts.map((text) => `${quoted(text)},${quoted(text)},1`)].join("\n"));
}

/** Where an attribute's text lies along x. For categories, that is an index. */
export function placeOf(text: string, { labels, places }: Data, isScaled: boolean): number | undefined {
  // A date such as 3/1/2024 can be read only with its column.
  const index = labels.indexOf(text);
  const place = places?.[index] ?? asWritten([text]).places?.[0];
  if (isScaled) return place;
  const found = index < 0 && place !== undefined ? (places?.indexOf(place) ?? -1) : index;
  return found < 0 ? undefined : found;
}

/** Rows of a name and two numbers are points with names. */
export function asPoints(data: Data): Data {
  const [x, ...series] = data.series;
  if (data.places || !x || series.length === 0 || x.values.includes(null)) return data;
  const labels = labelsOf(x).map((place, row) => `${place} (${data.labels[row]})`);
  return { ...data, xName: x.name, labels, places: x.values as number[], xUnit: x.unit, series };
}

function along(cells: unknown[]): Pick<Data, "labels" | "places" | "xUnit" | "hasDates"> {
  const hasDates = cells.every((cell) => cell instanceof Date);
  if (hasDates || cells.every(Number.isFinite))
    return { labels: cells.map((cell) => `${Number(cell)}`), places: cells.map(Number), xUnit: "", hasDates };
  const { labels, places, xUnit, hasDates: areDates } = asWritten(cells);
  return { labels, places, xUnit, hasDates: areDates };
}

function seriesOf(name: string, cells: unknown[], problems: string[]): Series {
  const hasText = cells.some((cell) => typeof cell === "string");
  const read = hasText ? asWritten(cells).series[0] : undefined;
  const values = read?.values ?? cells.map((cell) => (Number.isFinite(cell) ? (cell as number) : null));
  const bad = cells.findIndex((cell, index) => values[index] === null && (cell ?? "") !== "");
  if (bad >= 0) problems.push(`in row ${bad + 1}, ${JSON.stringify(name)} is not a finite number`);
  return { name, values, unit: read?.unit ?? "" };
}

/** `chosen` names x and the series. Otherwise x is the first key, and every other with a number is a series. */
export function fromRows(rows: unknown, chosen: string[]): Data {
  const isRow = (row: unknown): row is Record<string, unknown> => typeof row === "object" && row !== null;
  if (!Array.isArray(rows) || !rows.every(isRow))
    return { ...fromText(""), problems: ["rows must be an array of objects"] };
  const isNumbered = (key: string): boolean => /^\d+$/.test(key);
  const keys = [...new Set(rows.slice(0, KEYED_ROWS).flatMap(Object.keys))];
  // JavaScript lists a key such as "2025" first, wherever it was written.
  const ordered: string[] = Reflect.get(rows, "columns") ?? [
    ...keys.filter((key) => !isNumbered(key)),
    ...keys.filter(isNumbered),
  ];
  const [xName = "", ...names] = chosen.length > 0 ? chosen : ordered;
  const missing = rows.length > 0 ? chosen.filter((name) => !ordered.includes(name)) : [];
  const problems = missing.map((name) => `it has no column ${JSON.stringify(name)}`);
  const isSeries = (name: string): boolean =>
    chosen.length > 0 || !("columns" in rows) || rows.some((row) => typeof row[name] === "number");
  const series = names.filter(isSeries).map((name) =>
    seriesOf(
      name,
      rows.map((row) => row[name]),
      problems,
    ),
  );
  return { xName, ...along(rows.map((row) => row[xName])), series, problems };
}

/** For rows that no script has had, so that their numbers are still in the file's units. */
export function fromTable(rows: Rows | undefined, chosen: string[]): Data {
  const data = fromRows(rows ?? [], chosen);
  const series = data.series.map((each) => {
    const unit = rows?.units?.get(each.name);
    return unit ? inUnit(each.name, each.values, unit) : each;
  });
  const xUnit = rows?.units?.get(data.xName);
  if (!rows || !xUnit) return { ...data, series };
  const x = inUnit(
    data.xName,
    rows.map((row) => row[data.xName] as number | null),
    xUnit,
  );
  return { ...data, series, labels: labelsOf(x), places: data.places && x.values.map(Number), xUnit };
}
