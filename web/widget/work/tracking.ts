// Notices which controls change during a gesture, and follows them as the widget draws itself again.

import type { Field, Held } from "#generated/wire.ts";
import { document, Map, native, Set } from "../builtins.ts";
import { isHeard } from "../replay/recorder.ts";
import { now } from "../timing.ts";
import { heldBy, isMark, isSameHeld } from "./controls.ts";
import {
  bind,
  blankField,
  type Entry,
  entries,
  finderOfEntries,
  identities,
  noteControls,
  noteTaken,
} from "./entries.ts";
import { forgetNames, kindOf, type NamedControl, namedControls, withoutFigures } from "./names.ts";
import { pageText } from "./page-text.ts";
import { noteDefaultText } from "./rows.ts";
import { isSecret } from "./secrets.ts";

/** What a look at the controls depends on. */
export interface Circumstances {
  /** The keys of declared state that have changed in this gesture. */
  stateKeys: string[];
  /** Declared state has whatever the widget took from a field, so nothing that is gone need be kept. */
  declares: boolean;
}

/** A control that changed by itself this recently may do so again during a gesture. */
const MOVING_MS = 1000;
const DELETING = /\b(delete|remove|discard|clear|erase)\b|删除|移除|清[除空]|🗑|^\s*[×✕✖x]\s*$/i;

/** The keys of the controls that held something before the user did anything. */
const startsFilled = new Set<string>();
/** The user has pressed something that says so, whatever then takes the place of what goes. */
let isDeleting = false;
let lastButtons = new Set<string>();
/** What each control held when the gesture began. One that was already changing by itself is left out. */
let before: Map<string, Held> | undefined;
let lastHeld = new Map<string, Held>();
/** When each control was last seen to have changed with no gesture. */
const movedAt = new Map<string, number>();
/** The controls that the user has set in this gesture, with their keys and what they then held. */
const direct = new Map<Element, { key: string | undefined; held: Held }>();
let lastKeys = new Map<Element, string>();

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

/** Call it before anything is set. */
export function noteDefaults(): void {
  const all = namedControls();
  for (const control of all) if (!isBlank(heldBy(control))) startsFilled.add(control.key);
  all.forEach(noteDefaultText);
  lastButtons = buttonTexts();
}

/** Call it once the saved fields have been set, so that those changes are not taken for the widget's own. */
export function noteOpened(): void {
  lastHeld = new Map();
  noteHeld(namedControls());
}

export function beginGesture(): void {
  if (before) return;
  const all = namedControls();
  noteHeld(all);
  before = new Map();
  lastKeys = new Map(all.map(({ element, key }) => [element, key]));
  if (identities.length === 0) noteControls(all);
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

export function notePressed(button: Element | null): void {
  const words = [button?.getAttribute("aria-label"), button?.getAttribute("title"), button?.textContent];
  isDeleting = words.some((text) => text && DELETING.test(text));
}

export function noteSetDirectly(element: HTMLElement): void {
  direct.set(element, { key: lastKeys.get(element), held: heldBy({ key: "", element }) });
  forgetNames(element);
}

/** Whether controls have gone because a form moved on, and not because the user deleted their row. */
function hasMovedOn(all: NamedControl[], buttons: Set<string>): boolean {
  const kinds = new Set(identities.map(withoutFigures));
  const [present, fields] = [
    new Set(all.map(({ identity }) => identity)),
    all.filter((each) => !isMark(each)),
  ];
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

function buttonTexts(): Set<string> {
  return new Set(
    [...document.querySelectorAll("button")].map(({ textContent }) => withoutFigures(textContent)),
  );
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

/** An entry whose control has gone is an earlier step, or text that the widget has taken, or deleted. */
function release(entry: Entry, hasMovedOn: () => boolean, declares: boolean): void {
  const { element, field } = entry;
  const text = typeof field.held === "string" ? field.held.trim() : "";
  const isKept = !declares && !(element && isSecret(native(element)));
  const isStep = (): boolean =>
    !isDeleting && (element?.isConnected ? !text || !pageText().includes(text) : hasMovedOn());
  if (isKept && isStep()) [entry.field, entry.element] = [{ ...field, place: "left" }, undefined];
  else {
    entries.delete(entry);
    if (isKept) noteTaken(field.label, text, field.isWithheld);
  }
}

/** Returns whether the gesture set a control other than the user's own, in a way that can be done again. */
export function lookAtControls({ stateKeys, declares }: Circumstances): boolean {
  const [all, buttons] = [namedControls(), buttonTexts()];
  const [labels, free] = [numberedLabels(all), new Map(all.map((control) => [control.element, control]))];
  const find = finderOfEntries(all);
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
    const isDerived = !isDirect(control) && direct.size > 0 && typeof entry.field.held === "string";
    entry.field = { ...entry.field, isDirect: isDirect(control), isDerived, stateKeys };
    isRepeatable ||=
      !entry.field.isDirect && !isEmpty && (isMark(control) || isHeard(control.element, ["input", "change"]));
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
    const { field } = entry;
    const control = find(field);
    const isFound = control && free.has(control.element) && !isReused(field, control, isDirect(control));
    if (isFound) update(entry, control);
    else if (field.place === "shown") release(entry, () => hasMovedOn(all, buttons), declares);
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
  noteControls(all);
  lastButtons = buttons;
  return isRepeatable;
}
