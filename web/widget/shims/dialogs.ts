// `alert`, `confirm` and `prompt`.
//
// Only the browser's own `confirm` and `prompt` can make a script wait. Where they cannot be shown,
// the question stops the script and the card asks it. All that this run did is then discarded: the
// widget is opened again as it was, and the gesture is repeated with the answer ready.

import { DIALOGS_PER_GESTURE } from "#generated/limits.ts";
import type { FromFrame, Saved, ToFrame } from "#generated/wire.ts";
import { document, Error, parent, realm, String } from "../builtins.ts";
import { excerpt, send, sendWithinBudget } from "../channel.ts";
import { whileInDialog } from "../heartbeat.ts";
import { patchValue } from "../patch.ts";
import { takeFingerprint } from "../replay/fingerprint.ts";
import { INCIDENTAL, journal, type Step } from "../replay/journal.ts";
import { hasWholeJournal, storedJournal } from "../replay/keeping.ts";
import { hasSameStillParts } from "../replay/moving.ts";
import { record } from "../replay/recorder.ts";
import { parseJournal, type StoredJournal, serialise } from "../replay/stored.ts";
import { listen, now } from "../timing.ts";
import { checkpointWork } from "../work/checkpoint.ts";
import { declares } from "../work/declared.ts";
import { noteTaken } from "../work/entries.ts";
import { isUsers } from "../work/gestures.ts";
import { stopSaving } from "../work/saving.ts";
import { isCardNumber, marksSecret } from "../work/secret-text.ts";
import { noteSecretText } from "../work/secrets.ts";

/** Null is Cancel. */
type Answer = string | null;

interface OpenQuestion {
  message: Extract<FromFrame, { type: "question" }>;
  /** The work, with a journal that leads up to the question. */
  saved: Saved;
  /** It was asked as the widget loaded, and got Cancel for now so that the widget could finish. */
  isFromLoading: boolean;
}

const UNANSWERED = new Error("The user has not answered yet.");
/**
 * A dialog that a frame above denies returns at once. Nobody dismisses one this quickly, but only
 * a host that is itself framed can deny it, and only there is the time generous.
 */
const DENIED_MS = parent.parent === realm.top ? 2 : 100;
const { confirm, prompt } = realm;

let open: OpenQuestion | undefined;
let lastRequest = 0;
/** The browser's own dialogs that the last gesture still allows. It is a guard in this realm, and no guarantee. */
let allowance = 0;
let isDenied = false;
/** What a replay has yet to give. A question that was never answered stops its script. */
let answers: (Answer | undefined)[] = [];
let replayed: StoredJournal | undefined;
let [isLoading, isAsAsked] = [true, true];
let opening: Saved;

export function replayAnswers(stored: StoredJournal): void {
  const answerIn = ({ type, value }: Step): (Answer | undefined)[] =>
    type === "answer" ? [(value ?? null) as Answer] : type === "withdrawn" ? [undefined] : [];
  // Version 2 kept the answers of loading in the first step.
  answers = [...((stored.steps[0]?.value ?? []) as Answer[]), ...stored.steps.flatMap(answerIn)];
  replayed = stored;
}

/** False if the replay reached its last question with the widget in another state. */
export function hasHeardAnswers(): boolean {
  return isAsAsked;
}

/** Whether this run is going to be discarded. */
export function isAsking(): boolean {
  return open !== undefined && !open.isFromLoading;
}

function noteAnswer(question: string, answer: Answer, isPrompt: boolean): void {
  if (!isPrompt || !answer) return;
  if (marksSecret(question) || isCardNumber(answer)) noteSecretText(answer);
  else if (!declares()) noteTaken(question, answer);
}

function replayedAnswer(question: string, isPrompt: boolean): Answer {
  const answer = answers.shift();
  if (answer === undefined && !isLoading) throw UNANSWERED;
  if (answers.length === 0 && replayed?.answersFrom) {
    isAsAsked = !replayed.print || hasSameStillParts(replayed.print);
    // What the widget does with the answer is happening for the first time.
    journal.isHolding = !isAsAsked;
    noteAnswer(question, answer ?? null, isPrompt);
  }
  return answer ?? null;
}

