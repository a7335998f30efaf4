// Makes rows from the columns that `inlay-tables` has read.

import type { Column, Table, Tables } from "#generated/wire.ts";
import { Date, Error, JSON, Map, Math, Object } from "../builtins.ts";

type Row = Record<string, unknown>;
export type Rows = Row[] & { columns: string[]; units?: Map<string, string | null> };

const DAY_MS = 86_400_000;

/** `sheet` is a name in any case, or a position from 0. */
export function sheetIn({ tables, default: usual, problem }: Tables, name: string, sheet: unknown): Table {
  const plain = (text: unknown): string => `${text}`.trim().toLowerCase();
  // A CSV has one table, whatever it is called.
  const position = sheet == null || tables[0]?.sheet === null ? usual : sheet;
  const found =
    (typeof position === "number" ? tables[position] : tables.find((each) => each.sheet === position)) ??
    tables.find((each) => plain(each.sheet) === plain(position));
  if (found) return found;
  const sheets = JSON.stringify(tables.map((each) => each.sheet));
  const reason = tables.length > 0 ? `it has no sheet ${JSON.stringify(sheet)}, only ${sheets}` : problem;
  throw new Error(`inlay.table cannot read ${JSON.stringify(name)}: ${reason}`);
}

/** Finding the offset of the local zone is slow, and many rows share a date. */
export function datesOf(cells: unknown[]): (Date | null)[] {
  const times = new Map<number, number>();
  const localTime = (seconds: number): number => {
    const [ms, days] = [Math.round(seconds * 1000), Math.floor((seconds * 1000) / DAY_MS)];
    const time = new Date(1970, 0, 1 + days, 0, 0, 0, ms - days * DAY_MS).getTime();
    if (ms === days * DAY_MS) times.set(seconds, time);
    return time;
  };
  return cells.map((cell) => {
    if (typeof cell === "number") return new Date(times.get(cell) ?? localTime(cell));
    return cell === null ? null : new Date(Math.round((cell as [number])[0] * 1000));
  });
}

/** Each call gives new rows, so a widget may sort or change them. */
export function rowsOf({ rows: count, columns }: Table): Rows {
  const names = columns.map(({ name }) => name);
  const cells = columns.map(({ isDate, cells }: Column) => (isDate ? datesOf(cells) : cells));
  // A copy has its own `__proto__`, if a column is so named.
  const blank: Row = Object.fromEntries(names.map((name) => [name, null]));
  const rows: Row[] = [];
  for (let index = 0; index < count; index++) {
    const row = { ...blank };
    for (let column = 0; column < names.length; column++)
      row[names[column] as string] = (cells[column] as unknown[])[index];
    rows.push(row);
  }
  // Only `viz-chart` reads these.
  Object.defineProperty(rows, "units", { value: new Map(columns.map(({ name, unit }) => [name, unit])) });
  return Object.assign(rows, { columns: names });
}
