// The fields and choices that have changed during the user's gestures, and where each is now.

import { FIELD_UNITS } from "#generated/limits.ts";
import type { Field, Held } from "#generated/wire.ts";
import { Array, document, JSON, Map, native, realm, Set } from "../builtins.ts";
import { labelOf } from "../labels.ts";
import { isListenedFor } from "../replay/recorder.ts";
import { now } from "../timing.ts";
import { heldBy, isMark, isSameHeld } from "./controls.ts";
import { textIn } from "./fields.ts";
import { finderAmong } from "./matching.ts";
import { forgetNames, kindOf, type NamedControl, namedControls, withoutFigures } from "./names.ts";
import { pageText } from "./page-text.ts";
import { readSlider } from "./readouts.ts";
import { holdsCardNumber } from "./secret-text.ts";
import { isSecret, isWithheld } from "./secrets.ts";

export interface Entry {
  field: Field;
  /** Absent unless it is in a control of this document. */
  element?: HTMLElement | undefined;
  /** It is to be set as soon as its control is there. */
  isWanted?: boolean;
}

/** What a look at the controls depends on. */
export interface Circumstances {
  /** The keys of declared state that have changed in this gesture. */
  stateKeys: string[];
  /** Declared state has whatever the widget took from a field, so nothing that is gone need be kept. */
  declares: boolean;
}

/** A field's JSON has about this much besides its texts. */
const FIELD_OVERHEAD_UNITS = 150;
/** A control that changed by itself this recently may do so again during a gesture. */
const MOVING_MS = 1000;

export const entries = new Set<Entry>();
/** Of the controls that there were at the last look. */
export let identities: string[] = [];
let lastButtons = new Set<string>();
/** What each control held when the gesture began. One that was already changing by itself is left out. */
let before: Map<string, Held> | undefined;
let lastHeld = new Map<string, Held>();
/** When each control was last seen to have changed with no gesture. */
const movedAt = new Map<string, number>();
/** The controls that the user has set in this gesture, with their keys and what they then held. */
const direct = new Map<Element, { key: string | undefined; held: Held }>();
let lastKeys = new Map<Element, string>();

export function takeEntries(fields: Field[], given = identities): void {
  identities = given;
  for (const field of fields) entries.add({ field, isWanted: field.key !== "" });
}

function idOf({ key, identity }: NamedControl): string {
  return `${key} ${withoutFigures(identity)}`;
}

function isBlank(held: Held): boolean {
  return held === false || (held !== true && held.length === 0);
}

function noteHeld(all: NamedControl[]): void {
  const current = new Map(all.map((control) => [idOf(control), heldBy(control)]));
  for (const [id, held] of before ? [] : current)
    if (!isSameHeld(lastHeld.get(id) ?? held, held)) movedAt.set(id, now());
  lastHeld = current;
}

export function beginGesture(): void {
  if (before) return;
  const all = namedControls();
  noteHeld(all);
  before = new Map();
  lastKeys = new Map(all.map(({ element, key }) => [element, key]));
  if (identities.length === 0) identities = all.map(({ identity }) => identity);
  for (const control of all) {
    const id = idOf(control);
    if (now() > (movedAt.get(id) ?? -MOVING_MS) + MOVING_MS) before.set(id, lastHeld.get(id) as Held);
  }
}

export function isGestureOpen(): boolean {
  return before !== undefined;
}

export function endGesture(): void {
  before = undefined;
  direct.clear();
}

export function noteSetDirectly(element: HTMLElement): void {
  direct.set(element, { key: lastKeys.get(element), held: heldBy({ key: "", element }) });
  forgetNames(element);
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
  const names = { key, identity, order, label: read.label, shown: read.shown };
  entry.field = { ...old, ...names, held, place: "shown", isWithheld: withheld };
  [entry.element, entry.isWanted] = [element, false];
  return !isSameHeld(old.held, held);
}

