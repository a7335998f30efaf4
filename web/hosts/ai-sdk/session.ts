// What cards send back through `useChat`: reports, the request that follows them, and follow-ups.
// All of it waits until the chat is idle, since a response that is streaming overwrites its message.

import { STEPS_PER_TURN } from "#generated/limits.ts";
import type {
  FieldValue,
  InlayWidget,
  WidgetRemote,
  WidgetReport,
  WidgetStorage,
} from "../../element/types.ts";
import { Conversation, type Outcome } from "../conversation.ts";
import { isDelayed, limitWait } from "../report-wait.ts";
import { bubbleOf } from "../words.ts";
import {
  accepted,
  isWidgetPart,
  type Message,
  type Metadata,
  type Output,
  type StoredValues,
  type TextPart,
  type ToolPart,
} from "./parts.ts";
import { asSent } from "./sent.ts";
import { restore, type Version, versionsIn } from "./versions.ts";

/** As much of what `useChat` returns as we use. */
export interface UseChat {
  id: string;
  status: string;
  messages: readonly Message[];
  // These are methods, so that an app's own message type fits.
  sendMessage(message?: never): unknown;
  setMessages(change: never): void;
  stop(): unknown;
}

export interface SessionOptions {
  /** How long the model waits for a card's report. */
  reportWaitMs?: number;
  /** False keeps the user's entries from the model. */
  values?: boolean;
  /** Where the cards keep the user's work, if not in the browser. */
  storage?: WidgetStorage;
  /** Where `host.wasm` is served, if the bundler does not copy it. */
  wasmUrl?: string | URL;
}

interface Reopened {
  conversation: Conversation;
  outcomes: [Version, Outcome][];
}

/** A card may go on failing in new ways, and each is stored with its message. */
const LATER_REPORTS = 4;

/** A provider may repeat a call id, so a call is known by its place. */
export function placeOf(message: Message, index: number): string {
  return `${message.id}/${index}`;
}

export function isBusy({ status }: UseChat): boolean {
  return status === "submitted" || status === "streaming";
}

/** The parts of the last step of the last message, by their places, if the model wrote it. */
function lastStep(messages: readonly Message[]): { parts: [string, ToolPart][]; count: number } {
  const message = messages.at(-1);
  if (message?.role !== "assistant") return { parts: [], count: 0 };
  const starts = message.parts.flatMap(({ type }, index) => (type === "step-start" ? [index] : []));
  const parts = message.parts.map((part, index): [string, ToolPart] => [
    placeOf(message, index),
    part as ToolPart,
  ]);
  return { parts: parts.slice(starts.at(-1) ?? 0), count: starts.length };
}

/** The places of the calls at which the server stopped, for the page to go on from. */
export function awaited(messages: readonly Message[]): string[] {
  const { parts } = lastStep(messages);
  return parts.flatMap(([place, part]) =>
    isWidgetPart(part) && accepted(part)?.awaitsReport ? [place] : [],
  );
}

function hasPartIn(messages: readonly Message[], ...states: string[]): boolean {
  return lastStep(messages).parts.some(([, { state }]) => states.includes(state));
}

/** A route that has dropped a widget's messages may give its number to a later one. */
function hasLostNumber(messages: readonly Message[], place: string, resultSeq: number | undefined): boolean {
  const holders = messages.flatMap((message) =>
    message.parts.flatMap((part, index) =>
      isWidgetPart(part) && accepted(part)?.resultSeq === resultSeq ? [placeOf(message, index)] : [],
    ),
  );
  return holders.slice(0, -1).includes(place);
}

export class Session {
  #chat: UseChat;
  #options: SessionOptions = {};
  /** The calls that the chat was given, and did not receive while we watched. */
  readonly #stored = new Set<string>();
  readonly #reports = new Map<string, WidgetReport>();
  /** `null` takes a card's values back. */
  readonly #values = new Map<string, FieldValue[] | null>();
  /** The cards that have given values, even if a virtual list has since dropped them. */
  readonly #sharers = new Map<string, InlayWidget>();
  readonly #mounted = new Map<string, InlayWidget>();
  readonly #outbox: object[] = [];
  /** A response has come that we have not answered. */
  #hasNews = false;
  /** We have sent something, and the status does not show it yet. */
  #isSending = false;
  #isStopped = false;
  #reopening: Promise<Reopened> | undefined;
  /** Where the chat ended when its words were last stored. */
  #storedThrough = "";
  #cancelWait: (() => void) | undefined;
  #tick: ReturnType<typeof setTimeout> | undefined;

  constructor(chat: UseChat) {
    this.#chat = chat;
  }

