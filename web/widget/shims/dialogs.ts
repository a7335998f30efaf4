// `alert`, `confirm` and `prompt`, which a sandboxed frame ignores. The card shows them.
//
// A frame cannot wait for an answer, and any answer that we made up could lose the user's work. So
// a question stops the script that asked it, and its event or timer is repeated with the answer ready.

import type { FromFrame, ToFrame } from "#generated/wire.ts";
import { dispatchEvent, document, Error, reportError } from "../builtins.ts";
import { excerpt, send, sendWithinBudget } from "../channel.ts";
import { patchValue } from "../patch.ts";
import { beginStep } from "../state/clock.ts";
import { copyOf } from "../state/events.ts";
import { setValue } from "../state/fields.ts";
import { INCIDENTAL, journal, type Step } from "../state/journal.ts";
import { rewinder } from "../state/random.ts";
import { isWidgetRunning, lastGesture, record, typed } from "../state/recorder.ts";
import { flush } from "../state/saving.ts";
import { runningTask, runTask } from "../state/tasks.ts";
import { listen } from "../timing.ts";

/** One script's questions so far. */
interface Dialog {
  answers: (string | null)[];
  taken: number;
  /** Absent for a script that ran as the document loaded. */
  repeat?: () => void;
  gesture?: Event | undefined;
  isFromTimer?: boolean;
  question?: Extract<FromFrame, { type: "question" }> | undefined;
}

const UNANSWERED = new Error("The user has not answered yet.");
const SECRET = /pass(word|code|phrase)|\bpin\b|api.?key|token|密码/i;

let dialog: Dialog | undefined;
let lastRequest = 0;
/** As they were before the current gesture. A handler often empties a field before it asks. */
let texts: [Element, string][] = [];

/** The event goes no further, and has no default action, until it is repeated. */
function repeatOf(gesture: Event): () => void {
  const { target } = gesture;
  for (const [field, text] of texts) setValue(field, text);
  gesture.preventDefault();
  gesture.stopImmediatePropagation();
  return () => void dispatchEvent.call(target, copyOf(gesture));
}

function currentDialog(): Dialog {
  const [task, gesture] = [runningTask(), lastGesture()];
  // An `async` handler asks after its task has returned.
  if (dialog && (task ? task.call === dialog.repeat : dialog.gesture === gesture)) return dialog;
  const call = task?.call ?? (gesture && repeatOf(gesture));
  if (!call) return { answers: (journal.steps[0]?.value ?? []) as Dialog["answers"], taken: 0 };
  // A sum that was made up at random must be the one that the user answered.
  const rewind = rewinder();
  const repeat = (): void => {
    rewind();
    call();
  };
  return { answers: [], taken: 0, repeat, gesture, isFromTimer: task !== undefined };
}

function ask(message: unknown, initial: string | null): string | null {
  const text = excerpt(message);
  // An interval asks on each tick, and a loop asks until it is told something.
  if (dialog?.question && (dialog.question.text === text || !(dialog.repeat || lastGesture())))
    throw UNANSWERED;
  dialog = currentDialog();
  if (dialog.taken < dialog.answers.length) return dialog.answers[dialog.taken++] ?? null;
  dialog.question = { type: "question", request: ++lastRequest, text, initial };
  askAgain();
  // Stopping a script that is loading would leave the widget half made.
  if (!dialog.repeat) return null;
  throw UNANSWERED;
}

/** Shows the open question, which a replay may have left. */
export function askAgain(): void {
  if (dialog?.question && !journal.isHolding) sendWithinBudget(dialog.question);
}

function goOn(text: string | null): void {
  if (!dialog) return;
  [dialog.answers, dialog.taken, dialog.question] = [[...dialog.answers, text], 0, undefined];
  try {
    if (dialog.repeat) runTask(dialog.repeat);
  } catch (error) {
    reportError(error);
  }
}

export function answerQuestion({ request, text }: Extract<ToFrame, { type: "answer" }>): void {
  const { question, answers = [], repeat } = dialog ?? {};
  if (question?.request !== request) return;
  const isPrompt = question.initial !== null;
  const value = isPrompt && SECRET.test(question.text) ? null : text;
  beginStep(record({ type: "answer", value }));
  if (isPrompt && value) typed.push({ field: "", label: question.text, text: value });
  goOn(text);
  if (repeat || text === null) return;
  // Loading is repeated in a new document.
  (journal.steps[0] as Step).value = [...answers, text];
  flush();
  send({ type: "navigated", byUser: true });
}

export function replayAnswer({ value }: Step): void {
  goOn((value ?? null) as string | null);
}

export function withdrawQuestion(): void {
  dialog = undefined;
  if (!journal.isHolding) send({ type: "withdrawn" });
}

export function provideDialogs(): void {
  patchValue("alert", (message: unknown = ""): void => {
    if (!journal.isHolding) sendWithinBudget({ type: "alert", text: excerpt(message) });
  });
  patchValue("confirm", (message = ""): boolean => ask(message, null) !== null);
  patchValue("prompt", (message = "", initial = ""): string | null => ask(message, excerpt(initial)));
  const ignore = (event: Event, thrown: unknown): void => {
    if (thrown !== UNANSWERED) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  listen("error", (event) => ignore(event, event.error));
  listen("unhandledrejection", (event) => ignore(event, event.reason));
  for (const type of ["click", "submit", "change", "keydown"] as const) {
    listen(type, () => {
      if (isWidgetRunning()) return;
      const fields = document.querySelectorAll<HTMLInputElement>(
        "textarea,input:not([type=checkbox i],[type=radio i],[type=file i])",
      );
      texts = [...fields].map((field) => [field, field.value]);
    });
  }
  // The widget is about to change, and "Delete this row?" might then mean another row.
  for (const type of ["pointerdown", "click", "input"] as const) {
    listen(type, (event) => {
      const isSamePress = type === "click" && (event as MouseEvent).detail > 0;
      if (!dialog?.question || dialog.isFromTimer || isSamePress || isWidgetRunning() || journal.isReplaying)
        return;
      record({ type: "withdrawn", weight: INCIDENTAL });
      withdrawQuestion();
    });
  }
}
