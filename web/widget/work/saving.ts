// Tells the card of the user's work: at once after each input, and when the widget has changed it by itself.

import { STILL_UNITS } from "#generated/limits.ts";
import type { Changes, Saved } from "#generated/wire.ts";
import { addEventListener, Element, JSON, Map, Math, native, Object, Set } from "../builtins.ts";
import { stillCopy } from "../capture/html.ts";
import { send } from "../channel.ts";
import { isolated } from "../isolation.ts";
import { isWork } from "../replay/journal.ts";
import { isOutgrown, journalNow, watchJournal } from "../replay/keeping.ts";
import { usedSeed } from "../replay/random.ts";
import { onStep } from "../replay/recorder.ts";
import { later, now, onMutation, throttled } from "../timing.ts";
import { noteCheckpoint, noteWorkStep } from "./checkpoint.ts";
import { declares, lookAtState, stateNow } from "./declared.ts";
import { entries, fieldsNow, identities } from "./entries.ts";
import { forgetStaleNames, takeCause, takeOtherPress, watchGestures } from "./gestures.ts";
import { canPlaceMore, isPlacingEntries, placeEntries } from "./placing.ts";
import { noteSecretFields, secretTexts, withoutSecrets } from "./secrets.ts";
import { storedItems } from "./storage.ts";
import { endGesture, isGestureOpen, lookAtControls, noteOpened } from "./tracking.ts";

const SAVE_MS = 10;
/** Between saves that no gesture caused. A game may write its storage in every frame. */
const UNPROMPTED_MS = 100;
/** A script can change declared state at any time, with no event of any kind. */
const POLL_MS = 250;
/** A long journal or form is sent less often, so that it takes a small part of the time. */
const UNITS_PER_MS = 4000;
const STILL_MS = 800;
/** With more controls than this, looking at them all after each key would slow the typing. */
const FEW_CONTROLS = 100;

let isLive = false;
let [isSaving, isDue, hasUnsavedStep, hasPresses] = [false, false, false, false];
/** A copy of a widget that has restarted must not take the place of the one that the user left. */
let isStillDue = false;
let [lastSave, nextSave, nextSaveOfKey, saveAt] = [0, 0, 0, 0];
/** The JSON of each part, as the card has it. */
const sent = new Map<string, string>();
let [gestureKeys, lastItems] = [new Set<string>(), ""];
/** The keys of declared state that have changed with no gesture, and so belong to no field. */
const unprompted = new Set<string>();
let [isInGesture, isStatePartial, saves, stills] = [false, false, 0, 0];

function lookAtDeclared(): boolean {
  const { changed, isPartial } = lookAtState();
  for (const key of changed) (isInGesture ? gestureKeys : unprompted).add(key);
  const isNews = changed.length > 0 || isPartial !== isStatePartial;
  isStatePartial = isPartial;
  return isNews;
}

/** All of the user's work but the journal, as it is at this moment. */
export function workNow(): Omit<Saved, "journal"> & { isPartial: boolean } {
  noteSecretFields();
  forgetStaleNames();
  lookAtDeclared();
  const stateKeys = [...gestureKeys].filter((key) => !unprompted.has(key));
  const hasControls = (isGestureOpen() || entries.size > 0) && !isPlacingEntries();
  const isRepeatable = hasControls && lookAtControls({ stateKeys, declares: declares() });
  const [{ fields: all, isPartial }, secrets] = [fieldsNow(isLive), secretTexts()];
  // A script may have written a secret into another field, as into a command to copy.
  const fields = all.filter(({ shown }) => withoutSecrets(shown, secrets) === shown);
  const storage = storedItems().map(([key, text]): [string, string] => [key, withoutSecrets(text, secrets)]);
  const items = JSON.stringify(storage);
  const isStored = isInGesture && items !== lastItems;
  lastItems = items;
  const isTaken = fields.some(({ place }) => place === "left" || (place === "added" && storage.length === 0));
  hasPresses = (takeOtherPress(isRepeatable || isStored) || isTaken || hasPresses) && !declares();
  const state = stateNow(fields.flatMap(({ isWithheld, shown }) => (isWithheld && shown ? [shown] : [])));
  const isLost = isPartial || isStatePartial || (hasPresses && isOutgrown());
  const seed = usedSeed();
  return { state, seed, storage, fields, identities, hasPresses, isPartial: isLost };
}

function sendStillAtRest(): void {
  const number = ++stills;
  later(async () => {
    const markup = number === stills && isSaving ? await stillCopy().catch(() => "") : undefined;
    // An empty one takes the place of an older copy.
    if (markup !== undefined) send({ type: "still", markup: markup.length > STILL_UNITS ? "" : markup });
  }, STILL_MS);
}