  follow(chat: UseChat, options: SessionOptions): void {
    [this.#chat, this.#options] = [chat, options];
    this.#hasNews ||= isBusy(chat);
    if (!this.#hasNews && !this.#isSending)
      for (const message of chat.messages)
        for (const index of message.parts.keys()) this.#stored.add(placeOf(message, index));
    if (isBusy(chat)) this.pause();
    else this.#schedule();
  }

  pause(): void {
    this.#cancelWait?.();
    clearTimeout(this.#tick);
    this.#cancelWait = undefined;
  }

  /** Also ends a turn that is between two requests. Follow-ups that were waiting get no reply. */
  readonly stop = (): void => {
    this.#isStopped = true;
    this.#chat.stop();
    this.#schedule();
  };

  /** Whether the model has yet to hear how this call's card first came out. */
  isNews(place: string): boolean {
    return !this.#stored.has(place);
  }

  /** Gives a function to call when the card goes. */
  mount(place: string, card: InlayWidget): () => void {
    this.#mounted.set(place, card);
    return () => this.#mounted.delete(place);
  }

  report(place: string, report: WidgetReport): void {
    this.#reports.set(place, report);
    this.#schedule();
  }

  share(place: string, card: InlayWidget, values: FieldValue[] | undefined): void {
    this.#values.set(place, values ?? null);
    if (values) this.#sharers.set(place, card);
    else this.#sharers.delete(place);
    this.#schedule();
  }

  /** We are not told when the app sends. So this runs before our own messages, and when the user comes back to the tab. */
  readonly readValues = async (): Promise<void> => {
    const read = async ([place, card]: [string, InlayWidget]): Promise<void> => {
      const values = await card.sharedValues().catch(() => undefined);
      if (this.#sharers.get(place) === card) this.share(place, card, values);
    };
    await Promise.all([...this.#sharers].map(read));
  };

  remoteAt(place: string): WidgetRemote {
    return {
      sendPrompt: (followUp) => this.#queue(place, { followUp }),
      requestFix: (fix) => this.#queue(place, { fix }),
      ask: (ask) => this.#queue(place, { ask }),
    };
  }

  /** It has the call's earlier versions, and the `dataFrom` that an earlier release did not store. */
  async outcomeOf({ resultSeq, tag }: Output): Promise<Outcome | undefined> {
    const { outcomes } = await this.#reopen();
    return outcomes.find(([{ output }]) => output.resultSeq === resultSeq && output.tag === tag)?.[1];
  }

  async #open(): Promise<Conversation> {
    // A card's effect runs before that of `useWidgets`, which gives this session its options.
    await Promise.resolve();
    const latest = [...versionsIn(this.#chat.messages).values()].findLast(({ part }) => isWidgetPart(part));
    const { edits, ...config } = latest?.output.config ?? {};
    return Conversation.open({
      ...config,
      edits: edits ?? true,
      id: this.#chat.id,
      wasmUrl: this.#options.wasmUrl,
    });
  }

  #reopen(): Promise<Reopened> {
    const reopen = async (): Promise<Reopened> => {
      const conversation = await this.#open();
      const versions = [...versionsIn(this.#chat.messages).values()];
      return { conversation, outcomes: versions.map((version) => [version, restore(conversation, version)]) };
    };
    // The cards of a stored chat all ask at once.
    this.#reopening ??= reopen().finally(() => {
      this.#reopening = undefined;
    });
    return this.#reopening;
  }

  /** The server checks again. This check is what lets the card say at once that it was refused. */
  async #queue(place: string, inlay: NonNullable<Metadata["inlay"]>): Promise<{ queued: true }> {
    const { followUp, fix, ask } = inlay;
    if (hasLostNumber(this.#chat.messages, place, (followUp ?? fix ?? ask)?.resultSeq))
      throw new Error("This widget is too far back in the chat: the model no longer has it.");
    if (!followUp) await this.readValues();
    const { conversation } = await this.#reopen();
    const admitted = (followUp && conversation.followUp(followUp)) ?? (fix && conversation.fix(fix));
    const forModel = admitted ? { text: admitted.text } : ask && conversation.ask(ask);
    const text = admitted
      ? bubbleOf(admitted.shown, globalThis.document?.documentElement)
      : (forModel?.text ?? "");
    const part: TextPart = { type: "text", text, providerMetadata: { inlay: forModel } };
    this.#outbox.push({ role: "user", parts: [part], metadata: { inlay } });
    this.#schedule();
    return { queued: true };
  }

  /** Later than an app's own `sendAutomaticallyWhen`, so that only one of us sends. */
  #schedule(): void {
    clearTimeout(this.#tick);
    this.#tick = setTimeout(() => this.#advance(false));
  }

  #advance(isOverdue: boolean): void {
    const chat = this.#chat;
    if (isBusy(chat) || this.#isSending) return;
    this.#storeValues();
    // A part that never ended shows that `chat.stop` was called.
    const isStopped =
      this.#isStopped || (this.#hasNews && hasPartIn(chat.messages, "streaming", "input-streaming"));
    const isOpen = this.#hasNews && !isStopped && chat.status === "ready";
    if (isOpen && hasPartIn(chat.messages, "input-available", "approval-requested")) return;
    const places = isOpen ? awaited(chat.messages) : [];
    if (!isOverdue && places.some((place) => !this.#reports.has(place))) {
      const isWorthMore = (): boolean =>
        places.some((place) => !this.#reports.has(place) && isDelayed(this.#mounted.get(place)));
      this.#cancelWait ??= limitWait(this.#options.reportWaitMs, isWorthMore, () => this.#advance(true));
      return;
    }
    this.pause();
    this.#hasNews = this.#isStopped = false;
    this.#store(places);
    if (isStopped) this.#keepUnanswered();
    else if (places.length > 0 && lastStep(chat.messages).count < STEPS_PER_TURN) void this.#send();
    else if (this.#outbox.length > 0) void this.#send(this.#outbox.shift());
    // Until this works, the server goes on wording them.
    if (!this.#isSending) this.#storeAsSent().catch(() => undefined);
  }

  async #storeAsSent(): Promise<void> {
    const { messages } = this.#chat;
    const last = messages.at(-1);
    const end = last ? placeOf(last, last.parts.length) : "";
    if (end === this.#storedThrough || !messages.some(({ parts }) => parts.some(isWidgetPart))) return;
    this.#storedThrough = end;
    const conversation = await this.#open();
    if (isBusy(this.#chat) || this.#isSending || this.#hasNews) this.#storedThrough = "";
    else {
      const sharesValues = this.#options.values !== false;
      this.#chat.setMessages(((messages: Message[]) =>
        asSent(conversation, messages, sharesValues)) as never);
    }
    conversation.free();
  }

  #keepUnanswered(): void {
    const kept = this.#outbox
      .splice(0)
      .map((message, index) => ({ ...message, id: `${Date.now()}-${index}` }));
    if (kept.length > 0) this.#chat.setMessages(((messages: Message[]) => [...messages, ...kept]) as never);
  }

  #store(awaitedPlaces: string[]): void {
    const reports = new Map(this.#reports);
    this.#reports.clear();
    for (const [place, { findings }] of reports)
      if (!awaitedPlaces.includes(place) && findings.every(({ severity }) => severity !== "fault"))
        reports.delete(place);
    this.#changeOutputs(reports, (report, { later = [] }, after, place) =>
      awaitedPlaces.includes(place)
        ? { report }
        : { later: [...later, { findings: report.findings, after }].slice(0, LATER_REPORTS) },
    );
  }

  /** We cannot add to the app's next message, so they wait in the call's output for the server to. */
  #storeValues(): void {
    const stored = (values: FieldValue[] | null): Omit<StoredValues, "after"> =>
      values?.length === 0 ? { values, isReset: true } : { values: values ?? [] };
    const shared = new Map([...this.#values].map(([place, values]) => [place, stored(values)]));
    this.#values.clear();
    this.#changeOutputs(shared, (now, output, after) => {
      const earlier = (output.values ?? []).filter((each) => each.after !== after);
      const last = earlier.at(-1);
      const isNew =
        JSON.stringify([last?.values ?? [], last?.isReset]) !== JSON.stringify([now.values, now.isReset]);
      return { values: isNew ? [...earlier, { ...now, after }] : earlier };
    });
  }

  #changeOutputs<News>(
    byPlace: Map<string, News>,
    change: (news: News, output: Output, after: string, place: string) => Partial<Output>,
  ): void {
    if (byPlace.size === 0) return;
    const changed = (messages: Message[]): Message[] =>
      messages.map((message) => ({
        ...message,
        parts: message.parts.map((part, index) => {
          const [place, output] = [placeOf(message, index), isWidgetPart(part) ? accepted(part) : undefined];
          const news = byPlace.get(place);
          return news && output
            ? { ...part, output: { ...output, ...change(news, output, messages.at(-1)?.id ?? "", place) } }
            : part;
        }),
      }));
    this.#chat.setMessages(changed as never);
  }

  /** With no message, the model goes on with its last one. */
  async #send(message?: object): Promise<void> {
    this.#isSending = true;
    try {
      await this.#chat.sendMessage(message as never);
    } finally {
      this.#isSending = false;
      this.#schedule();
    }
  }
}
