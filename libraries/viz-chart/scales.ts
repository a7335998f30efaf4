// A chart's axes.

import type { ChartOptions, Scale } from "chart.js";
import { timeTicks } from "d3-time";
import { Date, Math, Number } from "../../web/widget/builtins.ts";
import { dateWriter, inShort, isWord, placeWriter, type Units } from "./figures.ts";
import { type Look, TEXT_PX, wrapped } from "./look.ts";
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
      maxTicksLimit: plan.type === "row" && look.width < 480 ? 4 : 6,
      maxRotation: 0,
    },
    ...(targets.length > 0 && { suggestedMin: Math.min(...targets), suggestedMax: Math.max(...targets) }),
  };
}

function numberScale(plan: Plan, look: Look): Record<string, unknown> {
  const { data, range, type } = plan;
  const [base, count] = [
    shared(plan.titles.x, look),
    Math.max(3, Math.floor(look.width / (data.hasDates ? 110 : 70))),
  ];
  let write = placeWriter(data);
  const afterBuildTicks = (scale: Scale): void => {
    // Chart.js ends the axis with the last row's own place, however near the last round number that is.
    const [first, second] = scale.ticks.slice(1);
    const step = first && second && scale.ticks.length > 3 ? second.value - first.value : 0;
    if (step)
      scale.ticks = scale.ticks.filter(
        ({ value }) => Math.abs(value / step - Math.round(value / step)) < 1e-6,
      );
    if (!data.hasDates) return;
    const ofRows = (data.places?.length ?? 0) <= count ? data.places : undefined;
    const times = ofRows ?? timeTicks(new Date(scale.min), new Date(scale.max), count).map(Number);
    [scale.ticks, write] = [times.map((value) => ({ value })), dateWriter(times, false)];
  };
  const precision = data.places?.every(Number.isInteger) ? 0 : undefined;
  return {
    ...base,
    ...{ type: "linear", min: range.xMin, max: range.xMax, afterBuildTicks },
    ...(type === "scatter" ? { grace: "4%" } : { bounds: "data" }),
    ticks: {
      ...base.ticks,
      precision,
      maxTicksLimit: count + 1,
      maxRotation: 0,
      includeBounds: false,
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
  const fits = type === "row" || lines.flat().every((line) => look.widthOf(line) <= room);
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
