// Keeps the journal ready to save, with a fingerprint of what the widget shows when it has come to rest.

import { JOURNAL_UNITS } from "#generated/limits.ts";
import { frameWidth, JSON, Math, realm } from "../builtins.ts";
import { suppliedOutside } from "../loading/files.ts";
import { later, listen, now, onMutation } from "../timing.ts";
import { onView, view } from "../view.ts";
import { declares } from "../work/declared.ts";
import { noteSecretFields, secretTexts, withoutSecrets } from "../work/secrets.ts";
import { type Items, storedItems } from "../work/storage.ts";
import { widgetTime } from "./clock.ts";
import { pathTo } from "./events.ts";
import { type Fingerprint, isSameFingerprint, leaveOutValue, takeFingerprint } from "./fingerprint.ts";
import { forgetTyping, isWork, journal, type Step, thin } from "./journal.ts";
import { watchMovingParts, withStillParts } from "./moving.ts";
import type { Seed } from "./random.ts";
import { onStep } from "./recorder.ts";
import { type StoredJournal, serialise } from "./stored.ts";
import { hasLateTask, onTask, tasks } from "./tasks.ts";

const SAMPLE_MS = 250;
/** A task that is this late has had no turn since the last sample. */
const LATE_MS = 200;
/** What still changes this long after an input is not its outcome. */
const OUTCOME_MS = 3000;
/** A clock is still for a second at a time. */
const REST_MS = 1500;
/** A journal is thinned when it has grown by this much. */
const THIN_UNITS = 8192;

let origin: { seed: Seed; items: Items };
let isKeeping = false;
/** The frame's size while the user worked. Empty if they worked at several. */
let size: string;
let [hasWork, hasOutgrown, isMoving] = [false, false, false];
let thinAt = THIN_UNITS;
let [lastInput, lastChange] = [0, 0];
let [sampled, savedFingerprint]: (Fingerprint | undefined)[] = [];
let isSampleDue = false;
/** The last sample proved nothing, so the widget's next task calls for another. */
let wasHeldUp = false;
let sampleCost = 0;
/** The journal as last made, and the fingerprint for the next if it is out of date. */
let json = "";
let next: { fingerprint?: Fingerprint } | undefined;
let requestSave: () => void;

export function frameSize(): string {
  return `${frameWidth()} ${realm.devicePixelRatio} ${view.fullscreen}`;
}

export function isOutgrown(): boolean {
  return hasOutgrown;
}

/** Whether its steps lead from the source to what the widget now shows. */
export function hasWholeJournal(): boolean {
  return !hasOutgrown && !declares();
}

export function storedJournal(fingerprint: Fingerprint | undefined): StoredJournal {
  const theme = fingerprint?.look ? { scheme: view.scheme, variables: view.variables } : undefined;
  const isSameStorage = JSON.stringify(storedItems()) === JSON.stringify(origin.items);
  const print = fingerprint && withStillParts(fingerprint);
  const start = { seed: origin.seed, firstItems: isSameStorage ? undefined : origin.items };
  const files = suppliedOutside().count || undefined;
  return { ...start, steps: journal.steps, at: widgetTime(), print, size, files, theme, isMoving };
}

/** A card number is known to be one only at its last digit, so its first digits have been recorded. */
function forgetSecrets(): void {
  for (const field of noteSecretFields()) {
    if ((field as HTMLInputElement).value === (field as HTMLInputElement).defaultValue) continue;
    forgetTyping(pathTo(field));
    leaveOutValue(field);
  }
  const secrets = secretTexts();
  for (const step of secrets.length > 0 ? journal.steps : [])
    if (typeof step.value === "string" && withoutSecrets(step.value, secrets) !== step.value) step.value = "";
}

function remake(fingerprint: Fingerprint | undefined): string {
  const stored = storedJournal(fingerprint);
  let text = hasOutgrown ? "" : serialise(stored);
  if (text.length > thinAt) {
    thin();
    text = serialise(stored);
    thinAt = Math.min(text.length + THIN_UNITS, JOURNAL_UNITS);
  }
  hasOutgrown ||= text.length > JOURNAL_UNITS;
  return hasOutgrown ? serialise({ ...stored, firstItems: undefined, steps: [] }) : text;
}

