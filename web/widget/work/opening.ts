// Brings a live widget back as it was left, and says what did not come back.

import type { Field, Restart, Saved } from "#generated/wire.ts";
import { document, frameWidth, JSON, Number } from "../builtins.ts";
import { send } from "../channel.ts";
import type { Live } from "../protocol.ts";
import { keepIds, provideClock } from "../replay/clock.ts";
import { dispatch, nodeAt } from "../replay/events.ts";
import { isSameFingerprint, takeFingerprint } from "../replay/fingerprint.ts";
import { focusAsLeft, holdEffects } from "../replay/holding.ts";
import { isWork, journal, type Step } from "../replay/journal.ts";
import { noteOrigin, noteStorageChanged, startKeeping } from "../replay/keeping.ts";
import { hasSameStillParts } from "../replay/moving.ts";
import { newSeed, seedRandom } from "../replay/random.ts";
import { startRecording } from "../replay/recorder.ts";
import { type Outcome, replay } from "../replay/replay.ts";
import { parseJournal, type StoredJournal } from "../replay/stored.ts";
import { provideTasks, runTask } from "../replay/tasks.ts";
import { hasCopiedColours } from "../shims/copied-colours.ts";
import {
  askInCard,
  endLoading,
  hasHeardAnswers,
  isAsking,
  provideDialogs,
  replayAnswers,
} from "../shims/dialogs.ts";
import { replayFollowUp } from "../shims/follow-ups.ts";
import { later, wait } from "../timing.ts";
import { applyView, holdThemeWhile } from "../view.ts";
import { noteCheckpoint } from "./checkpoint.ts";
import type { Settings } from "./controls.ts";
import { declares, lookAtState, provideState } from "./declared.ts";
import { blankField, entries, takeEntries } from "./entries.ts";
import { isField, textIn } from "./fields.ts";
import { forgetNames, namedControls } from "./names.ts";
import { pageText } from "./page-text.ts";
import { placeEntries, replaySettings } from "./placing.ts";
import { watchReadouts } from "./readouts.ts";
import { redrawOnThemeChange } from "./redraw.ts";
import { pollState, saveSoon, startSaving, watchWork } from "./saving.ts";
import { provideStorage, storedItems } from "./storage.ts";
import { beginGesture, noteDefaults, noteSetDirectly } from "./tracking.ts";

/** A script may build its controls a little after loading. One that comes later is set when it does. */
const LATE_CONTROLS_MS = 600;
const HIDDEN_POLL_MS = 200;

const PERFORMERS = {
  enter: ({ value }: Step) => replaySettings((value ?? []) as Settings),
  "follow-up": replayFollowUp,
};

function wasWorkedIn({ print, steps }: StoredJournal): boolean {
  return print !== undefined || steps.some(isWork);
}

function scrollAsLeft(steps: Step[]): void {
  for (const step of steps) {
    const target = step.type === "scroll" && nodeAt(step.path ?? "");
    if (target) runTask(() => dispatch(step, target));
  }
}

function unplaced(field: Field): Field {
  return { ...field, key: "", place: "waiting" };
}

/** With no replay, a row that the user added is there only if the widget stored it. */
function offerWhatIsGone(typed: StoredJournal["typed"] = []): void {
  const text = pageText();
  for (const entry of entries)
    if (entry.field.place === "added" && !text.includes(entry.field.shown))
      entry.field = unplaced(entry.field);
  const values = [...entries].map(({ field }) => field.shown);
  values.push(...namedControls().flatMap(({ element }) => (isField(element) ? [textIn(element)] : [])));
  const gone = typed.filter(
    (each) => each.text.trim() && !values.includes(each.text) && !text.includes(each.text),
  );
  takeEntries(gone.map(({ label, text: shown }) => unplaced({ ...blankField(), label, shown })));
}

/** Their controls are as the replay has left them. */
function keepAsReplayed(isKept: (field: Field) => boolean): void {
  for (const entry of entries) if (isKept(entry.field)) entry.isWanted = false;
}

/** Version 2 had no list of fields unless they went to the model, so its journal says which the user set. */
function takeFieldsOf(steps: Step[]): void {
  const paths = steps.filter(({ type }) => type === "input").map(({ path }) => path ?? "");
  const keys = steps
    .flatMap(({ type, value }) => (type === "enter" ? (value as Settings) : []))
    .map(([key]) => key);
  const [set, all] = [paths.map(nodeAt), namedControls()];
  beginGesture();
  for (const { element, key } of all)
    if (set.includes(element) || keys.includes(key)) noteSetDirectly(element);
}

/** What a widget that was not replayed has lost, as far as its fingerprint tells. */
function lossIn(stored: StoredJournal | undefined, { hasPresses, storage }: Saved): Restart | null {
  if (declares() || !stored) return hasPresses && !declares() ? "presses" : null;
  const hasButtons = document.querySelector("script") && document.querySelector("button,[onclick]");
  if (stored.controls?.length) return hasButtons ? "unknown" : null;
  const { print, isMoving } = stored;
  if (!print) return hasPresses ? "presses" : null;
  // What a press did may not show, unless the widget has stored it.
  if (hasPresses)
    return storage.length > 0 && isSameFingerprint(print, takeFingerprint(true)) ? null : "presses";
  if (storage.length > 0 || (!isMoving && takeFingerprint(false).text === print.text)) return null;
  return hasSameStillParts(print) ? "moving" : "presses";
}

