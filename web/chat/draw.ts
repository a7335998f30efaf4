// Draws a reply's widget calls as cards, and gathers what the next request needs.

import { isInlayTool, isWidgetTool } from "#built/bindings.js";
import { REPORT_WAIT_MS } from "#generated/limits.ts";
import type { Ending, StreamEvent } from "../../generated/wire.ts";
import {
  callable,
  checkedAsync,
  type Fields,
  isObject,
  number,
  objectOf,
  omissible,
  optional,
  shape,
} from "../boundary/shape.ts";
import type { InlayWidget, WidgetReport } from "../element/types.ts";
import type { Finding, Host } from "./host.ts";
import { readStream, type StreamSource, streamSource } from "./read.ts";

export interface DrawOptions {
  /** Cards are appended here, and so is the reply's text unless `onText` takes it. */
  into: Element;
  /** Without one, cards wait for the server's own tool results, as in an AI SDK stream. */
  host?: Host;
  /** Gets each admitted follow-up or fix request, to send as the next user message. */
  onFollowUp?(text: string): unknown;
  /** Gets a note on a later fault, to add to the next request without starting one. */
  onNote?(text: string): unknown;
  onText?(text: string): void;
  /** Gets each card before it is attached, to set attributes on it. */
  onCard?(card: InlayWidget, call: DrawnCall): void;
  /** How long a receipt waits for its card's report. Zero turns reports off. */
  reportWaitMs?: number;
}

export const DRAW_OPTIONS: Fields<DrawOptions> = {
  into: shape("an element", (value) => isObject(value) && typeof value.append === "function"),
  host: optional(
    shape("what createHost resolves to", (value) => isObject(value) && typeof value.call === "function"),
  ),
  onFollowUp: optional(callable),
  onNote: optional(callable),
  onText: omissible(callable),
  onCard: optional(callable),
  reportWaitMs: omissible(number),
};

export interface DrawnCall {
  id: string;
  name: string;
  arguments: string;
  ending?: Ending;
  card?: InlayWidget;
  /** Absent for a tool that is not Inlay's, which the caller runs. */
  result?: { text: string; isError: boolean };
}

export interface Reply {
  text: string;
  calls: DrawnCall[];
  /** The provider's finish reason, or null if the stream was dropped. */
  reason: string | null;
  error?: string;
  /** For Chat Completions: the assistant message, then a tool message for each result. */
  messages: object[];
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

/** Resolves with the first report, or with nothing in time. Any other goes to `later`. */
function firstReport(
  card: InlayWidget,
  waitMs: number,
  later: (findings: Finding[]) => void,
): Promise<WidgetReport | undefined> {
  return new Promise((resolve) => {
    let deliver: (report?: WidgetReport) => void = (report) => {
      clearTimeout(timer);
      deliver = (report): void => later(report?.findings ?? []);
      resolve(report);
    };
    const timer = setTimeout(() => deliver(), waitMs);
    card.addEventListener("inlay-report", ({ detail }) => deliver(detail));
  });
}

async function run(
  call: DrawnCall,
  host: Host,
  { onNote, reportWaitMs = REPORT_WAIT_MS }: DrawOptions,
): Promise<void> {
  const { text, isError, resultSeq, replaces } = host.call(call.id, call.name, call.arguments);
  const { card } = call;
  call.result = { text, isError };
  if (!card || call.ending === "cut") return;
  if (isError) return card.reject(text);

  card.accept({ resultSeq });
  const cards = cardsOf.get(host) ?? new Map<number, WeakRef<InlayWidget>>();
  cardsOf.set(host, cards.set(resultSeq, new WeakRef(card)));
  if (replaces !== null) cards.get(replaces)?.deref()?.setAttribute("replaced", "");
  if (reportWaitMs === 0) return;
  const report = await firstReport(card, reportWaitMs, (later) => {
    const note = host.laterReport(resultSeq, later);
    if (note) onNote?.(note);
  });
  call.result.text = (report && host.receipt(resultSeq, report.findings, report.seen)) ?? text;
}

function addCard(call: DrawnCall, { into, host, onFollowUp, onCard }: DrawOptions): InlayWidget {
  const card = document.createElement("inlay-widget");
  card.setAttribute("tool", call.name);
  if (host && onFollowUp) connect(card, host, onFollowUp);
  onCard?.(card, call);
  return into.appendChild(card);
}

async function draw(source: StreamSource, options: DrawOptions): Promise<Reply> {
  const { into, host, onText = (text: string): void => into.append(text) } = options;
  const reply: Reply = { text: "", calls: [], reason: null, messages: [] };
  const running: Promise<void>[] = [];

  const handle = (event: StreamEvent): void => {
    const call = "index" in event ? reply.calls[event.index] : undefined;
    if (event.type === "text") {
      reply.text += event.text;
      onText(event.text);
    } else if (event.type === "call-start") {
      const started: DrawnCall = { id: event.id, name: event.name, arguments: "" };
      reply.calls[event.index] = started;
      if (isWidgetTool(event.name)) started.card = addCard(started, options);
    } else if (event.type === "call-delta") call?.card?.push(event.delta);
    else if (event.type === "call-end" && call) {
      Object.assign(call, { arguments: event.arguments, ending: event.ending });
      if (event.revised) call.card?.update(JSON.parse(event.arguments));
      if (event.ending === "cut") call.card?.cut();
      if (host && isInlayTool(call.name)) running.push(run(call, host, options));
    } else if (event.type === "call-result" && call && !call.result) {
      call.result = { text: event.text, isError: event.isError };
      if (!event.isError) call.card?.accept();
      else if (call.ending !== "cut") call.card?.reject(event.text);
    } else if (event.type === "error") reply.error = event.message;
    else if (event.type === "finish") reply.reason = event.reason;
  };

  const events = readStream(source);
  let step = await events.next();
  for (; !step.done; step = await events.next()) handle(step.value);
  await Promise.all(running);
  const results = reply.calls.flatMap(({ id, result }) =>
    result ? [{ role: "tool", tool_call_id: id, content: result.text }] : [],
  );
  reply.messages = reply.text || reply.calls.length > 0 ? [step.value, ...results] : [];
  return reply;
}

/** `inlay-widget/element` must have been imported. */
export const drawStream: (source: StreamSource, options: DrawOptions) => Promise<Reply> = checkedAsync(
  "drawStream",
  { source: streamSource, options: objectOf(DRAW_OPTIONS) },
  draw,
);
