// The fields that the user has set.

import { Map } from "../builtins.ts";
import { ariaTextOf, FIELDS, groupLabelOf, labelOf } from "../labels.ts";
import type { Controls, Entered, Entries, Place } from "../protocol.ts";
import { keyed, plainValue } from "../state/controls.ts";
import { pathTo } from "../state/events.ts";
import { textIn } from "../state/fields.ts";
import { journal } from "../state/journal.ts";
import { isWithheld } from "./secrets.ts";

type Input = HTMLInputElement;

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
function touchTest(isLive: boolean): (key: string, field: HTMLElement) => boolean {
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
function namesOf(
  field: HTMLElement,
  all: [string, HTMLElement][],
  own = labelOf(field),
): Pick<Entered, "label" | "identity"> {
  const { type, name, localName } = field as Input;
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

export function entries(isLive: boolean): Entries {
  const [all, isTouched, counts] = [fields(), touchTest(isLive), new Map<string, number>()];
  const found: Entries = { entered: [], withheld: [], identities: [] };
  for (const [key, field] of all) {
    const { label, identity } = namesOf(field, all);
    found.identities.push(identity);
    if (field.matches("[type=radio i]:not(:checked)")) continue;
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

/** A label may hold its field's value, as in "Guests: 3". */
function withoutFigures(identity: string): string {
  return identity.replace(/[\d.,]+/g, "");
}

/**
 * Where an earlier version's entries go. An edit may move fields, and a script may number their ids,
 * so a label counts for more than either.
 */
export function placesFor(
  { entered, identities }: Pick<Entries, "entered" | "identities">,
  isLive: boolean,
): Place[] {
  const [all, isTouched] = [fields(), touchTest(isLive)];
  const known = all.map(([key, field]) => {
    const { identity: stored } = namesOf(field, all, labelOf(field, ariaTextOf));
    return { key, field, identity: identities.includes(stored) ? stored : namesOf(field, all).identity };
  });
  const find = ({ key, identity }: Entered): (typeof known)[number] | undefined => {
    for (const read of [(text: string): string => text, withoutFigures]) {
      const alike = known.filter((each) => read(each.identity) === read(identity));
      const were = identities.filter((each) => read(each) === read(identity));
      if (alike.length === 1 && were.length <= 1) return alike[0];
    }
    const same = known.find((each) => each.key === key);
    const isRenamed = key.startsWith("#") && !identities.includes(same?.identity ?? "");
    return same?.identity === identity || isRenamed ? same : undefined;
  };
  return entered.map((entry) => {
    const [place, { key, held }] = [find(entry), entry];
    // A field with this id may yet be built.
    if (!place) return { later: key.startsWith("#") && known.every((each) => each.key !== key) };
    const options = [...((place.field as HTMLSelectElement).options ?? [])].map(({ value }) => value);
    const isSameKind = typeof held === typeof plainValue(place.field);
    const fits = isSameKind && (typeof held !== "object" || held.every((value) => options.includes(value)));
    return isTouched(place.key, place.field) ? { isSet: true } : fits ? { key: place.key } : {};
  });
}
