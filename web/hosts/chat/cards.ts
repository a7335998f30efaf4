// One call's card: adding it, giving it the host's verdict, and passing on what it says.

import { EDIT_TOOL } from "#generated/limits.ts";
import type {
  Answer,
  CardValues,
  ChatEntry,
  Drawn,
  Ending,
  FollowUp,
  Question,
} from "../../../generated/wire.ts";
import type { Acceptance, InlayWidget, WidgetStorage } from "../../element/types.ts";
import { unlessAborted } from "../abort.ts";
import { conversationOf, type Outcome } from "../conversation.ts";
import { isDelayed, limitWait } from "../report-wait.ts";
import type { ReadData } from "../sources.ts";
import {
  inheritedIds,
  type NamedCall,
  newTag,
  startingFrom,
  type VersionRecords,
  widgetId,
} from "../widget-id.ts";
import { missing } from "../words.ts";
import type { Host } from "./host.ts";
import type { Added } from "./passages.ts";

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
  /** Where the cards keep it, if not in the browser. */
  storage?: WidgetStorage;
  /** Gives the text or the file that a call's `data` refers to. The model chose the reference. */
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

export interface Cards extends CardOptions, Added {
  /** Gets each follow-up and "Fix this" whole, in place of `onFollowUp`. */
  onAdmitted?(message: FollowUp): unknown;
  /** Whether a message is waiting for this turn to end. */
  isHurried?(): boolean;
  /** Present if each call's outcome is stored, and so can name its record. */
  parentChats?: string[];
}

interface Shown {
  card: WeakRef<InlayWidget>;
  /** Empty if the card has no `widget-id`. */
  ids: string[];
  replaces: number | null;
}

/** Each host's cards by `resultSeq`, for a later reply that replaces one. */
const cardsOf = new WeakMap<Host, Map<number, Shown>>();

/** Beside the call, since an app sees the call and has no use for this. */
const drawnBy = new WeakMap<DrawnCall, Drawn>();

/** A call's result, with what is stored beside it. */
export function answerOf(call: DrawnCall): Answer | undefined {
  return call.result && { ...call.result, drawn: drawnBy.get(call) };
}

/** What the user has set in those of this host's cards that say that they share it. */
export async function sharedValues(host: Host): Promise<CardValues[]> {
  const read = async ([resultSeq, shown]: [number, Shown]): Promise<CardValues[]> => {
    const card = shown.card.deref();
    const values = card?.isConnected && (await card.sharedValues().catch(() => undefined));
    return values ? [{ resultSeq, values }] : [];
  };
  return (await Promise.all([...(cardsOf.get(host) ?? [])].map(read))).flat();
}

export function addCard(
  call: DrawnCall,
  { into, host, storage, onFollowUp, onAdmitted, onQuestion, onCard, onAdded }: Cards,
): InlayWidget {
  const card = document.createElement("inlay-widget");
  card.setAttribute("tool", call.name === EDIT_TOOL ? "show_widget" : call.name);
  // We see the stream end. Some servers are silent for minutes, and then send the source in one lump.
  card.setAttribute("stall-ms", "0");
  if (storage) card.storage = storage;
  const queued = (_: unknown): { queued: true } => ({ queued: true });
  const send = onAdmitted ?? (onFollowUp && (({ text }: FollowUp): unknown => onFollowUp(text)));
  if (host && send) {
    card.remote = {
      sendPrompt: async (request) => queued(send(host.followUp(request))),
      requestFix: async (request) => queued(send(host.fix(request))),
      ask: onQuestion && (async (request) => queued(onQuestion(host.ask(request)))),
    };
  }
  onCard?.(card, call);
  onAdded?.(card);
  return into.appendChild(card);
}

/** For a reply that is taken back. Each version that its cards replaced is the newest again. */
export function forgetCards(host: Host, removed: Element[]): void {
  const cards = cardsOf.get(host) ?? new Map<number, Shown>();
  const gone = [...cards].filter(([, { card }]) => removed.includes(card.deref() as Element));
  for (const [resultSeq] of gone) cards.delete(resultSeq);
  for (const [, { replaces }] of gone) {
    const isStillReplaced = [...cards.values()].some((other) => other.replaces === replaces);
    if (replaces !== null && !isStillReplaced) cards.get(replaces)?.card.deref()?.removeAttribute("replaced");
  }
}

/** An edit's arguments are not a source. Its card gets the host's result. */
export function streamsInto({ name, card }: DrawnCall): InlayWidget | undefined {
  return name === EDIT_TOOL ? undefined : card;
}

