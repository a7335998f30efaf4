// One call's card: adding it, giving it the host's verdict, and passing on what it says.

import { EDIT_TOOL, REPORT_WAIT_MS } from "#generated/limits.ts";
import type { Answer, Ending, Source } from "../../../generated/wire.ts";
import type { InlayWidget, WidgetReport } from "../../element/types.ts";
import { unlessAborted } from "./abort.ts";
import type { Host, Outcome, Question } from "./host.ts";
import type { ReadData } from "./sources.ts";
import { widgetId } from "./widget-id.ts";

export interface DrawnCall {
  id: string;
  name: string;
  arguments: string;
  ending?: Ending;
  card?: InlayWidget;
  /** Absent for a tool that is not Inlay's, which the caller runs. */
  result?: Answer;
}

export interface CardOptions {
  into: Element;
  /** Without one, cards wait for the server's own tool results, as in an AI SDK stream. */
  host?: Host;
  /** Names the conversation, so that each card can keep what the user enters. */
  id?: string;
  /** Gives the text that a call's `data` refers to. The model chose the reference. */
  readData?: ReadData;
  /** Gets each admitted follow-up or fix request, to send as the next user message. */
  onFollowUp?(text: string): unknown;
  /** With it, cards offer "Ask about a part". */
  onQuestion?(question: Question): unknown;
  /** Gets a note on a later fault, to add to the next request without starting one. */
  onNote?(text: string): unknown;
  /** Gets each card before it is attached, to set attributes on it. */
  onCard?(card: InlayWidget, call: DrawnCall): void;
  /** How long a receipt waits for its card's report. Zero turns reports off. */
  reportWaitMs?: number;
  /** Ends the reply where it is, and any wait for a report. */
  signal?: AbortSignal;
}

/** Each host's cards by `resultSeq`, for a later reply that replaces one. */
const cardsOf = new WeakMap<Host, Map<number, WeakRef<InlayWidget>>>();

/** Notes for the model of what the user has newly set in this host's cards. */
export async function valueNotes(host: Host): Promise<string[]> {
  const read = async ([resultSeq, held]: [number, WeakRef<InlayWidget>]): Promise<string[]> => {
    const card = held.deref();
    const isShared =
      card?.isConnected && card.hasAttribute("shares-values") && !card.hasAttribute("replaced");
    const note = isShared && host.values(resultSeq, await card.values().catch(() => []));
    return note ? [note] : [];
  };
  return (await Promise.all([...(cardsOf.get(host) ?? [])].map(read))).flat();
}

export function addCard(
  call: DrawnCall,
  { into, host, onFollowUp, onQuestion, onCard }: CardOptions,
): InlayWidget {
  const card = document.createElement("inlay-widget");
  card.setAttribute("tool", call.name === EDIT_TOOL ? "show_widget" : call.name);
  // We see the stream end. Some servers are silent for minutes, and then send the source in one lump.
  card.setAttribute("stall-ms", "0");
  const queued = (_: unknown): { queued: true } => ({ queued: true });
  if (host && onFollowUp) {
    card.remote = {
      sendPrompt: async (request) => queued(onFollowUp(host.followUp(request).text)),
      requestFix: async (request) => queued(onFollowUp(host.fix(request).text)),
      ask: onQuestion && (async (request) => queued(onQuestion(host.ask(request)))),
    };
  }
  onCard?.(card, call);
  return into.appendChild(card);
}

/** An edit's arguments are not a source. Its card gets the host's result. */
export function streamsInto({ name, card }: DrawnCall): InlayWidget | undefined {
  return name === EDIT_TOOL ? undefined : card;
}

/** Returns whether the card was accepted. */
function settle(call: DrawnCall, outcome: Outcome, host: Host, { id }: CardOptions): boolean {
  const { text, isError, resultSeq, replaces, args, edits, sources } = outcome;
  call.result = { text, isError, ...(sources && !args && { sources }) };
  if (isError && !streamsInto(call)) {
    // It has nothing to show, and the model is about to try again.
    call.card?.remove();
    call.card = undefined;
  }
  const { card } = call;
  if (!card || call.ending === "cut") return false;
  if (isError) {
    card.reject(text);
    return false;
  }
  const cards = cardsOf.get(host) ?? new Map<number, WeakRef<InlayWidget>>();
  cardsOf.set(host, cards.set(resultSeq, new WeakRef(card)));
  const previous = replaces === null ? undefined : cards.get(replaces)?.deref();
  previous?.setAttribute("replaced", "");
  if (id && !card.hasAttribute("widget-id")) card.setAttribute("widget-id", widgetId(id, resultSeq, call.id));
  if (args) card.update(args);
  card.accept({ resultSeq, edits, sources, previous });
  return true;
}

function noteFaults({ findings }: WidgetReport, resultSeq: number, host: Host, options: CardOptions): void {
  const note = host.laterReport(resultSeq, findings);
  if (note) options.onNote?.(note);
}

/** Runs one of Inlay's tools. The call has its result when this resolves. */
export async function runCall(call: DrawnCall, host: Host, options: CardOptions): Promise<void> {
  const { reportWaitMs = REPORT_WAIT_MS, signal, readData } = options;
  const read: ReadData = (reference) => unlessAborted(readData?.(reference), signal);
  const given = [call.id, call.name, call.arguments] as const;
  const outcome = readData ? await host.callWithData(...given, read) : host.call(...given);
  if (!settle(call, outcome, host, options) || reportWaitMs === 0) return;
  let deliver = (_: WidgetReport): void => undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  call.card?.addEventListener("inlay-report", ({ detail }) => deliver(detail));
  const first = new Promise<WidgetReport | undefined>((resolve) => {
    deliver = resolve;
    timer = setTimeout(() => resolve(undefined), reportWaitMs);
  });
  const report = await unlessAborted(first, signal);
  clearTimeout(timer);
  deliver = (later): void => noteFaults(later, outcome.resultSeq, host, options);
  if (!report || !call.result) return;
  call.result.text = host.receipt(outcome.resultSeq, report.findings, report.seen) ?? outcome.text;
  if (report.findings.some(({ severity }) => severity === "fault")) call.result.hasFaults = true;
}

/** Repeats a stored call. The model has had its receipt, so its first report is no news. */
export function restoreCall(
  call: DrawnCall,
  stored: { result: string; sources: Source[] },
  host: Host,
  options: CardOptions,
): void {
  const outcome = host.restore(call.id, call.name, call.arguments, stored.result, stored.sources);
  const isAccepted = settle(call, outcome, host, options);
  call.result = { text: stored.result, isError: outcome.isError };
  if (!isAccepted || options.reportWaitMs === 0) return;
  let count = 0;
  call.card?.addEventListener("inlay-report", ({ detail }) => {
    if (count++ === 0) host.receipt(outcome.resultSeq, detail.findings);
    else noteFaults(detail, outcome.resultSeq, host, options);
  });
}
