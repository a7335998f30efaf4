// Sets again the fields and choices that differ from the record, and reads them back.

import { Set } from "../builtins.ts";
import { beginStep } from "../replay/clock.ts";
import { journal } from "../replay/journal.ts";
import { record } from "../replay/recorder.ts";
import { runTask } from "../replay/tasks.ts";
import { now, wait } from "../timing.ts";
import { enter, enterByKey, heldBy, isMark, isSameHeld, type Settings } from "./controls.ts";
import { declares } from "./declared.ts";
import { bind, type Entry, entries, finderOfEntries } from "./entries.ts";
import { type Finder, fitted, isAsSet } from "./matching.ts";
import { forgetNames, type NamedControl, namedControls } from "./names.ts";

/** Setting one control can make a widget build, refill or limit another. */
const ROUNDS = 4;
const POLL_MS = 30;

let isPlacing = false;

/** The widget cannot send, copy or sound anything meanwhile, and its events are not the user's. */
function quietly(change: () => void): void {
  const wasHolding = journal.isHolding;
  journal.isHolding = true;
  try {
    runTask(change);
  } finally {
    journal.isHolding = wasHolding;
  }
}

export function replaySettings(settings: Settings): void {
  quietly(() => enterByKey(settings));
}

function finder(): Finder {
  return finderOfEntries(namedControls());
}

/** What the user set in a control itself goes last, so that it is what the others follow from. */
function wanted(): Entry[] {
  const rank = ({ field }: Entry): number => (field.isDirect ? 1 : 0);
  return [...entries]
    .filter(({ isWanted }) => isWanted)
    .sort((a, b) => rank(a) - rank(b) || a.field.order - b.field.order);
}

/** Radio buttons of one name hold one value between them. */
function seatOf({ element }: NamedControl): unknown {
  const { type, name } = element as HTMLInputElement;
  return type === "radio" && name ? `radio ${name}` : element;
}

/** Of two entries for one control, the user's latest stays. The record gives the latest first. */
function dropRivals(find: Finder): void {
  const [all, taken] = [[...entries], new Set<unknown>()];
  for (const entry of [...all.filter(({ element }) => element), ...all.filter(({ isWanted }) => isWanted)]) {
    const control = find(entry.field);
    if (!control || (entry.field.held === false && seatOf(control) !== control.element)) continue;
    if (taken.has(seatOf(control)) && entry.isWanted) entries.delete(entry);
    taken.add(seatOf(control));
  }
}

/** The script has written it from declared state or from the user's entries, perhaps by a new formula. */
function isWorkedOut({ field }: Entry, control: NamedControl, tried: Set<Entry>): boolean {
  if (!field.isDerived || heldBy(control) === "") return false;
  return (declares() && field.stateKeys.length > 0) || [...tried].some((each) => each.field.isDirect);
}

/** Returns whether it set any. A press may do more than choose, so no choice is pressed twice. */
function setOnce(tried: Set<Entry>, isLive: boolean): boolean {
  let [find, isStale] = [finder(), false];
  const settings: Settings = [];
  dropRivals(find);
  for (const entry of wanted()) {
    if (isStale && !find(entry.field)?.element.isConnected) [find, isStale] = [finder(), false];
    const control = find(entry.field);
    const held = control && fitted(entry.field, control);
    if (!control || held === undefined) continue;
    const isDone = tried.has(entry) ? isMark(control) || isAsSet(held, heldBy(control)) : false;
    if (isDone || isSameHeld(held, heldBy(control)) || isWorkedOut(entry, control, tried)) continue;
    if (isLive && settings.length === 0) beginStep(record({ type: "enter", value: settings }));
    settings.push([control.key, held]);
    tried.add(entry);
    quietly(() => enter(control, held));
    isStale = true;
  }
  return settings.length > 0;
}

function readBack(tried: Set<Entry>, isLive: boolean): void {
  const find = finder();
  for (const entry of wanted()) {
    const { field } = entry;
    const control = find(field);
    const held = control && fitted(field, control);
    if (control && held !== undefined && (field.isDerived || isAsSet(held, heldBy(control))))
      bind(entry, control);
    // With no script running, a control that is missing may only be one that a script builds.
    else if (!isLive) continue;
    else if (!control && tried.has(entry))
      [entry.field, entry.isWanted] = [{ ...field, place: "left" }, false];
    // Declared state has its value, and the widget shows that in some other way.
    else if (!control && declares() && field.stateKeys.length > 0) entries.delete(entry);
    else [entry.field, entry.isWanted] = [{ ...field, place: "waiting" }, !tried.has(entry)];
  }
}

function isMissingAny(): boolean {
  const find = finder();
  return wanted().some(({ field }) => field.place === "shown" && !find(field));
}

/** Whether a control has come for an entry that had none. */
export function canPlaceMore(): boolean {
  if (isPlacing || wanted().length === 0) return false;
  const find = finder();
  return wanted().some(({ field }) => {
    const control = find(field);
    return control !== undefined && fitted(field, control) !== undefined;
  });
}

export function isPlacingEntries(): boolean {
  return isPlacing;
}

/** `patienceMs` is how long a script may take to build its controls. */
export async function placeEntries(isLive: boolean, patienceMs = 0): Promise<void> {
  if (isPlacing || wanted().length === 0) return;
  const [tried, end] = [new Set<Entry>(), now() + patienceMs];
  isPlacing = true;
  try {
    for (let rounds = 0; rounds < ROUNDS; ) {
      const hasSet = setOnce(tried, isLive);
      if (!isLive || !(hasSet || (now() < end && isMissingAny()))) break;
      if (hasSet) rounds++;
      // A framework draws in its own time.
      await wait(hasSet ? 0 : POLL_MS);
      if (hasSet) forgetNames();
    }
    readBack(tried, isLive);
  } finally {
    isPlacing = false;
  }
}
