// Reads what a widget shows. The card chooses from it, and writes the digest.

import { SHOWN_POINTS, SHOWN_ROWS, SHOWN_TEXT_UNITS, SHOWN_TEXTS } from "#generated/limits.ts";
import type { ShownContent, ShownSeries } from "#generated/wire.ts";
import { document, getComputedStyle, Map, Math, native, Set, SVGElement } from "../builtins.ts";
import { CONTROLS, DRAWINGS, FORMULA, inherited, isInside, isVisible } from "../elements.ts";
import { CHART_BOXES, shownCharts } from "../inspect/points.ts";
import { wordsIn } from "../labels.ts";
import { type ChartPoint, inspected, TEXT_PX } from "../parts/part.ts";
import { type Clips, clips, shownPart } from "./clips.ts";
import { facesAway, isCovered, isMasked, isSmallOnPurpose } from "./exemptions.ts";
import { READABLE, tenths } from "./observation.ts";
import type { Label, Scene } from "./scene.ts";

/** A figure, with no more words than a unit has. */
const FIGURE = /^[^\p{L}]*[A-Z]{0,3}[^\p{L}]*\d[^\p{L}]*(\p{L}{1,4}[^\p{L}]*){0,2}$/u;
/** A figure, its label and a note. */
const TEXTS_IN_TILE = 3;
const CHANGING = " (still changing)";
/** These have their own labels. */
const LABELLED = "viz-stat,viz-slider,button";
const WHOLES = `${LABELLED},tr,text`;

/** The labels that read as one line. */
interface Line {
  element: Element;
  text: string;
}

function bounded(text: string): string {
  // The card cuts it at a word, so it must see that there is more.
  return text.slice(0, SHOWN_TEXT_UNITS + 1);
}

/** A formula's glyphs say little, so its source stands for them all. */
function withFormulas(labels: Label[]): Label[] {
  const read = new Set<Element>();
  return labels.flatMap((label) => {
    const formula = native(label.element).closest(".katex") ?? native(label.element).closest(FORMULA);
    if (!formula) return label;
    if (read.has(formula)) return [];
    read.add(formula);
    const text = formula.querySelector("annotation")?.textContent ?? wordsIn(formula);
    return {
      ...label,
      text,
      element: formula.parentElement ?? formula,
      startsWithSpace: true,
      endsInSpace: true,
    };
  });
}

/** What stands between two labels of a line. Without it, an exponent would read as more digits. */
function between(previous: Label, label: Label): string {
  const [from, to] = [previous, label].map(({ element }) =>
    native(element).closest<HTMLTableCellElement>("td,th"),
  );
  // An empty cell keeps its place.
  if (from !== to) return `${" ·".repeat(Math.max(1, (to?.cellIndex ?? 0) - (from?.cellIndex ?? 0)))} `;
  const raised = getComputedStyle(label.element).verticalAlign;
  if (label.element !== previous.element && /^(super|sub)$/.test(raised))
    return raised === "super" ? "^" : "_";
  const gap = (label.lines[0]?.left ?? 0) - (previous.lines.at(-1)?.right ?? 0);
  const joinsDigits = label.size !== previous.size && /\d$/.test(previous.text) && /^\d/.test(label.text);
  return Math.abs(gap) < 1 && !previous.endsInSpace && !label.startsWithSpace && !joinsDigits ? "" : " ";
}

function textOf(element: Element, labels: Label[], changing: Set<Element>): string {
  const summary = element.localName === "viz-stat" && inspected(element)?.summary?.();
  const joined = labels.map(
    (label, index) => (index ? between(labels[index - 1] as Label, label) : "") + label.text,
  );
  const isChanging = labels.some((label) => changing.has(label.element));
  return (summary || joined.join("")) + (isChanging ? CHANGING : "");
}

function linesOf(labels: Label[], changing: Set<Element>): Line[] {
  const lineOf = inherited<Element | null>(null, (element, parent) => {
    if (parent && native(parent).matches(WHOLES)) return parent;
    const isOwn = native(element).matches(WHOLES) || getComputedStyle(element).display !== "inline";
    return isOwn ? element : parent;
  });
  const lines = new Map<Element, Label[]>();
  for (const label of labels) {
    const element = lineOf(label.element) ?? label.element;
    lines.get(element)?.push(label) ?? lines.set(element, [label]);
  }
  return [...lines].map(([element, own]) => ({ element, text: bounded(textOf(element, own, changing)) }));
}

/** A figure on a line of its own is joined to the words that share a small box with it, or that lead its pair. */
function withLabels(lines: Line[]): Line[] {
  const inside = new Map<Element, Line[]>();
  for (const line of lines)
    for (let at: Element | null = line.element; at; at = native(at).parentElement)
      inside.get(at)?.push(line) ?? inside.set(at, [line]);
  const isFigure = ({ text }: Line): boolean => text.length < 50 && FIGURE.test(text.replace(CHANGING, ""));
  const isLabelled = ({ element }: Line): boolean => native(element).matches(LABELLED);
  const groups = new Map<Line, Line[]>();
  for (const [index, line] of lines.entries()) {
    if (!isFigure(line) || isLabelled(line)) continue;
    let box: Element | null = line.element;
    while (box && inside.get(box)?.length === 1) box = native(box).parentElement;
    const [around, previous] = [(box && inside.get(box)) || [], lines[index - 1]];
    const isTile = around.length <= TEXTS_IN_TILE && around.filter(isFigure).length === 1;
    const isPair = previous && around.includes(previous) && ![previous, around[0] as Line].some(isFigure);
    const group = isTile ? around : isPair && !(line.element instanceof SVGElement) ? [previous, line] : [];
    if (group.every((each) => !groups.has(each) && !isLabelled(each)))
      for (const each of group) groups.set(each, group);
  }
  return lines.flatMap((line) => {
    const group = groups.get(line) ?? [line];
    return group[0] === line ? [{ ...line, text: bounded(group.map(({ text }) => text).join(" · ")) }] : [];
  });
}