/** Nothing, if it was not shown. */
function askBrowser(text: string, initial: Answer): Answer | undefined {
  if (isDenied || allowance === 0 || journal.isReplaying) return undefined;
  allowance--;
  const start = now();
  const answer = whileInDialog(() =>
    initial === null ? (confirm(text) ? "" : null) : prompt(text, initial),
  );
  isDenied = answer === null && now() - start < DENIED_MS;
  return isDenied ? undefined : answer;
}

function holdQuestion(text: string, initial: Answer): void {
  const isWhole = hasWholeJournal() || isLoading;
  const stored = storedJournal(isWhole && !isLoading ? takeFingerprint(false) : undefined);
  const start = isWhole ? {} : { firstItems: undefined };
  const json = serialise({ ...stored, ...start, answersFrom: isWhole ? "source" : "work" });
  open = {
    message: {
      type: "question",
      request: ++lastRequest,
      text: excerpt(text),
      initial: initial && excerpt(initial),
    },
    saved: { ...(checkpointWork() ?? opening), journal: json },
    isFromLoading: isLoading,
  };
}

function ask(text: string, initial: Answer): Answer {
  if (isAsking()) throw UNANSWERED;
  const isDue = answers.length > 0 && (journal.isReplaying || replayed?.answersFrom);
  if (isDue || (journal.isReplaying && journal.isHolding)) return replayedAnswer(text, initial !== null);
  // Nobody is there while saved fields are being set.
  if (journal.isHolding) throw UNANSWERED;
  const answer = askBrowser(text, initial);
  if (answer !== undefined) {
    noteAnswer(text, answer, initial !== null);
    record({ type: "answer", value: answer });
    return answer;
  }
  // A loop that asks until it is told something would never finish loading.
  if (isLoading && open?.message.text === excerpt(text)) throw UNANSWERED;
  if (!isLoading || !open) holdQuestion(text, initial);
  if (isLoading) {
    if (!journal.isReplaying) record({ type: "answer", weight: INCIDENTAL, value: null });
    return null;
  }
  stopSaving();
  if (!journal.isReplaying) askInCard();
  journal.isHolding = true;
  throw UNANSWERED;
}

/** Call it once the widget is on show. */
export function askInCard(): void {
  if (!open) return;
  send(open.message);
  if (open.isFromLoading) return;
  journal.isHolding = true;
  document.documentElement.inert = true;
}

export function endLoading(): void {
  isLoading = false;
}

export function answerQuestion({ request, text }: Extract<ToFrame, { type: "answer" }>): void {
  if (open?.message.request !== request) return;
  const [{ saved, isFromLoading }, stored] = [open, parseJournal(open.saved.journal) as StoredJournal];
  if (isFromLoading) open = undefined;
  if (isFromLoading && text === null) return;
  stored.steps.push({ at: (stored.steps.at(-1)?.at ?? 0) + 1, type: "answer", value: text });
  stopSaving();
  send({ type: "reopen", saved: { ...saved, journal: serialise(stored) } });
}

export function provideDialogs(saved: Saved): void {
  opening = saved;
  patchValue("alert", (message: unknown = ""): void => {
    if (!journal.isHolding) sendWithinBudget({ type: "alert", text: excerpt(message) });
  });
  patchValue("confirm", (message: unknown = ""): boolean => ask(String(message), null) !== null);
  patchValue(
    "prompt",
    (message: unknown = "", initial: unknown = ""): Answer => ask(String(message), String(initial)),
  );
  const ignore = (event: Event, thrown: unknown): void => {
    if (thrown !== UNANSWERED) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  listen("error", (event) => ignore(event, event.error));
  listen("unhandledrejection", (event) => ignore(event, event.reason));
  for (const type of ["pointerdown", "click", "keydown", "input", "change"] as const) {
    listen(type, (event) => {
      if (!isUsers(event)) return;
      [allowance, answers] = [DIALOGS_PER_GESTURE, []];
      if (!open?.isFromLoading) return;
      // The user has gone on with Cancel.
      open = undefined;
      send({ type: "withdrawn" });
    });
  }
}
