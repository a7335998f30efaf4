// Finds the control that a saved field belongs in. An edit may move controls, and a script may number
// their ids, so a label counts for more than either.

import type { Field, Held } from "#generated/wire.ts";
import { Array, HTMLSelectElement, Map, Number, Set } from "../builtins.ts";
import { ariaTextOf, labelOf } from "../labels.ts";
import { nodeAt } from "../replay/events.ts";
import { type Control, heldBy, isSameHeld, isSameOption, optionNames } from "./controls.ts";
import { groupedBy, kindOf, type NamedControl, namesOf, withoutFigures } from "./names.ts";

export type Finder = (field: Field) => NamedControl | undefined;

/** Such an id is only a position in a list. */
function isNumbered(key: string): boolean {
  return /^#.*\d \d+$/.test(key);
}

/** Their labels often hold something that changes. */
function hasLooseLabel({ identity, element }: NamedControl): boolean {
  return /^(choice|toggle) /.test(identity) || (element as HTMLInputElement).type === "range";
}

/** `identities` are those of the controls that there were, and `fields` all that were saved of them. */
export function finderAmong(all: NamedControl[], identities: string[], fields: Field[]): Finder {
  const were = new Set([...identities, ...fields.map(({ identity }) => identity)]);
  const byKey = new Map(all.map((control) => [control.key, control]));
  // Version 2 stored the ARIA attributes as they stand, in place of the accessible name.
  const asStored = (control: NamedControl): string => {
    if (were.has(control.identity) || !control.element.hasAttribute?.("aria-labelledby"))
      return control.identity;
    const { identity } = namesOf(control, all, (field) => labelOf(field, ariaTextOf));
    return were.has(identity) ? identity : control.identity;
  };
  const [exact, loose] = [groupedBy(all, asStored), groupedBy(all, (each) => withoutFigures(each.identity))];
  const places = groupedBy([...identities.keys()], (order) => identities[order] as string);
  const wereLoose = groupedBy([...were], withoutFigures);
  const rows = new Map<string, Map<string, NamedControl>>();
  const byRow = (identity: string): Map<string, NamedControl> => {
    const named = (control: NamedControl): [string, NamedControl][] =>
      control.rowNames().map((name) => [name, control]);
    const known = rows.get(identity) ?? new Map(exact.get(identity)?.flatMap(named));
    rows.set(identity, known);
    return known;
  };

  // An id says that a field is the same under a new label, unless it has served several questions.
  // Declared state finds its own way.
  const isRenamable = ({ key, identity, stateKeys }: Field): boolean =>
    key.startsWith("#") &&
    !isNumbered(key) &&
    stateKeys.length === 0 &&
    fields.every((other) => other.key !== key || other.identity === identity);

  return (field) => {
    const { key, identity, order } = field;
    if (key.startsWith("@")) return all.find(({ element }) => element === nodeAt(key.slice(1)));
    const same = byKey.get(key);
    if (!identity) return same;
    const [alike = [], before = []] = [exact.get(identity), places.get(identity)];
    const hasLostRow = field.place === "waiting" && field.row !== "";
    if (alike.length === 1 && before.length <= 1 && !hasLostRow) return alike[0];
    const inPlace = same?.identity === identity ? same : undefined;
    if (inPlace && key.startsWith("#") && !isNumbered(key)) return inPlace;
    const inRow = field.row ? byRow(identity).get(field.row) : undefined;
    if (inRow) return inRow;
    // Once rows have come or gone, its position may be another row's.
    const hasShifted = alike.length > 0 && (alike.length !== before.length || hasLostRow);
    if (hasShifted && (field.row || field.stateKeys.length > 0))
      return inPlace && isSameHeld(field.held, heldBy(inPlace)) ? inPlace : undefined;
    if (inPlace && key.startsWith("#")) return inPlace;
    if (alike.length === before.length && before.includes(order)) return alike[before.indexOf(order)];
    if (inPlace) return inPlace;
    // Another number on a radio button is another answer.
    if (alike.length > 0 || kindOf(identity) === "radio") return undefined;
    const [similar = [], wereSimilar = []] = [loose, wereLoose].map((each) =>
      each.get(withoutFigures(identity)),
    );
    if (similar.length === 1 && wereSimilar.length <= 1) return similar[0] as NamedControl;
    if (!same || were.has(same.identity)) return undefined;
    if (hasLooseLabel(same) && all.length === identities.length && same.order === order && !isNumbered(key))
      return same;
    return isRenamable(field) ? same : undefined;
  };
}

/** An option is known by its text. A value that is a number may be only its position. */
function optionsFor({ held, shown }: Field, { options }: HTMLSelectElement): string[] | undefined {
  const [values, all] = [held as string[], [...options]];
  const isNamed = ({ text }: HTMLOptionElement): boolean =>
    values.length > 1 ? `, ${shown}, `.includes(`, ${text}, `) : text === shown;
  const hasValue = ({ value }: HTMLOptionElement): boolean => values.includes(value);
  const isRenamed = (option: HTMLOptionElement): boolean =>
    hasValue(option) && (!shown || Number.isNaN(Number(option.value)) || option.text.includes(option.value));
  const tries = [
    all.filter((each) => isNamed(each) && hasValue(each)),
    all.filter(isNamed),
    all.filter(isRenamed),
  ];
  return tries.find(({ length }) => length === values.length)?.map(({ value }) => value);
}

/** What to set the control to, or nothing if it cannot hold this field's value. */
export function fitted(field: Field, control: Control): Held | undefined {
  const { held } = field;
  if (typeof held !== typeof heldBy(control)) return undefined;
  if (!Array.isArray(held)) return held;
  if (control.element instanceof HTMLSelectElement) return optionsFor(field, control.element);
  const names = optionNames(control.options ?? []);
  return held.every((each) => names.some((name) => isSameOption(each, name))) ? held : undefined;
}

/** Whether a control shows what it was set to, though its script may have tidied it. */
export function isAsSet(wanted: Held, now: Held): boolean {
  if (Array.isArray(wanted) && Array.isArray(now))
    return (
      wanted.length === now.length && wanted.every((each) => now.some((name) => isSameOption(each, name)))
    );
  if (typeof wanted !== "string" || typeof now !== "string" || wanted === now) return wanted === now;
  const [one, other] = [wanted, now].map((text) => text.replace(/[^\p{L}\p{N}.-]/gu, "").toLowerCase());
  return one !== "" && other !== "" && (one === other || Number(one) === Number(other));
}
