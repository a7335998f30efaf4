// How a chart writes its numbers and dates.

import { Date, Math, Number } from "../../web/widget/builtins.ts";
import { isYear, withAffixes } from "../../web/widget/parts/part.ts";
import type { Data } from "./data.ts";

export interface Units {
  prefix: string;
  suffix: string;
}

/** A number with no more digits was written so, and one with more is likely the result of a division. */
const WRITTEN_DIGITS = 6;
/** Past these are only the errors of binary arithmetic. */
const TRUE_DIGITS = 12;

/** `unit` is `%` or a currency, as a column's cells had it. */
export function unitsOf(unit: string): Units {
  return unit === "%" ? { prefix: "", suffix: unit } : { prefix: unit, suffix: "" };
}

/** A price keeps both of its decimals. */
export function inFull(value: number, { prefix, suffix }: Units): string {
  const size = Math.abs(value);
  const least = prefix && value % 1 !== 0 ? 2 : 0;
  const isWritten = Number(size.toPrecision(WRITTEN_DIGITS)) === Number(size.toPrecision(TRUE_DIGITS));
  const options =
    size < 1 && !least
      ? { maximumSignificantDigits: isWritten ? WRITTEN_DIGITS : 3 }
      : { minimumFractionDigits: least, maximumFractionDigits: isWritten ? WRITTEN_DIGITS : 2 };
  return withAffixes(value.toLocaleString(undefined, options), prefix, suffix);
}

/** For an axis or a bar. `largest` is that of all the numbers that stand with it. */
export function inShort(value: number, largest: number, { prefix, suffix }: Units, digits = 3): string {
  if (prefix && largest < 100) return inFull(value, { prefix, suffix: isWord(suffix) ? "" : suffix });
  const isLarge = largest >= 10_000;
  const figure = value.toLocaleString(undefined, {
    notation: isLarge ? "compact" : "standard",
    maximumSignificantDigits: isLarge ? digits : Math.max(digits, 4),
  });
  // A word would be repeated all along the axis.
  return withAffixes(figure, prefix, isWord(suffix) ? "" : suffix);
}

export function isWord(suffix: string): boolean {
  return suffix.trim().length > 3;
}

/** With only the parts in which these dates differ, and always enough to tell when it is. */
export function dateWriter(times: number[], isFull: boolean): (time: number) => string {
  const dates = times.map((time) => new Date(time));
  const hasTime = dates.some((date) => date.getHours() + date.getMinutes() > 0);
  const hasDay = hasTime || dates.some((date) => date.getDate() > 1);
  const hasMonth = hasDay || dates.some((date) => date.getMonth() > 0);
  const varies = (part: (date: Date) => unknown): boolean =>
    dates.some((date) => part(date) !== part(dates[0] as Date));
  const showsDay = isFull || !hasTime || varies((date) => date.toDateString());
  const showsYear = isFull || !hasDay || varies((date) => date.getFullYear());
  const options: Intl.DateTimeFormatOptions = {
    year: showsYear ? "numeric" : undefined,
    month: hasMonth && showsDay ? "short" : undefined,
    day: hasDay && showsDay ? "numeric" : undefined,
    ...(hasTime && { hour: "numeric", minute: "2-digit" }),
  };
  return (time) => new Date(time).toLocaleString(undefined, options);
}

export function placeWriter({ places = [], xUnit }: Data): (place: number) => string {
  const [areYears, { prefix, suffix }] = [!xUnit && places.every(isYear), unitsOf(xUnit)];
  return (place) => {
    const figure = place.toLocaleString(undefined, {
      useGrouping: !areYears,
      notation: Math.abs(place) >= 1e5 ? "compact" : "standard",
      maximumFractionDigits: 4,
    });
    return withAffixes(figure, prefix, suffix);
  };
}

/** What a row is called in a tooltip, the table or a question. */
export function rowNamer(data: Data): (row: number) => string {
  const { labels, places = [], hasDates } = data;
  const writeDate = hasDates && dateWriter(places, true);
  return (row) => (writeDate ? writeDate(places[row] as number) : (labels[row] ?? ""));
}
