// What the user reads as a slider's value. Its own number is often a step, or in hundredths.

import { Element, Number, native, Text, WeakSet } from "../builtins.ts";
import { caption, FIELDS, isReadout, wordsIn } from "../labels.ts";
import { onMutation } from "../timing.ts";

export interface Reading {
  label: string;
  shown: string;
}

const LONGEST_READOUT = 60;
/** More text than this around a slider is more than its own row. */
const LONGEST_ROW = 100;
const PHRASE = "output,span,b,strong,em,i,small,code,td";
/** The words of a caption, and the value that follows them. */
const CAPTIONED = /^(.*?[\p{L})]\s*[:：=]\s*|\p{L}[^\d$€£¥₹]*?\s*(?=[-−+]?[\d$€£¥₹]))(.+)$/u;

const written = new WeakSet<Node>();

export function watchReadouts(): void {
  onMutation((records) => {
    for (const { type, target } of records)
      if (type !== "attributes") written.add(target instanceof Text ? (target.parentNode ?? target) : target);
  });
}

function holdsAnother(element: Element, slider: Element): boolean {
  const fields = [element, ...native(element).querySelectorAll(FIELDS)];
  const isAnother = (field: Element): boolean => field !== slider && native(field).matches(FIELDS);
  const labelled = (element as HTMLLabelElement).control;
  return fields.some(isAnother) || (labelled instanceof Element && labelled !== slider);
}

/** The elements beside it and beside its wrapper, the nearest first. */
function neighbours(slider: Element): Element[] {
  const found: Element[] = [];
  for (let at: Element | null = slider, depth = 0; at && depth < 2; at = native(at).parentElement, depth++) {
    if (holdsAnother(at, slider) || wordsIn(at).length > LONGEST_ROW) break;
    const [next, previous] = [native(at).nextElementSibling, native(at).previousElementSibling];
    const isOwn = (each: Element | null): each is Element => each !== null && !holdsAnother(each, slider);
    const further = isOwn(previous) ? native(previous).previousElementSibling : null;
    found.push(...[next, previous, further].filter(isOwn));
  }
  return found;
}

/** One that no script has written may be out of date, unless it has the figure. */
function readoutsIn(scope: Element, { value }: HTMLInputElement): Element[] {
  const isOne = (element: Element): boolean => {
    const text = written.has(element) || isReadout(native(element)) ? wordsIn(element) : "";
    return text !== "" && text.length <= LONGEST_READOUT && (written.has(element) || hasFigure(text, value));
  };
  return [...native(scope).querySelectorAll("*"), scope].filter(isOne);
}

/** Whether the text has the slider's figure, wherever its decimal point is. */
function hasFigure(text: string, value: string): boolean {
  const digits = (figure: string): string => figure.replace(/\D/g, "").replace(/^0+|0+$/g, "");
  return (text.match(/\d[\d.,]*/g) ?? []).some((figure) => digits(figure) === digits(`${Number(value)}`));
}

/** With the slider, or with the caption before it. */
function isOnOneLine(readout: Element, slider: Element): boolean {
  const { top, bottom } = readout.getBoundingClientRect();
  return [slider, readout.previousElementSibling].some((other) => {
    const box = other && native(other).getBoundingClientRect();
    return box && box.top < bottom - 1 && top < box.bottom - 1;
  });
}

/** A result beside a slider changes with it too, and must not pass for its value. */
function isItsOwn(readout: Element, slider: HTMLInputElement, label: string): boolean {
  const [text, parent] = [wordsIn(readout), readout.parentElement];
  const [, lead = ""] = CAPTIONED.exec(text) ?? [];
  const isInItsRow =
    parent !== null && (native(parent).contains(slider) || wordsIn(parent).startsWith(label));
  if (lead) return label.startsWith(lead.replace(/[\s:：=]+$/, "")) || hasFigure(text, slider.value);
  return (
    hasFigure(text, slider.value) || (isInItsRow && (readout.matches(PHRASE) || isOnOneLine(readout, slider)))
  );
}

/** A unit or a sign that is written beside the readout, and not by the script. */
function affixes(readout: Element): [before: string, after: string] {
  const textOf = (node: Node | null): string => (node instanceof Text ? node.data : "");
  const before = /[$€£¥₹]\s*$/.exec(textOf(readout.previousSibling))?.[0] ?? "";
  const after = /^\s*[^\s\d:(),]{1,12}(?=\)?\s*$)/.exec(textOf(readout.nextSibling))?.[0] ?? "";
  return [before, after.replace(/^\s+/, " ")];
}

function tidy(label: string): string {
  return label
    .replace(/\(\s*\)/, "")
    .replace(/\s+/g, " ")
    .replace(/^ |[\s:：=]+$/g, "");
}

/** The label of a slider that has none but its id, or the figure at its end. */
function captionBeside(slider: Element): string {
  return (
    neighbours(slider)
      .map(caption)
      .find((words) => /\p{L}/u.test(words) && words.length <= LONGEST_READOUT) ?? ""
  );
}

/** Nothing, if the slider has no readout. */
export function readSlider(slider: HTMLInputElement, given: string): Reading | undefined {
  const isUnlabelled = [slider.id, slider.name].includes(given) || !/\p{L}/u.test(given);
  const label = (isUnlabelled && captionBeside(slider)) || given;
  const spoken = slider.getAttribute("aria-valuetext");
  if (spoken) return { label: tidy(label.replace(spoken, "")) || label, shown: spoken };
  const readout =
    [...(slider.labels ?? [])].flatMap((scope) => readoutsIn(scope, slider))[0] ??
    neighbours(slider)
      .flatMap((scope) => readoutsIn(scope, slider))
      .find((each) => isItsOwn(each, slider, label));
  if (!readout) return label === given ? undefined : { label, shown: slider.value };
  const text = wordsIn(readout);
  const [, lead = "", rest = text] = CAPTIONED.exec(text) ?? [];
  if (lead && (isUnlabelled || label.includes(text))) return { label: tidy(lead), shown: rest };
  // A label that is all one text has nothing left once that is taken out.
  if (text === label && !hasFigure(text, slider.value)) return { label: given, shown: slider.value };
  const [before, after] = affixes(readout);
  let words = tidy(label.replace(text, ""));
  for (const affix of [after, before].map((each) => each.trim()))
    if (affix && words.endsWith(affix)) words = tidy(words.slice(0, -affix.length));
  return { label: words || given, shown: before + text + after };
}
