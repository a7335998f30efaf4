// Names a bar or a cell that has no name of its own, by the labels that line up with it.

import type { WidgetPart } from "#generated/wire.ts";
import { document, Math, native, Set } from "../builtins.ts";
import { isRendered } from "../elements.ts";
import { wordsIn } from "../labels.ts";
import { around, type Box } from "../measure/box.ts";

/** How many wrappers a bar may have of its own. */
const LEVELS = 3;
const MOST_LABELS = 2000;
const SAME_PIXELS = 2;

/** Along x, for columns, and along y, for rows. */
const AXES = {
  column: { from: "left", to: "right", start: "top", end: "bottom" },
  row: { from: "top", to: "bottom", start: "left", end: "right" },
} as const;
type Axis = (typeof AXES)[keyof typeof AXES];

interface Placed {
  element: Element;
  box: Box;
}

export function hasOwnWords(element: Element): boolean {
  return (
    element.localName === "text" ||
    [...native(element).childNodes].some(
      (node) => node.nodeName === "#text" && /\S/.test(node.nodeValue ?? ""),
    )
  );
}

function placed(element: Element): Placed {
  return { element, box: native(element).getBoundingClientRect() };
}

/** The nearest box that holds others like it, and all of them. */
function familyOf(element: Element): [Element, Element[]] | undefined {
  const kindOf = (each: Element): string => `${native(each).localName} ${native(each).classList[0]}`;
  let holder = native(element).parentElement;
  for (let level = 0; holder && level < LEVELS; level++, holder = native(holder).parentElement) {
    const depthOf = (each: Element | null): number =>
      each === holder || !each ? 0 : 1 + depthOf(native(each).parentElement);
    const all = [...native(holder).querySelectorAll(native(element).localName)];
    const alike = all.filter(
      (each) => kindOf(each) === kindOf(element) && depthOf(each) === level + 1 && isRendered(each),
    );
    if (alike.length > 1)
      return [native(holder).closest("svg") ?? native(holder).parentElement ?? document.body, alike];
  }
  return undefined;
}

function headerOf(own: Placed, alike: Placed[], labels: Placed[], { from, to, start, end }: Axis): string {
  const [span, middle] = [
    ({ box }: Placed) => box[to] - box[from],
    ({ box }: Placed) => (box[to] + box[from]) / 2,
  ];
  const even = alike.filter((each) => Math.abs(span(each) - span(own)) < SAME_PIXELS);
  if (2 * even.length < alike.length || new Set(even.map((each) => Math.round(middle(each)))).size < 2)
    return "";
  const whole = even.map(({ box }) => box).reduce(around);
  const offset = (label: Placed, of = own): number => Math.abs(middle(label) - middle(of));
  /** The nearest line of labels on one side. It is a line of headers only if several stand at bars. */
  const lineAt = (distance: (label: Placed) => number): Placed[] => {
    const outside = labels.filter(
      (label) => distance(label) > -SAME_PIXELS && even.some((each) => offset(label, each) < span(own)),
    );
    const nearest = Math.min(...outside.map(distance));
    const line = outside.filter((label) => distance(label) < nearest + 12);
    return line.length > 1 ? line : [];
  };
  const [leading, trailing] = [
    lineAt(({ box }) => whole[start] - box[end]),
    lineAt(({ box }) => box[start] - whole[end]),
  ];
  // A chart has its names under its bars, and its values above them. Rows have their names first.
  const line =
    leading.length > trailing.length || (from === "top" && leading.length > 0) ? leading : trailing;
  const [header] = line
    .filter((label) => offset(label) < 2 * span(own))
    .sort((a, b) => offset(a) - offset(b));
  // In a grid of plain boxes, the first of each line is its header.
  const [first] = even
    .filter((each) => offset(each) < SAME_PIXELS)
    .sort((a, b) => a.box[start] - b.box[start]);
  const chosen = header ?? (first?.element !== own.element ? first : undefined);
  return chosen ? wordsIn(chosen.element) : "";
}

/** The figure that is written at the end of a bar. */
function figureAt({ box }: Placed, labels: Placed[], { from, to, start, end }: Axis): string {
  const gap = ({ box: other }: Placed): number =>
    from === "left" ? box[start] - other[end] : other[start] - box[end];
  const isAtEnd = (label: Placed): boolean => {
    const middle = (label.box[from] + label.box[to]) / 2;
    return middle > box[from] && middle < box[to] && gap(label) > -8 && gap(label) < 16;
  };
  return (
    labels
      .filter(isAtEnd)
      .map(({ element }) => wordsIn(element))
      .find((words) => /\d/.test(words)) ?? ""
  );
}

export function neighboursOf(element: Element): Partial<WidgetPart> {
  const [holder, family] = familyOf(element) ?? [];
  if (!holder || !family) return {};
  const place = `${family.indexOf(element) + 1} of ${family.length}`;
  const words = wordsIn(element);
  if (family.length > MOST_LABELS || /\p{L}{4}/u.test(words)) return { place };
  const written = [...native(holder).querySelectorAll(":not(tspan,script,style,title)")].slice(
    0,
    4 * MOST_LABELS,
  );
  const labels = written
    .filter((each) => each !== element && hasOwnWords(each) && isRendered(each))
    .map(placed);
  const [own, alike] = [placed(element), family.map(placed)];
  const [column, row] = [AXES.column, AXES.row].map((axis) => headerOf(own, alike, labels, axis));
  const isBar = !words && !(row && column) && (row || column);
  return { place, row, column, value: isBar ? figureAt(own, labels, column ? AXES.column : AXES.row) : "" };
}