export function journalNow(): string {
  if (declares()) return "";
  if (next) {
    forgetSecrets();
    savedFingerprint = next.fingerprint ?? (hasWork ? takeFingerprint(false) : undefined);
    [json, next] = [remake(savedFingerprint), undefined];
    sampleSoon();
  }
  return json;
}

function save(fingerprint?: Fingerprint): void {
  next = { fingerprint };
  // The steps must end where the look was taken.
  if (fingerprint) journalNow();
  requestSave();
}

/** The journal must lead to the storage that is saved with it. */
export function noteStorageChanged(): void {
  if (isKeeping) save();
}

/** Only a look that holds still is saved, since no replay would hit one frame of an animation. */
function sample(): void {
  isSampleDue = false;
  // A replay at the size that the user worked at needs the look that it had then.
  if (size && size !== frameSize()) return;
  const [start, fingerprint, wasMoving, time] = [now(), takeFingerprint(true), isMoving, now()];
  sampleCost = time - start;
  const isSame = isSameFingerprint(sampled, fingerprint);
  // An animation that gets no frames holds still too.
  wasHeldUp = isSame && hasLateTask(LATE_MS);
  if (wasHeldUp) return;
  if (isSame) {
    isMoving &&= time - lastChange < REST_MS && lastChange > lastInput + 2 * SAMPLE_MS;
    if (!isMoving && (wasMoving || !isSameFingerprint(savedFingerprint, fingerprint))) save(fingerprint);
  } else {
    isMoving ||= time - lastInput > OUTCOME_MS && start - lastChange < REST_MS;
    [sampled, lastChange] = [fingerprint, time];
    if (!wasMoving || time - lastInput < OUTCOME_MS) save();
  }
  if (isMoving ? isWatched() : lastChange === time) sampleSoon();
}

/** Reading a canvas stalls it, so what goes on moving is left alone until the user or its last task stops it. */
function isWatched(): boolean {
  return tasks.size === 0 || now() - (isMoving ? lastInput : Math.max(lastInput, lastChange)) < OUTCOME_MS;
}

function sampleSoon(): void {
  if (!isKeeping || !hasWork || isSampleDue || declares()) return;
  isSampleDue = true;
  later(sample, Math.max(SAMPLE_MS * (isMoving ? 3 : 1), Math.min(sampleCost * 5, REST_MS - SAMPLE_MS)));
}

function noteStep(step: Step): void {
  if (declares()) return;
  if (step.path !== undefined && !/end$/.test(step.type)) lastInput = now();
  if (isWork(step)) {
    if (size !== frameSize()) size = hasWork ? "" : frameSize();
    hasWork = true;
    sampled ??= takeFingerprint(true);
  }
  const isResized = hasWork && size !== "" && size !== frameSize();
  if (isWork(step) || (!isResized && /^(scroll|follow-up)$/.test(step.type))) save();
  else sampleSoon();
}

export function watchJournal(onChange: () => void): void {
  [size, requestSave] = [frameSize(), onChange];
  const compare = (): void => {
    // The look is saved again, with the theme that it now belongs to.
    savedFingerprint = undefined;
    sampleSoon();
  };
  listen("resize", compare);
  onView(compare);
  onStep(noteStep);
  onMutation(() => isMoving || sampleSoon());
  // A canvas changes with no mutation.
  onTask(() => (wasHeldUp || isWatched()) && sampleSoon());
  watchMovingParts();
}

/** What the journal's steps start from. */
export function noteOrigin(seed: Seed, items: Items): void {
  origin = { seed, items };
}

/** `replayed` is the journal that the widget has come back from, with its JSON if that still holds. */
export function startKeeping(replayed?: StoredJournal, kept?: string): void {
  isKeeping = true;
  hasWork = journal.steps.some(isWork);
  lastInput = now();
  if (replayed && (kept || next)) size = next && replayed.size !== frameSize() ? "" : (replayed.size ?? "");
  isMoving = replayed?.isMoving === true;
  if (hasWork) savedFingerprint = sampled = takeFingerprint(true);
  if (kept !== undefined) json = kept;
  else if (hasWork) next ??= {};
}
