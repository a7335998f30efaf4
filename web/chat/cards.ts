// One call's card: adding it, giving it the host's verdict, and passing on what it says.

import { REPORT_WAIT_MS } from "#generated/limits.ts";
import type { Answer, Ending } from "../../generated/wire.ts";
import type { InlayWidget, WidgetReport } from "../element/types.ts";
import { unlessAborted } from "./abort.ts";
import type { Host, Outcome } from "./host.ts";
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
  /** Gets each admitted follow-up or fix request, to send as the next user message. */
  onFollowUp?(text: string): unknown;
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

function connect(card: InlayWidget, host: Host, onFollowUp: (text: string) => unknown): void {
  const queue = ({ text }: { text: string }): { queued: true } => {
    onFollowUp(text);
    return { queued: true };
  };
  card.remote = {
    sendPrompt: async (request) => queue(host.followUp(request)),
    requestFix: async (request) => queue(host.fix(request)),
  };
}

export function addCard(call: DrawnCall, { into, host, onFollowUp, onCard }: CardOptions): InlayWidget {
  const card = document.createElement("inlay-widget");
  card.setAttribute("tool", call.name);
  // We see the stream end. Some servers are silent for minutes, and then send the source in one lump.
  card.setAttribute("stall-ms", "0");
  if (host && onFollowUp) connect(card, host, onFollowUp);
  onCard?.(card, call);
  return into.appendChild(card);
}

/** Returns whether the card was accepted. */
function settle(call: DrawnCall, outcome: Outcome, host: Host, { id }: CardOptions): boolean {
  const { card } = call;
  const { text, isError, resultSeq, replaces } = outcome;
  call.result = { text, isError };
  if (!card || call.ending === "cut") return false;
  if (isError) {
    card.reject(text);
    return false;
  }
  if (id && !card.hasAttribute("widget-id")) card.setAttribute("widget-id", widgetId(id, resultSeq, call.id));
  card.accept({ resultSeq });
  const cards = cardsOf.get(host) ?? new Map<number, WeakRef<InlayWidget>>();
  cardsOf.set(host, cards.set(resultSeq, new WeakRef(card)));
  if (replaces !== null) cards.get(replaces)?.deref()?.setAttribute("replaced", "");
  return true;
}

function noteFaults({ findings }: WidgetReport, resultSeq: number, host: Host, options: CardOptions): void {
  const note = host.laterReport(resultSeq, findings);
  if (note) options.onNote?.(note);
}

/** Runs one of Inlay's tools. The call has its result when this resolves. */
export async function runCall(call: DrawnCall, host: Host, options: CardOptions): Promise<void> {
  const { reportWaitMs = REPORT_WAIT_MS, signal } = options;
  const outcome = host.call(call.id, call.name, call.arguments);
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
  if (!report) return;
  const text = host.receipt(outcome.resultSeq, report.findings, report.seen) ?? outcome.text;
  call.result = { text, isError: false };
  if (report.findings.some(({ severity }) => severity === "fault")) call.result.hasFaults = true;
}

/** Repeats a stored call. The model has had its receipt, so its first report is no news. */
export function restoreCall(call: DrawnCall, stored: string, host: Host, options: CardOptions): void {
  const outcome = host.restore(call.id, call.name, call.arguments, stored);
  const isAccepted = settle(call, outcome, host, options);
  call.result = { text: stored, isError: outcome.isError };
  if (!isAccepted || options.reportWaitMs === 0) return;
  let count = 0;
  call.card?.addEventListener("inlay-report", ({ detail }) => {
    if (count++ === 0) host.receipt(outcome.resultSeq, detail.findings);
    else noteFaults(detail, outcome.resultSeq, host, options);
  });
}