function seriesOf(points: ChartPoint[]): ShownSeries[] {
  const bySeries = new Map<number, ChartPoint[]>();
  for (const point of points) bySeries.get(point.series)?.push(point) ?? bySeries.set(point.series, [point]);
  const named = (point: ChartPoint): string => {
    const { text, row, column, value } = point.describe();
    const name = [row, column, text].filter((said) => said).join(" ");
    return bounded(name ? `${name} = ${value}` : `${value}`);
  };
  return [...bySeries.values()].map((own) => {
    const [first, last] = [own[0] as ChartPoint, own.at(-1) as ChartPoint];
    const measured = own.filter(({ amount }) => amount !== undefined);
    const extreme = (sign: number): ChartPoint =>
      measured.reduce((best, each) => (sign * ((each.amount ?? 0) - (best.amount ?? 0)) > 0 ? each : best));
    return {
      name: bounded(first.describe().series ?? ""),
      count: own.length,
      points: (own.length > SHOWN_POINTS ? [first, last] : own).map(named),
      range: measured.length > 0 ? [named(extreme(-1)), named(extreme(1))] : null,
    };
  });
}

/** In percent, sideways and downwards, of the box that hides most. */
function outOfView(labels: Label[], clipOf: Clips): [number, number] {
  const scrollers = new Set([
    document.documentElement,
    ...labels.flatMap((it) => clipOf(it.element).scroller ?? []),
  ]);
  const hidden = (share: (box: Element) => [number, number]): number =>
    Math.max(
      ...[...scrollers]
        .map((box) => share(native(box)))
        .map(([shown, whole]) => (whole > shown + 6 ? Math.round(100 * (1 - shown / whole)) : 0)),
    );
  // The frame's own height may not have caught up with its content, and the card knows its limit.
  const down = (box: Element): [number, number] =>
    box.localName === "html" ? [1, 1] : [box.clientHeight, box.scrollHeight];
  return [hidden((box) => [box.clientWidth, box.scrollWidth]), hidden(down)];
}

/** `changing` are the elements whose text a script is rewriting. */
export function shownIn(scene: Scene, changing: Set<Element>): ShownContent {
  const [clipOf, charts] = [clips(), shownCharts()];
  const isChartText = ({ element, library }: Label): boolean =>
    library !== undefined ||
    // The numbers along an axis of d3's.
    (native(element).matches("g.tick > text") && FIGURE.test(element.textContent)) ||
    charts.some(([chart]) => isInside(element, chart));
  const inView = scene.labels.filter((label) => shownPart(label, clipOf(label.element)));
  const labels = inView.filter(
    (label) => !isChartText(label) && !isCovered(label, scene) && !facesAway(label),
  );
  const [tables, texts] = [new Map<Element | null, string[]>(), [] as Line[]];
  for (const line of linesOf(withFormulas(labels), changing).filter(({ text }) => READABLE.test(text))) {
    const table = line.element.localName === "tr" ? line.element.closest("table") : undefined;
    if (table === undefined) texts.push(line);
    else tables.get(table)?.push(line.text) ?? tables.set(table, [line.text]);
  }
  const joined = withLabels(texts);
  const smallest = [...inView]
    .sort((a, b) => a.size - b.size)
    .find((label) => READABLE.test(label.text) && !isSmallOnPurpose(label) && !isMasked(label));
  const count = (selector: string): number =>
    [...document.querySelectorAll(selector)].filter(isVisible).length;
  const sizes = [...(smallest ? [smallest.size] : []), ...(count("viz-chart") > 0 ? [TEXT_PX] : [])];
  const nameOf = (chart: Element): string => chart.getAttribute("label") ?? chart.ariaLabel ?? chart.id;
  return {
    contentHeight: document.documentElement.offsetHeight,
    smallestText: sizes.length > 0 ? tenths(Math.min(...sizes) + 0.05) : 0,
    outOfView: outOfView(inView, clipOf),
    drawings: count(`:is(${DRAWINGS},canvas):not(.leaflet-container *,:is(${CHART_BOXES}) *,button *)`),
    controls: count(CONTROLS),
    charts: charts.map(([chart, points]) => ({ name: bounded(nameOf(chart)), series: seriesOf(points) })),
    tables: [...tables.values()].map((rows) => ({
      count: rows.length,
      rows: rows.length > SHOWN_ROWS ? [...rows.slice(0, SHOWN_ROWS - 1), rows.at(-1) ?? ""] : rows,
    })),
    textCount: joined.length,
    texts: joined
      .slice(0, SHOWN_TEXTS)
      .map(({ element, text }) => ({ text, isDrawn: element instanceof SVGElement })),
  };
}
