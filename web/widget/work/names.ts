// What each control is called. Working that out is slow, so it is kept until the widget may have changed it.

import { document, Map, native, WeakMap } from "../builtins.ts";
import { ariaTextOf, caption, groupLabelOf, labelOf, wordsBefore, wordsIn } from "../labels.ts";
import { type Control, controls, isMark } from "./controls.ts";
import { noteFirstText, rowNames } from "./rows.ts";

export interface Names {
  label: string;
  /** Its kind, a space, and what tells it from the others when the widget has been edited. It is stored. */
  identity: string;
}

export interface NamedControl extends Control, Names {
  order: number;
  /** What tells it from the controls that share its identity, the surest first. */
  rowNames(): string[];
}

const LABEL_UNITS = 200;

let known = new WeakMap<Element, Names>();

/** With no element, forgets them all. */
export function forgetNames(element?: Element): void {
  if (element) known.delete(element);
  else known = new WeakMap();
}

function choiceLabel({ element, options = [] }: Control): string {
  const first = options[0] as HTMLElement;
  const legend = caption(native(element).querySelector("legend"));
  return ariaTextOf(native(element)) || legend || wordsBefore(first) || "Choice";
}

/** A field with no label is named after the words before it, but a heading is about more than the field. */
function placeholderUnderHeading(field: Element, label: string): string | undefined {
  const placeholder = field.getAttribute("placeholder");
  const isLabel = (heading: Element): boolean => caption(heading) === label;
  return placeholder && [...document.querySelectorAll("h1,h2,h3,h4")].some(isLabel) ? placeholder : undefined;
}

export function namesOf(control: Control, all: Control[], labelFor = labelOf): Names {
  const { element, options } = control;
  const of = (kind: unknown, label: string): Names => ({ label, identity: `${kind} ${label}` });
  if (options) return of("choice", choiceLabel(control).slice(0, LABEL_UNITS));
  if (isMark(control)) return of("toggle", ariaTextOf(element) || wordsIn(element) || wordsBefore(element));
  const { type, name, localName } = element as HTMLInputElement;
  if (localName === "details") return of(localName, caption(element.querySelector("summary")));
  if (type !== "radio") {
    const names = of(type === "checkbox" || localName, labelFor(element));
    return { ...names, label: placeholderUnderHeading(element, names.label) ?? names.label };
  }
  const group = all
    .map((each) => each.element as HTMLInputElement)
    .filter((each) => each.type === "radio" && each.name === name);
  const label = groupLabelOf(element as HTMLInputElement, group);
  return { label, identity: `radio ${label} ${labelFor(element)}` };
}

export function groupedBy<T>(items: T[], nameOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const name = nameOf(item);
    groups
      .set(name, groups.get(name) ?? [])
      .get(name)
      ?.push(item);
  }
  return groups;
}

export function namedControls(): NamedControl[] {
  const all = controls();
  const rows = new Map<string, Map<Element, string[]>>();
  let alike: Map<string, NamedControl[]> | undefined;
  const rowOf = (element: Element, identity: string): string[] => {
    alike ??= groupedBy(named, (each) => each.identity);
    const names = rows.get(identity) ?? rowNames(alike.get(identity) ?? []);
    rows.set(identity, names);
    return names.get(element) ?? [];
  };
  const named = all.map((control, order): NamedControl => {
    const names = known.get(control.element) ?? namesOf(control, all);
    known.set(control.element, names);
    noteFirstText(control);
    return { ...control, ...names, order, rowNames: () => rowOf(control.element, names.identity) };
  });
  return named;
}

export function kindOf(identity: string): string {
  return identity.split(" ", 1)[0] as string;
}

/** A label may hold its field's value, as in "Guests: 3". */
export function withoutFigures(identity: string): string {
  return identity.replace(/[\d.,]+/g, "");
}
