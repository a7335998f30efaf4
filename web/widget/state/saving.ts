// Tells the card a live widget's state: at once after each input, and again when it comes to rest.

import { WIDGET_STATE_UNITS, WIDGET_STORAGE_UNITS } from "#generated/limits.ts";
import { frameWidth, JSON, Math, realm } from "../builtins.ts";
import { send } from "../channel.ts";
import { later, listen, now, onMutation, realDate } from "../timing.ts";
import { onView, view } from "../view.ts";
import { widgetTime } from "./clock.ts";
import { type Fingerprint, isSameFingerprint, takeFingerprint } from "./fingerprint.ts";
import { isWork, journal, lastStep, type Step, thin } from "./journal.ts";
import { type Seed, usesRandom } from "./random.ts";
import { onStep, typed } from "./recorder.ts";
import { type State, serialise } from "./saved.ts";
import { type Items, storedItems, storedStamps } from "./storage.ts";
import { onTask, tasks } from "./tasks.ts";

const SAVE_MS = 10;
const SAMPLE_MS = 250;
/** What still changes this long after an input is not its outcome. */
const OUTCOME_MS = 3000;
/** A clock is still for a second at a time. */
const REST_MS = 1500;
/** A journal is thinned when it has grown by this much. */
const THIN_UNITS = 8192;

let origin: { seed: Seed; items: Items } | undefined;
let size: string;
let hasWork = false;
let hasOutgrown = false;
let isMoving = false;
let [changedAt, workedOn] = [0, 0];
let thinAt = THIN_UNITS;
let [lastInput, lastChange] = [0, 0];
let [sampled, savedFingerprint]: (Fingerprint | undefined)[] = [];
let [isSaveDue, isSampleDue] = [false, false];
let sampleCost = 0;
let lastSave = -SAVE_MS;

export function frameSize(): string {
  return `${frameWidth()} ${realm.devicePixelRatio} ${view.fullscreen}`;
}

export function stateNow(fingerprint: Fingerprint | undefined): string {
  const items = storedItems();
  const theme = fingerprint?.look ? { scheme: view.scheme, variables: view.variables } : undefined;
  const firstItems = JSON.stringify(items) === JSON.stringify(origin?.items) ? undefined : origin?.items;
  const state: State = {
    ...{ items, stamps: storedStamps(), typed, firstItems, steps: journal.steps, seed: origin?.seed as Seed },
    ...{ at: widgetTime(), changedAt, workedOn, print: fingerprint, size, theme, isMoving },
  };
  let json = hasOutgrown ? "" : serialise(state);
  if (json.length > thinAt) {
    thin();
    json = serialise(state);
    thinAt = Math.min(json.length + THIN_UNITS, WIDGET_STATE_UNITS);
  }
  hasOutgrown ||= json.length > WIDGET_STATE_UNITS;
  if (!hasOutgrown) return json;
  // The widget will restart, so what matters now is the text that can be given back, newest first.
  journal.steps.length = 1;
  let room = WIDGET_STATE_UNITS - WIDGET_STORAGE_UNITS;
  for (; ; room >>= 1) {
    let left = room;
    const kept = typed.toReversed().flatMap((entry) => {
      const text = entry.text.slice(0, Math.max(left, 0));
      left -= text.length + 100;
      return text ? [{ ...entry, text }] : [];
    });
    json = serialise({ ...state, typed: kept.reverse(), firstItems: undefined, steps: [] });
    if (json.length <= WIDGET_STATE_UNITS || room === 0) return json;
  }
}

function save(fingerprint = hasWork ? takeFingerprint(false) : undefined): void {
  [savedFingerprint, lastSave] = [fingerprint, now()];
  send({ type: "save", state: stateNow(fingerprint) });
}

/** The widget is about to go, and no timer will fire. */
export function flush(): void {
  if (isSaveDue) save();
  isSaveDue = false;
}

/** It waits for the running handlers to return, so an input that hangs is never saved. */
export function saveSoon(): void {
  if (!origin || isSaveDue) return;
  isSaveDue = true;
  later(
    () => {
      if (hasWork && sampled?.text !== takeFingerprint(false).text) noteChange();
      flush();
      sampleSoon();
    },
    lastSave + SAVE_MS - now(),
  );
}

function noteChange(): void {
  changedAt = Math.max(changedAt, lastStep().at);
}

/** Only a look that holds still is saved, since no replay would hit one frame of an animation. */
function sample(): void {
  isSampleDue = false;
  const [start, fingerprint, wasMoving, time] = [now(), takeFingerprint(true), isMoving, now()];
  sampleCost = time - start;
  if (isSameFingerprint(sampled, fingerprint)) {
    isMoving &&= time - lastChange < REST_MS && lastChange > lastInput + 2 * SAMPLE_MS;
    if (!isMoving && (wasMoving || !isSameFingerprint(savedFingerprint, fingerprint))) save(fingerprint);
  } else {
    isMoving ||= time - lastInput > OUTCOME_MS && start - lastChange < REST_MS;
    [sampled, lastChange] = [fingerprint, time];
    noteChange();
    if (!wasMoving) save({ text: fingerprint.text });
  }
  if (isMoving ? isWatched() : lastChange === time) sampleSoon();
}

/** Reading a canvas stalls it, so what goes on moving is left alone until the user or its last task stops it. */
function isWatched(): boolean {
  return tasks.size === 0 || now() - (isMoving ? lastInput : Math.max(lastInput, lastChange)) < OUTCOME_MS;
}

function sampleSoon(): void {
  if (!origin || !hasWork || isSampleDue) return;
  isSampleDue = true;
  later(sample, Math.max(SAMPLE_MS * (isMoving ? 3 : 1), Math.min(sampleCost * 5, REST_MS - SAMPLE_MS)));
}

function noteStep(step: Step): void {
  if (step.path !== undefined && !/end$/.test(step.type)) lastInput = now();
  if (isWork(step)) {
    [hasWork, workedOn] = [true, realDate()];
    sampled ??= takeFingerprint(true);
    if (step.type === "input" || step.type === "enter") noteChange();
  }
  if (isWork(step) || step.type === "scroll" || step.type === "follow-up") saveSoon();
  else sampleSoon();
}

export function watchForSaving(): void {
  size = frameSize();
  const compare = (): void => {
    if (size !== frameSize()) size = "";
    // The look is saved again, with the size and theme that it now belongs to.
    savedFingerprint = undefined;
    sampleSoon();
  };
  listen("resize", compare);
  onView(compare);
  onStep(noteStep);
  onMutation(() => isMoving || sampleSoon());
  // A canvas changes with no mutation.
  onTask(() => isWatched() && sampleSoon());
}

/** Nothing is saved before this, so a replay that fails leaves the record as it was. */
export function startSaving(seed: Seed, items: Items, restored: State | undefined, isStale: boolean): void {
  origin = { seed, items };
  hasWork = journal.steps.some(isWork);
  changedAt = Math.max(changedAt, restored?.changedAt ?? 0);
  workedOn ||= restored?.workedOn ?? 0;
  lastInput = now();
  const isUnsaved = restored
    ? false
    : usesRandom() || JSON.stringify(items) !== JSON.stringify(storedItems());
  if (hasWork) savedFingerprint = sampled = takeFingerprint(true);
  if (isStale || isUnsaved) saveSoon();
}