/** Where a card finds the user's work. A version that was restored and never drawn may have some too. */
function originsOf(
  { earlier = [], state }: Outcome,
  inherited: string[],
  cards: Map<number, Shown>,
  chat?: string,
): Pick<Acceptance, "state" | "previous"> {
  const versions = earlier.map(({ resultSeq, callId, state }): VersionRecords => {
    const undrawn = chat && callId !== undefined ? [widgetId(chat, { resultSeq, callId })] : [];
    return { ids: cards.get(resultSeq)?.ids ?? undrawn, state };
  });
  // With no id, the work is in the element alone.
  const element = versions[0]?.ids.length === 0 && cards.get(earlier[0]?.resultSeq ?? -1)?.card.deref();
  return element ? { state, previous: element } : startingFrom({ ids: inherited, state }, versions);
}

/** Returns whether the card was accepted. */
function settle(
  call: DrawnCall,
  outcome: Outcome,
  { tag, chat }: Pick<NamedCall, "tag" | "chat">,
  host: Host,
  { id, parentChats = [] }: Cards,
): boolean {
  const { text, isError, resultSeq, replaces, args, edits, state, sources, dataFrom } = outcome;
  call.result = { text, isError, ...(dataFrom === resultSeq && { sources }) };
  if (outcome.result)
    drawnBy.set(call, { resultSeq, replaces, args, edits, state, dataFrom: args && dataFrom, tag, chat });
  if (isError && !streamsInto(call)) {
    // It has nothing to show, and the model is about to try again.
    call.card?.remove();
    call.card = undefined;
  }
  const { card } = call;
  if (!card || call.ending === "cut") return false;
  if (isError || !(args || streamsInto(call))) {
    card.reject(isError ? text : missing("original", card));
    return false;
  }
  const named = { resultSeq, callId: call.id, tag, chat };
  const isOursToName = id && !card.hasAttribute("widget-id");
  if (isOursToName) card.setAttribute("widget-id", widgetId(id, named));
  const [own, inherited] = [
    card.getAttribute("widget-id"),
    isOursToName ? inheritedIds(id, parentChats, named) : [],
  ];
  const cards = cardsOf.get(host) ?? new Map<number, Shown>();
  cards.set(resultSeq, { card: new WeakRef(card), ids: own ? [own, ...inherited] : [], replaces });
  cardsOf.set(host, cards);
  if (replaces !== null) cards.get(replaces)?.card.deref()?.setAttribute("replaced", "");
  if (args) card.update(args);
  const lacksData = Boolean(dataFrom && !sources);
  if (lacksData) card.reject(missing("data", card));
  else
    card.accept({
      resultSeq,
      edits,
      summary: outcome.summary,
      sources,
      ...originsOf(outcome, inherited, cards, id),
    });
  return !lacksData;
}

/** Passes on the card's reports. It resolves at the one that a receipt is waiting for. */
function passOnReports(
  { card }: DrawnCall,
  resultSeq: number,
  host: Host,
  { onNote }: CardOptions,
): Promise<void> {
  return new Promise((resolve) =>
    card?.addEventListener("inlay-report", ({ detail }) => {
      const delivery = conversationOf(host).takeReport(resultSeq, detail);
      if (delivery === "receipt") resolve();
      else if (delivery !== "ignored") onNote?.(delivery.note.text);
    }),
  );
}

/** Runs one of Inlay's tools. The call has its result when this resolves. */
export async function runCall(call: DrawnCall, host: Host, options: Cards): Promise<void> {
  const { reportWaitMs, signal, readData, isHurried } = options;
  const read: ReadData = (reference) => unlessAborted(readData?.(reference), signal);
  const given = [call.id, call.name, call.arguments] as const;
  const outcome = readData ? await host.callWithData(...given, read) : host.call(...given);
  const naming = options.id && options.parentChats ? { tag: newTag(), chat: options.id } : {};
  if (!settle(call, outcome, naming, host, options) || reportWaitMs === 0) return;
  let cancel = (): void => undefined;
  const timeout = new Promise<void>((resolve) => {
    cancel = limitWait(reportWaitMs, () => isDelayed(call.card) && !isHurried?.(), resolve);
  });
  await unlessAborted(Promise.race([passOnReports(call, outcome.resultSeq, host, options), timeout]), signal);
  cancel();
  const { text, hasReport, hasFaults } = conversationOf(host).endWait(outcome.resultSeq) ?? {};
  if (hasReport) Object.assign(call.result ?? {}, { text }, hasFaults && { hasFaults });
}

export function restoreCall(
  call: DrawnCall,
  stored: ChatEntry & { type: "call" },
  host: Host,
  options: Cards,
): void {
  const { id, name, arguments: args, outcome: typed, result, sources } = stored;
  const outcome = conversationOf(host).restore({ id, name, args }, typed ?? result, sources);
  const isAccepted = settle(call, outcome, typed?.type === "drawn" ? typed : {}, host, options);
  call.result = { text: result, isError: outcome.isError };
  if (isAccepted && options.reportWaitMs !== 0) void passOnReports(call, outcome.resultSeq, host, options);
}