function save(): void {
  const start = now();
  const { state, ...work } = workNow();
  const parts = isLive
    ? { ...work, journal: journalNow(), ...(declares() && { state }) }
    : { fields: work.fields };
  const changes: Changes = {};
  let units = 0;
  for (const [name, part] of Object.entries(parts)) {
    const json = typeof part === "string" ? part : JSON.stringify(part);
    if (sent.get(name) === json) continue;
    sent.set(name, json);
    units += json.length + 1;
    Object.assign(changes, { [name]: part });
  }
  const cause = takeCause() ?? (isInGesture && units > 0 ? "entry" : undefined);
  if (units > 0) send({ type: "save", changes: { ...changes, cause } });
  if (isLive) noteCheckpoint({ ...work, state, journal: "" });
  if (hasPresses && changes.journal && cause) isStillDue = true;
  if (isStillDue && changes.journal) sendStillAtRest();
  lastSave = now();
  nextSave = now() + Math.max(SAVE_MS, 4 * (now() - start), units / UNITS_PER_MS);
  // Not by the time that it took, which a busy machine stretches.
  nextSaveOfKey = identities.length <= FEW_CONTROLS ? now() + units / UNITS_PER_MS : nextSave;
  if (isLive && canPlaceMore()) void placeEntries(true).then(saveSoon);
}

/** For when the widget is about to go, and no timer will fire. */
export function flush(): void {
  if (isDue && isSaving) save();
}

/** Sends every part, in case the card has missed one. */
export function saveAll(): void {
  sent.clear();
  if (isSaving) save();
}

function saveAndEndGesture(): void {
  try {
    flush();
  } finally {
    [isDue, isInGesture, hasUnsavedStep, gestureKeys] = [false, false, false, new Set()];
    endGesture();
  }
}

/** It waits for the running handlers to return, so an input that hangs is never saved. */
export function saveSoon(): void {
  const pause = isInGesture ? SAVE_MS : lastSave + UNPROMPTED_MS - now();
  const dueAt = Math.max(nextSave, now() + pause);
  if (!isSaving || (isDue && dueAt >= saveAt)) return;
  [isDue, saveAt] = [true, dueAt];
  const number = ++saves;
  later(() => number === saves && saveAndEndGesture(), dueAt - now());
}

/** A move in the page ends this document with no warning, so a key is saved as soon as it has been handled. */
const saveTyping = isolated((): void => {
  if (now() + SAVE_MS >= nextSaveOfKey) flush();
});

/** A box or a menu fires `change` straight after `input`, and a widget may change its state only then. */
function lastEventOf(field: EventTarget | null): string {
  const isPicked =
    field instanceof Element && native(field).matches("select,[type=checkbox i],[type=radio i]");
  return isPicked ? "change" : "input";
}

/** `document.open` removes every listener, so an inert document calls this each time that it begins. */
export function watchWork(isLiveDocument: boolean): void {
  isLive = isLiveDocument;
  watchGestures(isLive, ({ type, target }, followsPress) => {
    if (!isSaving) return false;
    // What a press took from a field must be seen before the next key fills it again.
    if (isInGesture && followsPress) saveAndEndGesture();
    // What a timer has changed so far is none of this gesture's doing.
    if (!isInGesture && type !== "pointermove") lookAtDeclared();
    isInGesture = true;
    saveSoon();
    if (type === "input") addEventListener(lastEventOf(target), saveTyping, { once: true });
    return true;
  });
  if (!isLive) {
    entries.clear();
    sent.clear();
    isSaving = true;
    return;
  }
  watchJournal(saveSoon);
  onStep((step) => {
    if (!isWork(step) || step.path === undefined) return;
    noteWorkStep(step, !hasUnsavedStep);
    hasUnsavedStep = true;
  });
  onMutation(throttled(() => entries.size > 0 && saveSoon(), POLL_MS));
}

export function pollState(): void {
  const start = now();
  if (isSaving && !isDue && lookAtDeclared()) saveSoon();
  later(pollState, Math.max(POLL_MS, 50 * (now() - start)));
}

/** Nothing is saved before this, so a replay that fails leaves the record as it was. */
export function startSaving(saved: Saved | undefined, keptPresses: boolean, isUsersDoing: boolean): void {
  [isSaving, hasPresses, isInGesture] = [true, keptPresses, isUsersDoing];
  for (const [name, part] of Object.entries({ ...saved, isPartial: false }))
    sent.set(name, typeof part === "string" ? part : JSON.stringify(part));
  // The card learns from it that this version declares its state.
  sent.delete("state");
  save();
  isInGesture = false;
  endGesture();
  noteOpened();
  // What setting the saved fields changed was the user's doing.
  unprompted.clear();
}

/** What the widget does from now on is going to be discarded. */
export function stopSaving(): void {
  isSaving = false;
}

export function isSavingWork(): boolean {
  return isSaving;
}
