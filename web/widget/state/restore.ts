// Brings a live widget back as it was left, or starts it afresh and says so.

import type { Entry, Saved } from "#generated/wire.ts";
import { document, frameWidth, JSON, Set } from "../builtins.ts";
import { send } from "../channel.ts";
import type { Controls, Live } from "../protocol.ts";
import { hasCopiedColours } from "../shims/copied-colours.ts";
import { askAgain, replayAnswer, withdrawQuestion } from "../shims/dialogs.ts";
import { replayFollowUp } from "../shims/follow-ups.ts";
import { later, now, onMutation, wait } from "../timing.ts";
import { applyView, holdThemeWhile } from "../view.ts";
import { beginStep, keepIds, provideClock } from "./clock.ts";
import { enterControls, parsedFields, restoreControls } from "./controls.ts";
import { dispatch, nodeAt } from "./events.ts";
import { EDITABLE, type Field, shownText, textIn } from "./fields.ts";
import { isSameFingerprint, takeFingerprint } from "./fingerprint.ts";
import { holdEffects } from "./holding.ts";
import { isWork, journal, type Step } from "./journal.ts";
import { newSeed, seedRandom } from "./random.ts";
import { record, startRecording, typed } from "./recorder.ts";
import { redrawOnThemeChange } from "./redraw.ts";
import { replay } from "./replay.ts";
import { loadState, type State } from "./saved.ts";
import { saveSoon, startSaving, watchForSaving } from "./saving.ts";
import { provideStorage, storedItems } from "./storage.ts";
import { provideTasks, runTask } from "./tasks.ts";

/** A widget may build its controls a little after loading. */
const LATE_CONTROLS_MS = 2000;
const HIDDEN_POLL_MS = 200;

let late: Controls = [];
let lateUntil = 0;

/** Returns the values that found no control. */
function enterHeld(values: Controls): Controls {
  const wasHolding = journal.isHolding;
  let rest = values;
  journal.isHolding = true;
  try {
    runTask(() => {
      rest = enterControls(values);
    });
  } finally {
    journal.isHolding = wasHolding;
  }
  return rest;
}

function textsIn(values: Controls): Entry[] {
  return values.flatMap(([, text]) => (typeof text === "string" && text ? [{ label: "", text }] : []));
}

function enterLate(): void {
  if (late.length === 0 || now() > lateUntil) return;
  const step = record({ type: "enter" });
  beginStep(step);
  const [given, rest] = [late, new Set(enterHeld(late))];
  const entered = given.filter((value) => !rest.has(value));
  [step.value, late] = [entered, [...rest]];
  typed.push(...textsIn(entered).map((entry) => ({ ...entry, field: "" })));
}

/** Enters values that were set with no journal, as one step of this one. */
export function enterValues(values: Controls): void {
  if (values.length === 0) return;
  [late, lateUntil] = [[...late, ...values], now() + LATE_CONTROLS_MS];
  enterLate();
  later(() => offer("unplaced", textsIn(late.splice(0))), LATE_CONTROLS_MS);
}

/** Gives back the text that the widget does not show. */
function offer(type: "restarted" | "unplaced", texts: Entry[]): void {
  const fields = document.querySelectorAll<Field>(`input,select,textarea,${EDITABLE}`);
  const values = new Set([...fields].map(textIn));
  const shown = shownText(document.documentElement);
  // A short text, such as a number, may be on show by chance.
  const isMissing = ({ text }: Entry): boolean =>
    text.trim() !== "" && !values.has(text) && !(/\D{4}/.test(text) && shown.includes(text.trim()));
  const entries = texts.filter(isMissing).map(({ label, text }) => ({ label, text }));
  if (type === "restarted" || entries.length > 0) send({ type, entries });
}

function wasWorkedIn(state: State): boolean {
  return state.print !== undefined || state.steps.some(isWork) || (state.controls ?? []).length > 0;
}

