// What cards send back through `useChat`: reports, the request that follows them, and follow-ups.
// All of it waits until the chat is idle, since a response that is streaming overwrites its message.

import { REPORT_WAIT_MS, STEPS_PER_TURN } from "#generated/limits.ts";
import { createHost } from "../chat/host.ts";
import type { WidgetRemote, WidgetReport } from "../element/types.ts";
import {
  accepted,
  isInlayPart,
  isWidgetPart,
  type Message,
  type Metadata,
  type Output,
  restore,
  type ToolPart,
  toolOf,
} from "./parts.ts";

/** As much of what `useChat` returns as we use. */
export interface UseChat {
  id: string;
  status: string;
  messages: readonly Message[];
  // These are methods, so that an app's own message type fits.
  sendMessage(message?: never): unknown;
  setMessages(change: never): void;
}

export interface SessionOptions {
  /** How long the model waits for a card's report. */
  reportWaitMs?: number;
  /** Where `host.wasm` is served, if the bundler does not copy it. */
  wasmUrl?: string | URL;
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

/** The places of the calls at which the server stopped, if nothing but their reports is awaited. */
function awaited(message?: Message): string[] {
  if (message?.role !== "assistant") return [];
  const starts = message.parts.flatMap(({ type }, index) => (type === "step-start" ? [index] : []));
  const step = [...message.parts.entries()].slice(starts.at(-1) ?? 0);
  const calls = step.filter(([, part]) => toolOf(part) || part.type === "dynamic-tool") as [
    number,
    ToolPart,
  ][];
  if (starts.length >= STEPS_PER_TURN || calls.some(([, { state }]) => !state.startsWith("output-")))
    return [];
  return calls.flatMap(([index, part]) =>
    isWidgetPart(part) && accepted(part)?.awaitsReport ? [placeOf(message, index)] : [],
  );
}

export class Session {
  #chat: UseChat;
  #options: SessionOptions = {};
  /** The calls that the chat was given, and did not receive while we watched. */
  readonly #stored = new Set<string>();
  readonly #reports = new Map<string, WidgetReport>();
  readonly #outbox: object[] = [];
  /** A response has come that we have not answered. */
  #hasNews = false;
  /** We have sent something, and the status does not show it yet. */
  #isSending = false;
  #deadline: ReturnType<typeof setTimeout> | undefined;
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
    clearTimeout(this.#deadline);
    clearTimeout(this.#tick);
    this.#deadline = undefined;
  }

  /** Whether the model has yet to hear how this call's card first came out. */
  isNews(place: string): boolean {
    return !this.#stored.has(place);
  }

  report(place: string, report: WidgetReport): void {
    this.#reports.set(place, report);
    this.#schedule();
  }

  readonly remote: WidgetRemote = {
    sendPrompt: (followUp) => this.#queue({ followUp }),
    requestFix: (fix) => this.#queue({ fix }),
  };

  /** The server checks again. This check is what lets the card say at once that it was refused. */
  async #queue(inlay: NonNullable<Metadata["inlay"]>): Promise<{ queued: true }> {
    const host = await createHost({ id: this.#chat.id, wasmUrl: this.#options.wasmUrl });
    for (const part of this.#chat.messages.flatMap(({ parts }) => parts).filter(isInlayPart))
      restore(host, part);
    const admitted = inlay.followUp ? host.followUp(inlay.followUp) : inlay.fix && host.fix(inlay.fix);
    this.#outbox.push({ text: admitted?.text, metadata: { inlay } });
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
    const places = this.#hasNews && chat.status === "ready" ? awaited(chat.messages.at(-1)) : [];
    if (!isOverdue && places.some((place) => !this.#reports.has(place))) {
      this.#deadline ??= setTimeout(() => this.#advance(true), this.#options.reportWaitMs ?? REPORT_WAIT_MS);
      return;
    }
    this.pause();
    this.#hasNews = false;
    this.#store(places);
    if (places.length > 0) void this.#send();
    else if (this.#outbox.length > 0) void this.#send(this.#outbox.shift());
  }

  #store(awaitedPlaces: string[]): void {
    const reports = new Map(this.#reports);
    const after = this.#chat.messages.at(-1)?.id ?? "";
    this.#reports.clear();
    for (const [place, { findings }] of reports)
      if (!awaitedPlaces.includes(place) && findings.every(({ severity }) => severity !== "fault"))
        reports.delete(place);
    if (reports.size === 0) return;
    const reported = (part: ToolPart, place: string): ToolPart => {
      const [report, output] = [reports.get(place), accepted(part)];
      if (!report || !output) return part;
      const later = [...(output.later ?? []), { findings: report.findings, after }].slice(0, LATER_REPORTS);
      const more: Partial<Output> = awaitedPlaces.includes(place) ? { report } : { later };
      return { ...part, output: { ...output, ...more } };
    };
    const change = (messages: Message[]): Message[] =>
      messages.map((message) => ({
        ...message,
        parts: message.parts.map((part, index) =>
          isWidgetPart(part) ? reported(part, placeOf(message, index)) : part,
        ),
      }));
    this.#chat.setMessages(change as never);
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
