// A chart's axes.

import type { ChartOptions, Scale } from "chart.js";
import { ticks } from "d3-array";
import { timeTicks } from "d3-time";
import { NARROW_CARD_WIDTH } from "#generated/limits.ts";
import { Date, Math, Number } from "../../web/widget/builtins.ts";
import { TEXT_PX } from "../../web/widget/parts/part.ts";
import type { Data } from "./data.ts";
import { dateWriter, inShort, isWord, placeWriter, type Units } from "./figures.ts";
import { type Look, shortened, wrapped } from "./look.ts";
import type { Plan } from "./plan.ts";

/** More names than this are a sequence, of which some may go unlabelled. */
const NAMED_ROWS = 16;
const VALUE_AXIS_PX = 56;

function shared(title: string, look: Look): { ticks: object } & Record<string, object> {
  const font = { family: look.family, size: TEXT_PX };
  return {
    border: { display: false },
    grid: { display: false, drawTicks: false },
    title: { display: title !== "", text: title, color: look.soft, font, padding: 2 },
    ticks: { color: look.soft, font, padding: 6 },
  };
}

function valueScale(plan: Plan, look: Look, units: Units, title: string): Record<string, unknown> {
  const base = shared(title || (isWord(units.suffix) ? units.suffix.trim() : ""), look);
  const callback = (value: number, _: number, all: { value: number }[]): string =>
    inShort(value, Math.max(...all.map((tick) => Math.abs(tick.value))), units, 5);
  const targets = plan.targets.map(({ from }) => from);
  return {
    ...base,
    type: "linear",
    beginAtZero: !/line|scatter/.test(plan.type),
    grid: {
      drawTicks: false,
      color: ({ tick }: { tick?: { value: number } }) => (tick?.value === 0 ? look.soft : look.grid),
    },
    ticks: {
      ...base.ticks,
      callback,
      maxTicksLimit: plan.type === "row" && look.width < NARROW_CARD_WIDTH ? 4 : 6,
      maxRotation: 0,
    },
    ...(targets.length > 0 && { suggestedMin: Math.min(...targets), suggestedMax: Math.max(...targets) }),
  };
}

/** Chart.js's own would count from the first row, and not stand at round numbers or dates. */
function ticksOf({ places = [], hasDates }: Data, { min, max }: Scale, count: number): number[] {
  if (places.length === 1) return places;
  if (!hasDates) {
    const round = ticks(min, max, count);
    return places.every(Number.isInteger) && round.some(Number.isInteger)
      ? round.filter(Number.isInteger)
      : round;
  }
  const hasRoom = (place: number, row: number): boolean =>
    row === 0 || Math.abs(place - (places[row - 1] as number)) >= (max - min) / (count + 1);
  return places.every(hasRoom) ? places : timeTicks(new Date(min), new Date(max), count).map(Number);
}

function numberScale(plan: Plan, look: Look): Record<string, unknown> {
  const { data, range, type } = plan;
  const [base, count] = [
    shared(plan.titles.x, look),
    Math.max(3, Math.floor(look.width / (data.hasDates ? 110 : 70))),
  ];
  let write = placeWriter(data);
  const afterBuildTicks = (scale: Scale): void => {
    const values = ticksOf(data, scale, count);
    scale.ticks = values.map((value) => ({ value }));
    if (data.hasDates) write = dateWriter(values, false);
  };
  return {
    ...base,
    ...{ type: "linear", min: range.xMin, max: range.xMax, afterBuildTicks },
    ...(type === "scatter" ? { grace: "4%" } : { bounds: "data" }),
    ticks: {
      ...base.ticks,
      maxRotation: 0,
      autoSkipPadding: 12,
      callback: (value: number) => write(value),
    },
  };
}

/** A row's name, in the lines that it has room for. */
export function namesOf({ data, type }: Plan, look: Look): string[][] {
  const { labels, places = [], hasDates } = data;
  const names = hasDates ? places.map(dateWriter(places, false)) : labels;
  const room = type === "row" ? look.width * 0.36 : (look.width - VALUE_AXIS_PX) / names.length - 6;
  const isWorth = type === "row" || names.length <= NAMED_ROWS;
  const lines = names.map((name) => (isWorth ? wrapped(name, room, look) : [name]));
  if (type === "row") return lines.map((name) => name.map((line) => shortened(line, room, look)));
  const fits = lines.flat().every((line) => look.widthOf(line) <= room);
  return fits ? lines : names.map((name) => [name]);
}

function nameScale(plan: Plan, look: Look): Record<string, unknown> {
  const base = shared(plan.titles.x, look);
  const isSequence =
    plan.data.places !== undefined || /line|area/.test(plan.type) || plan.data.labels.length > NAMED_ROWS;
  const autoSkip = isSequence && plan.type !== "row";
  return {
    ...base,
    ...{ type: "category", min: plan.range.xMin, max: plan.range.xMax, offset: !/line|area/.test(plan.type) },
    ticks: { ...base.ticks, autoSkip, autoSkipPadding: 8, maxRotation: autoSkip ? 0 : 60 },
  };
}

export function scalesOf(plan: Plan, look: Look): ChartOptions["scales"] {
  if (plan.type === "pie") return {};
  const { isStacked: stacked, range } = plan;
  const along = {
    ...(plan.isScaled ? numberScale : nameScale)(plan, look),
    stacked: stacked && !plan.isScaled,
  };
  const values = { ...valueScale(plan, look, plan, plan.titles.y), stacked, min: range.min, max: range.max };
  const apart = plan.series.find(({ isApart }) => isApart);
  const right = apart && {
    ...valueScale({ ...plan, targets: [] }, look, apart, ""),
    position: "right",
    grid: { display: false },
  };
  return (
    plan.type === "row" ? { x: values, y: along } : { x: along, y: values, ...(right && { right }) }
  ) as ChartOptions["scales"];
}
