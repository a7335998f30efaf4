// The fields that the user has set.

import type { Entered, Entries } from "../protocol.ts";
import type { Controls } from "../state/controls.ts";
import { FIELDS, groupLabelOf, labelOf } from "./labels.ts";
import { isLive, isSecret, journal, keyed, Map, pathTo, plainValue, textIn } from "./lent.ts";

type Input = HTMLInputElement;

/** A widget need not mark its secrets as a browser would want. */
const SECRET_NAME =
  /pass(word|code|phrase)|\b(pwd|pin|otp|2fa|cv[vc]2?)\b|(one.?time|verification|security|sms|auth\w*).?code|card.?(number|num\b|no\b)|api.?key|密码|口令|卡号|验证码/i;

function isCardNumber(text: string): boolean {
  const digits = [...text.replace(/[ -]/g, "")].reverse();
  const term = (digit: string, index: number): number =>
    index % 2 ? +digit * 2 - (+digit > 4 ? 9 : 0) : +digit;
  return (
    digits.length >= 13 &&
    digits.length <= 19 &&
    digits.map(term).reduce((sum, each) => sum + each) % 10 === 0
  );
}

export function isWithheld(field: HTMLElement): boolean {
  const { name = "", id, type } = field as Input;
  if (/^(checkbox|radio|range)$/.test(type)) return false;
  const words = [labelOf(field), name, id, field.getAttribute("placeholder")].join(" ").replaceAll("_", " ");
  const numbers = textIn(field as Input).match(/\d(?:[ -]?\d){12,18}/g) ?? [];
  return (
    isSecret(field) || field.matches(":autofill") || SECRET_NAME.test(words) || numbers.some(isCardNumber)
  );
}

/** With no script running, whatever is not as the source has it is the user's doing. */
function isChanged(field: HTMLElement): boolean {
  const { type, checked, defaultChecked, value, defaultValue } = field as Input;
  if (type === "checkbox" || type === "radio") return checked !== defaultChecked;
  if (field.localName !== "select") {
    // The browser gives a slider or a colour a value of its own.
    const fresh = field.cloneNode(true) as Input;
    fresh.value = defaultValue;
    return !field.isContentEditable && value !== fresh.value;
  }
  const { options, multiple } = field as HTMLSelectElement;
  const hasDefault = multiple || [...options].some((option) => option.defaultSelected);
  return [...options].some(
    (option, index) => option.selected !== (hasDefault ? option.defaultSelected : index === 0),
  );
}

/** A script may set a field too, so a live document goes by its journal. */
function touchTest(): (key: string, field: HTMLElement) => boolean {
  if (!isLive) return (_, field) => isChanged(field);
  const touched = new Map<string | undefined, true>();
  for (const { type, field, path, value } of journal.steps) {
    if (type === "input" || type === "change")
      for (const mark of [field, `${field} ${path}`]) touched.set(mark, true);
    if (type === "enter") for (const [key] of (value ?? []) as Controls) touched.set(key, true);
  }
  return (key, field) => {
    const { name, id, type } = field as Input;
    // Boxes may share a name, and are each a field of their own.
    const mark = name && type === "checkbox" ? `${name} ${pathTo(field)}` : name || id || pathTo(field);
    return touched.has(key) || touched.has(mark);
  };
}

function fields(): [string, HTMLElement][] {
  return [...keyed()].filter(([, field]) => field.matches(FIELDS));
}

/** What is said of a field, and what tells it from the others when the widget has been edited. */
function namesOf(field: HTMLElement, all: [string, HTMLElement][]): Pick<Entered, "label" | "identity"> {
  const { type, name, localName } = field as Input;
  const own = labelOf(field);
  if (type !== "radio") return { label: own, identity: `${type === "checkbox" || localName} ${own}` };
  const group = all
    .map(([, each]) => each as Input)
    .filter((each) => each.type === "radio" && each.name === name);
  const label = groupLabelOf(field as Input, group);
  return { label, identity: `radio ${label} ${own}` };
}

function shown(field: HTMLElement): string {
  const { type, checked, value } = field as Input;
  if (type === "checkbox") return checked ? "checked" : "not checked";
  return type === "radio" ? labelOf(field) || value : textIn(field as Input);
}

export function entries(): Entries {
  const [all, isTouched, counts] = [fields(), touchTest(), new Map<string, number>()];
  const found: Entries = { entered: [], withheld: [] };
  for (const [key, field] of all) {
    if (field.matches("[type=radio i]:not(:checked)")) continue;
    const { label, identity } = namesOf(field, all);
    const count = (counts.get(label) ?? 0) + 1;
    counts.set(label, count);
    if (!isTouched(key, field)) continue;
    if (field.matches(":autofill")) found.withheld.push(key);
    if (isWithheld(field)) continue;
    const numbered = count > 1 ? `${label} (${count})` : label;
    found.entered.push({ key, identity, label: numbered, value: shown(field), held: plainValue(field) });
  }
  return found;
}

/**
 * Where an earlier version's entries go. An edit may move fields, so a position alone proves nothing.
 * Text that has no field gets a key that none has, and is offered back to the user.
 */
export function placesFor(earlier: Entered[]): Controls {
  const [all, isTouched] = [fields(), touchTest()];
  const known = all.map(([key, field]) => ({ key, field, identity: namesOf(field, all).identity }));
  return earlier.flatMap(({ key, identity, held, label }): Controls => {
    const alike = known.filter((each) => each.identity === identity);
    const hasId = key.startsWith("#");
    const place =
      (hasId ? known : alike).find((each) => each.key === key) ?? (alike.length === 1 ? alike[0] : undefined);
    // A field with this id may yet be built.
    if (!place) return [[hasId ? key : `gone ${label}`, held]];
    const options = [...((place.field as HTMLSelectElement).options ?? [])].map(({ value }) => value);
    const isSameKind = typeof held === typeof plainValue(place.field);
    const fits = isSameKind && (typeof held !== "object" || held.every((value) => options.includes(value)));
    return isTouched(place.key, place.field) ? [] : [[fits ? place.key : `gone ${label}`, held]];
  });
}
