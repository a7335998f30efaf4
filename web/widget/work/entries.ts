// The fields and choices that the user has set, and where each is now.

import { FIELD_UNITS } from "#generated/limits.ts";
import type { Field, Held } from "#generated/wire.ts";
import { Array, JSON, Set } from "../builtins.ts";
import { labelOf } from "../labels.ts";
import { heldBy, isMark, isSameHeld } from "./controls.ts";
import { textIn } from "./fields.ts";
import { type Finder, finderAmong } from "./matching.ts";
import { kindOf, type NamedControl } from "./names.ts";
import { pageText } from "./page-text.ts";
import { readSlider } from "./readouts.ts";
import { holdsCardNumber } from "./secret-text.ts";
import { isWithheld } from "./secrets.ts";

export interface Entry {
  field: Field;
  /** Absent unless it is in a control of this document. */
  element?: HTMLElement | undefined;
  /** It is to be set as soon as its control is there. */
  isWanted?: boolean;
}

/** A field's JSON has about this much besides its texts. */
const FIELD_OVERHEAD_UNITS = 180;

export const entries = new Set<Entry>();
/** Of the controls that there were at the last look. */
export let identities: string[] = [];

export function noteControls(all: NamedControl[]): void {
  identities = all.map(({ identity }) => identity);
}

export function takeEntries(fields: Field[], given = identities): void {
  identities = given;
  for (const field of fields) entries.add({ field, isWanted: field.key !== "" });
}

export function finderOfEntries(all: NamedControl[]): Finder {
  const fields = [...entries].map(({ field }) => field);
  return finderAmong(all, identities, fields);
}

function shownBy(control: NamedControl, held: Held): string {
  const { element, identity } = control;
  if (kindOf(identity) === "details") return "";
  if (kindOf(identity) === "radio") return labelOf(element) || (element as HTMLInputElement).value;
  if (typeof held === "boolean") return held ? "checked" : "not checked";
  return Array.isArray(held) && isMark(control) ? held.join(", ") : textIn(element as HTMLInputElement);
}

/** Brings an entry up to date with its control. Returns whether its value has changed. */
export function bind(entry: Entry, control: NamedControl, label = control.label): boolean {
  const [{ key, identity, order, element }, held, old] = [control, heldBy(control), entry.field];
  // A field of version 1 has no identity, and nothing of it but its value is known.
  const isSame = isSameHeld(old.held, held) && old.identity !== "";
  const isSlider = (element as HTMLInputElement).type === "range";
  const reading = isSlider ? readSlider(element as HTMLInputElement, label) : undefined;
  // A readout is known by its changing, which it has not done if the slider opened at this value.
  const read = reading ?? (isSame && isSlider ? old : { label, shown: shownBy(control, held) });
  // After a reload the browser no longer knows that it filled a field in.
  const withheld = (isSame && old.isWithheld) || (!isMark(control) && isWithheld(element));
  const names = {
    key,
    identity,
    order,
    row: control.rowNames()[0] ?? "",
    label: read.label,
    shown: read.shown,
  };
  entry.field = { ...old, ...names, held, place: "shown", isWithheld: withheld };
  [entry.element, entry.isWanted] = [element, false];
  return !isSameHeld(old.held, held);
}

export function blankField(): Field {
  const rest = { place: "shown", isDirect: false, isDerived: false, isWithheld: false } as const;
  return { key: "", identity: "", order: 0, row: "", label: "", shown: "", held: "", stateKeys: [], ...rest };
}

/** Text that the widget has taken from the user. It counts for as long as the widget shows it. */
export function noteTaken(label: string, given: string, isWithheld = false): void {
  const text = given.trim();
  const isKnown = [...entries].some(
    ({ field }) => !field.key && field.label === label && field.shown === text,
  );
  if (!text || isKnown) return;
  const field: Field = { ...blankField(), label, shown: text, place: "added", order: entries.size };
  entries.add({ field: { ...field, isWithheld: isWithheld || holdsCardNumber(text) } });
}

/** `isPartial` says that some are past the limit. With no script running, no added row is there to be found. */
export function fieldsNow(isLive: boolean): { fields: Field[]; isPartial: boolean } {
  const all = [...entries].map(({ field }) => field);
  const text = isLive && all.some(({ place }) => place === "added") ? pageText() : "";
  const current = all.filter(({ place, shown }) => place !== "added" || !isLive || text.includes(shown));
  let room = FIELD_UNITS;
  const fields = current.filter(({ held, shown, label, identity }) => {
    const units =
      JSON.stringify(held).length + shown.length + label.length + identity.length + FIELD_OVERHEAD_UNITS;
    const fits = units <= room;
    if (fits) room -= units;
    return fits;
  });
  return { fields, isPartial: fields.length < current.length };
}