export function openInert({ fields, identities }: Saved): void {
  noteDefaults();
  takeEntries(fields, identities);
  void placeEntries(false);
}

/** For what the user set in the preview while this document was loading. */
export function takeFromPreview(fields: Field[]): void {
  const isSame = (one: Field, other: Field): boolean => one.key === other.key;
  for (const entry of entries) if (fields.some((field) => isSame(field, entry.field))) entries.delete(entry);
  takeEntries(fields);
  void placeEntries(true).then(saveSoon);
}

/**
 * Must be called before the widget's first script. Once it has loaded, call what this returns:
 * `reveal` is then called, unless the widget has to start again in another document.
 */
export function prepareOpening({ saved, start, isRedraw }: Live): (reveal: () => void) => Promise<void> {
  const stored = start === "reload" ? undefined : parseJournal(saved.journal);
  const wasHidden = frameWidth() === 0;
  const resumed = start === "replay" ? stored : undefined;
  const isWorth = resumed && (wasWorkedIn(resumed) || isRedraw) && resumed.steps.length > 0;
  const replayed = isWorth ? resumed : undefined;
  const seed = resumed?.seed ?? (start === "reload" ? null : saved.seed) ?? newSeed();
  const items = (replayed && (replayed.firstItems ?? replayed.items)) || saved.storage;
  if (replayed) {
    journal.steps = replayed.steps;
    journal.isReplaying = journal.isHolding = true;
    replayAnswers(replayed);
  }
  // Version 1 matched controls by position, which can tick the wrong row of a list that is stored.
  const isRisky = (field: Field): boolean =>
    start === "afresh" && !field.identity && stored?.controls !== undefined;
  if (start !== "reload")
    takeEntries(
      saved.fields.map((each) => (isRisky(each) ? unplaced(each) : each)),
      saved.identities,
    );
  let isPolled = false;
  provideDialogs(saved);
  provideState(saved.state, () => {
    if (!isPolled) later(pollState);
    isPolled = true;
  });
  provideStorage(items, () => {
    noteStorageChanged();
    saveSoon();
  });
  seedRandom(seed);
  noteOrigin(seed, items);
  provideClock();
  keepIds();
  provideTasks();
  holdEffects();
  holdThemeWhile(() => journal.isReplaying || hasCopiedColours(), replayed?.theme);
  watchReadouts();
  watchWork(true);

  const place = (): Promise<void> => placeEntries(true, document.scripts.length > 0 ? LATE_CONTROLS_MS : 0);

  async function openByReplay(from: StoredJournal): Promise<Outcome> {
    if (from.answersFrom) noteCheckpoint(saved);
    if (from.answersFrom === "work") await placeEntries(false);
    const outcome = await replay(from, saved.storage, PERFORMERS).catch((): Outcome => "differs");
    if (outcome === "differs" || !hasHeardAnswers()) return "differs";
    forgetNames();
    keepAsReplayed(({ place }) => place === "left" || (place === "shown" && from.answersFrom !== undefined));
    if (!isAsking()) await placeEntries(true);
    if (!from.version && saved.identities.length === 0) takeFieldsOf(from.steps);
    return outcome;
  }

  async function openAfresh(): Promise<Outcome> {
    startRecording();
    const before = JSON.stringify(storedItems());
    if (start === "bare")
      for (const entry of entries) [entry.field, entry.isWanted] = [unplaced(entry.field), false];
    await place();
    if (resumed?.controls && before !== JSON.stringify(storedItems())) return "differs";
    offerWhatIsGone(stored?.typed);
    if (resumed) scrollAsLeft(resumed.steps);
    return isRedraw && stored ? "differs" : "same";
  }

  return async (reveal) => {
    endLoading();
    noteDefaults();
    lookAtState();
    const outcome = await (replayed ? openByReplay(replayed) : openAfresh());
    if (outcome === "differs" || (isRedraw && outcome === "moving")) {
      // In a hidden part of the page it had no size, and that is no reason to give up the user's work.
      while (wasHidden && frameWidth() === 0) await wait(HIDDEN_POLL_MS);
      const width = Number.parseFloat(replayed?.size ?? "");
      return send({ type: "diverged", wasHidden, width: width !== frameWidth() ? width || null : null });
    }
    const isLoss = !replayed && start !== "reload";
    const restart = isLoss ? lossIn(stored, saved) : outcome === "moving" ? "moving" : null;
    const isAnswered = replayed?.answersFrom !== undefined;
    const isUnchanged = replayed?.version && !isRedraw && !isAnswered;
    startKeeping(replayed, isUnchanged ? saved.journal : undefined);
    applyView();
    reveal();
    send({
      type: "opened",
      restart: isAnswered && replayed?.answersFrom === "work" && !declares() ? "presses" : restart,
    });
    if (isAnswered) focusAsLeft();
    askInCard();
    const hasPresses = replayed !== undefined && (saved.hasPresses || isAnswered);
    if (!isAsking()) startSaving(isRedraw || isAnswered ? undefined : saved, hasPresses, isAnswered);
    redrawOnThemeChange(replayed?.print?.look !== undefined);
  };
}