function hasRestoredItself({ items, isMoving, print }: State): boolean {
  return items.length > 0 && !isMoving && isSameFingerprint(print, takeFingerprint(true));
}

function scrollAsLeft(steps: Step[]): void {
  for (const step of steps) {
    const target = step.type === "scroll" && nodeAt(step.path ?? "");
    if (target) runTask(() => dispatch(step, target));
  }
}

export function restoreInert(saved: Saved): void {
  restoreControls([...(loadState(saved).state?.controls ?? []), ...parsedFields(saved.fields)]);
}

/**
 * Must be called before the widget's first script. Once it has loaded, call what this returns:
 * `reveal` is then called, unless the widget has to start afresh in another document.
 */
export function prepareRestore({ saved, start, isRedraw }: Live): (reveal: () => void) => Promise<void> {
  const { state, unplaced } = loadState(saved);
  const wasHidden = frameWidth() === 0;
  const isWorkedIn = state !== undefined && start !== "reload" && wasWorkedIn(state);
  const isResumed = start === "replay" && state !== undefined && !(isWorkedIn && state.isMoving);
  const replays = isResumed && (isWorkedIn || isRedraw) && state.steps.length > 0;
  const isAnswered = start === "reload" && state?.steps.at(-1)?.type === "answer" && state.steps[0]?.value;
  const seed = (isResumed || isAnswered ? state?.seed : undefined) ?? newSeed();
  const items = (replays && state.firstItems) || state?.items || [];
  if (replays) {
    journal.steps = state.steps;
    journal.isReplaying = journal.isHolding = true;
    typed.push(...state.typed);
  } else if (isAnswered) {
    // The user has answered a question that the widget asks as it loads.
    journal.steps = [{ at: 0, type: "start", value: state?.steps[0]?.value }];
  }
  provideStorage(items, state?.stamps ?? [], saveSoon);
  seedRandom(seed);
  provideClock();
  keepIds();
  provideTasks();
  holdEffects();
  holdThemeWhile(() => journal.isReplaying || hasCopiedColours(), replays ? state.theme : undefined);
  watchForSaving();
  onMutation(enterLate);

  /** Version 1 matched controls by position, which can tick the wrong row of a list that is stored. */
  const migrates = (controls: Controls): boolean => {
    const before = JSON.stringify(storedItems());
    enterValues(controls);
    return before === JSON.stringify(storedItems());
  };
  const performers = {
    enter: ({ value }: Step) => void enterHeld((value ?? []) as Controls),
    answer: replayAnswer,
    withdrawn: withdrawQuestion,
    "follow-up": replayFollowUp,
  };

  return async (reveal) => {
    const controls = isResumed ? state.controls : undefined;
    if (!replays) startRecording();
    const isBack = replays
      ? await replay(state, performers).catch(() => false)
      : !controls || migrates(controls);
    if (!isBack || (isRedraw && !replays)) {
      // In a hidden part of the page it had no size, and that is no reason to give up the user's work.
      while (wasHidden && frameWidth() === 0) await wait(HIDDEN_POLL_MS);
      return send({ type: "diverged", wasHidden });
    }
    const hasRestarted = isWorkedIn && !replays && !controls && !hasRestoredItself(state);
    if (isResumed && !replays) scrollAsLeft(state.steps);
    enterValues(parsedFields(saved.fields));
    applyView();
    reveal();
    if (hasRestarted) offer("restarted", [...state.typed, ...textsIn(state.controls ?? [])]);
    else offer("unplaced", unplaced);
    if (controls?.length && document.querySelector("script") && document.querySelector("button,[onclick]"))
      send({ type: "fields-only" });
    askAgain();
    const isStale =
      state !== undefined && (replays ? isRedraw || !state.print : isWorkedIn || start === "reload");
    startSaving(seed, items, replays ? state : undefined, isStale || saved.fields.length > 0);
    redrawOnThemeChange(replays && state.print?.look !== undefined);
  };
}