export function blankField(): Field {
  const rest = { place: "shown", isDirect: false, isWithheld: false } as const;
  return { key: "", identity: "", order: 0, label: "", shown: "", held: "", stateKeys: [], ...rest };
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

/** Whether controls have gone because a form moved on, and not because the user deleted their row. */
function hasMovedOn(all: NamedControl[], buttons: Set<string>): boolean {
  const kinds = new Set(identities.map(withoutFigures));
  const [present, fields] = [new Set(all.map(({ identity }) => identity)), all.filter((each) => !isMark(each))];
  if (all.some(({ identity }) => !kinds.has(withoutFigures(identity)))) return true;
  const areAllGone = all.length > 0 ? identities.every((each) => !present.has(each)) : false;
  return areAllGone || (fields.length === 0 && [...buttons].some((text) => !lastButtons.has(text)));
}

/** Fields that share a label are numbered. */
function numberedLabels(all: NamedControl[]): Map<NamedControl, string> {
  const counts = new Map<string, number>();
  return new Map(
    all.map((control) => {
      const { label, element } = control;
      const isCounted = !native(element).matches("[type=radio i]:not(:checked),details");
      const count = (counts.get(label) ?? 0) + (isCounted ? 1 : 0);
      counts.set(label, count);
      return [control, count > 1 ? `${label} (${count})` : label];
    }),
  );
}

/** Whether setting it again would tell the widget. */
function isListenedTo(element: Element): boolean {
  const path: object[] = [realm, realm.document];
  for (let at: Element | null = element; at; at = native(at).parentElement) path.push(at);
  return path.some((target) => isListenedFor(target, "input") || isListenedFor(target, "change"));
}

function buttonTexts(): Set<string> {
  return new Set(
    [...document.querySelectorAll("button")].map(({ textContent }) => withoutFigures(textContent)),
  );
}

/** Returns whether the gesture set a control other than the user's own, in a way that can be done again. */
export function lookAtControls({ stateKeys, declares }: Circumstances): boolean {
  const [all, buttons] = [namedControls(), buttonTexts()];
  const [labels, free] = [numberedLabels(all), new Map(all.map((control) => [control.element, control]))];
  const find = finderAmong(
    all,
    identities,
    [...entries].map(({ field }) => field),
  );
  // The widget may have drawn the user's control again.
  const redrawn = [...direct].filter(([element]) => !element.isConnected).map(([, each]) => each);
  const isDirect = (control: NamedControl): boolean =>
    direct.has(control.element) ||
    redrawn.some(({ key, held }) => key === control.key && isSameHeld(held, heldBy(control)));
  let isRepeatable = false;

  const update = (entry: Entry, control: NamedControl): void => {
    const { label, held, isWithheld } = entry.field;
    const typed = direct.get(entry.element ?? control.element)?.held ?? held;
    free.delete(control.element);
    const hasChanged = bind(entry, control, labels.get(control));
    const isEmpty = isBlank(entry.field.held);
    if (isEmpty && typeof typed === "string" && !declares)
      noteTaken(label || entry.field.label, typed, isWithheld);
    if (isEmpty && !hasDefault(control)) entries.delete(entry);
    if (!hasChanged || !before) return;
    entry.field = { ...entry.field, isDirect: isDirect(control), stateKeys };
    isRepeatable ||= !entry.field.isDirect && !isEmpty && (isMark(control) || isListenedTo(control.element));
  };

  const placed = [...entries].filter(
    ({ field, isWanted }) => field.key && !isWanted && field.place !== "waiting",
  );
  const moved: Entry[] = [];
  for (const entry of placed) {
    const control = entry.element && free.get(entry.element);
    if (control && !isReused(entry.field, control, isDirect(control))) update(entry, control);
    else moved.push(entry);
  }
  for (const entry of moved) {
    const { field, element } = entry;
    const control = find(field);
    const isFound = control && free.has(control.element) && !isReused(field, control, isDirect(control));
    if (isFound) update(entry, control);
    else if (field.place === "shown") {
      const isKept = !declares && !(element && isSecret(native(element)));
      const isStep = isKept && (element?.isConnected || hasMovedOn(all, buttons));
      [entry.field, entry.element] = [{ ...field, place: "left" }, undefined];
      if (!isStep) entries.delete(entry);
      if (isKept && !isStep && typeof field.held === "string")
        noteTaken(field.label, field.held, field.isWithheld);
    }
  }

  for (const control of before ? [...free.values()] : []) {
    const was = before?.get(idOf(control));
    if (!isDirect(control) && (was === undefined || isSameHeld(was, heldBy(control)))) continue;
    // What the user has now set takes the place of what did not fit there.
    for (const entry of entries)
      if (!entry.element && entry.field.key && find(entry.field) === control) entries.delete(entry);
    const entry = { field: blankField() };
    entries.add(entry);
    update(entry, control);
  }
  noteHeld(all);
  [identities, lastButtons] = [all.map(({ identity }) => identity), buttons];
  return isRepeatable;
}

/** A form may ask each question in the same control, which it empties. */
function isReused({ identity, held }: Field, control: NamedControl, isDirect: boolean): boolean {
  const isSwitch = typeof held === "boolean" && kindOf(identity) !== "radio";
  return identity !== control.identity && !isDirect && !isSwitch && isBlank(heldBy(control));
}

/** Whether being empty is worth keeping. */
function hasDefault(control: NamedControl): boolean {
  const { element, identity } = control;
  if (kindOf(identity) === "radio") return false;
  if (typeof heldBy(control) === "boolean") return true;
  return startsFilled.has(control.key) || element.localName === "select";
}

/** The keys of the controls that held something before the user did anything. */
const startsFilled = new Set<string>();

/** Call it before anything is set. */
export function noteDefaults(): void {
  for (const control of namedControls()) if (!isBlank(heldBy(control))) startsFilled.add(control.key);
  lastButtons = buttonTexts();
}

/** `isPartial` says that some are past the limit. */
export function fieldsNow(): { fields: Field[]; isPartial: boolean } {
  const all = [...entries].map(({ field }) => field);
  const text = all.some(({ place }) => place === "added") ? pageText() : "";
  const current = all.filter(({ place, shown }) => place !== "added" || text.includes(shown));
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
