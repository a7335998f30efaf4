// Drives the Rust turn loop: makes its requests, runs the app's tools, and draws.

import { ChatBinding, isWidgetTool } from "#built/bindings.js";
import type {
  Answer,
  ChatEffect,
  ChatEntry,
  ChatEvent,
  ChatMessage,
  Provider,
  Reopened,
  Shown,
  StreamEvent,
  ToolResult,
} from "../../../generated/wire.ts";
import { messageOf, unlessAborted } from "../abort.ts";
import { toJson } from "../boundary/json.ts";
import { check, checkedAsync, string } from "../boundary/shape.ts";
import { type Conversation, conversationOf } from "../conversation.ts";
import { loadWasm } from "../wasm/load.ts";
import { parentChats } from "../widget-id.ts";
import {
  addCard,
  answerOf,
  type Cards,
  type DrawnCall,
  forgetCards,
  restoreCall,
  sharedValues,
  streamsInto,
} from "./cards.ts";
import { chunksOf } from "./chunks.ts";
import { drawEvents } from "./draw.ts";
import { eventsOf } from "./events.ts";
import { createHost, type Host } from "./host.ts";
import { append, withoutTexts } from "./message-data.ts";
import { chatOptions, streamSource } from "./option-shapes.ts";
import type { Chat, ChatOptions, ChatStatus, DrawOptions } from "./options.ts";
import { Passages } from "./passages.ts";
import { Transcript } from "./transcript.ts";

type Options = ChatOptions<Provider>;

const STOPPED = "The user stopped the turn while the tool ran, so its outcome is not known.";
const STATUS_OF: Partial<Record<StreamEvent["type"], ChatStatus>> = {
  reasoning: "reasoning",
  text: "writing",
  "call-start": "writing",
  finish: "working",
};

/** A fault in one of the app's callbacks must not leave a call without its result. */
function withGuardedCallbacks(options: Options): Options {
  const guarded = { ...options };
  for (const name of ["onText", "renderText", "onCard", "onMessage", "onStatus", "onChange"] as const) {
    const callback = options[name];
    if (!callback) continue;
    guarded[name] = (...args: unknown[]): void => {
      try {
        Reflect.apply(callback, options, args);
      } catch (error) {
        (globalThis.reportError ?? console.error)(error);
      }
    };
  }
  return guarded;
}

function loopFor({ provider = "openai", system, fences, tools }: Options, host: Host): ChatBinding {
  const described = (tools ?? []).map(({ name, description, parameters }) => ({
    name,
    description: description ?? "",
    parameters: parameters ?? { type: "object", properties: {} },
  }));
  const ofHost = { hostPrompt: host.prompt, hostTools: host.tools(provider) };
  try {
    return new ChatBinding(
      toJson({ provider, system, fences: fences === true, tools: described, ...ofHost }),
    );
  } catch (error) {
    throw new TypeError(`createChat: options.${messageOf(error)}`);
  }
}

class Driver {
  readonly messages: object[];
  readonly #options: Options;
  readonly #drawing: DrawOptions & Cards;
  readonly #host: Host;
  readonly #conversation: Conversation;
  readonly #loop: ChatBinding;
  readonly #transcript: Transcript;
  readonly #effects: ChatEffect[] = [];
  /** One for each turn that has not ended. */
  readonly #endings: (() => void)[] = [];
  #turn = new AbortController();
  #status: ChatStatus = "idle";
  #isPerforming = false;
  #lastEnd = Promise.resolve();
  #disposal: Promise<void> | undefined;

  constructor(options: Options, host: Host) {
    this.#options = options;
    this.#host = host;
    this.#conversation = conversationOf(host);
    this.#transcript = new Transcript(options);
    const { readData, tools, values, onCard } = options;
    this.#drawing = {
      ...options,
      host,
      // A tool's result is data even where the app reads none of its own.
      readData: readData ?? (tools?.length ? (): undefined => undefined : undefined),
      onAdded: this.#transcript.add,
      isHurried: () => this.#endings.length > 1,
      onAdmitted: ({ text, shown }) => this.send({ text, shown }),
      onQuestion: ({ text, note }) => this.send({ text, notes: [{ text: note, stored: { type: "part" } }] }),
      onNote: (text) => this.#tell({ type: "note", note: { text, stored: { type: "report" } } }),
      onCard(card, call): void {
        card.toggleAttribute("shares-values", values !== false);
        onCard?.(card, call);
      },
    };
    this.#loop = loopFor(options, host);
    const { messages, entries }: Reopened = JSON.parse(this.#loop.open(toJson(options.messages ?? [])));
    this.messages = messages;
    const drawn = entries.flatMap((entry) =>
      entry.type === "call" && entry.outcome?.type === "drawn" ? entry.outcome : [],
    );
    this.#drawing.parentChats = parentChats(options.id, drawn);
    for (const entry of entries) this.#drawAgain(entry);
  }

  send({ text, shown, notes = [] }: Partial<ChatMessage> & { text: string }): Promise<void> {
    const readsValues = this.#conversation.carriesValues(shown?.widget == null ? "user" : "widget");
    return this.#takeTurn({ type: "send", text, shown, notes, readsValues });
  }

  regenerate(): Promise<void> {
    return this.#takeTurn({ type: "regenerate" });
  }

  stop(): void {
    if (!this.#disposal) this.#tell({ type: "stop" });
  }

  /** The turn that it stops still ends, so that the app can store what had arrived. */
  dispose(): Promise<void> {
    this.stop();
    this.#disposal ??= this.#lastEnd.then(() => {
      this.#transcript.clear();
      this.#loop.free();
      if (!this.#options.host) this.#conversation.free();
    });
    return this.#disposal;
  }

  #takeTurn(event: ChatEvent): Promise<void> {
    if (this.#disposal) throw new Error("This chat has been disposed of.");
    const end = new Promise<void>((resolve) => this.#endings.push(resolve));
    this.#lastEnd = end;
    this.#tell(event);
    return end;
  }

  #tell(event: ChatEvent): void {
    this.#perform(this.#loop.handle(toJson(event)));
  }

  /** In order, even if a callback sends a message or stops the turn. */
  #perform(effects: string): void {
    this.#effects.push(...JSON.parse(effects));
    if (this.#isPerforming) return;
    this.#isPerforming = true;
    for (let effect = this.#effects.shift(); effect; effect = this.#effects.shift()) {
      if (effect.type === "begin-turn") this.#beginTurn(effect);
      else if (effect.type === "read-values") void this.#readValues();
      else if (effect.type === "withdraw") this.#withdraw(effect.count);
      else if (effect.type === "request") void this.#request();
      else if (effect.type === "run") void this.#run(effect.name, effect.arguments);
      else if (effect.type === "tool-result") this.#noteResult(effect);
      else if (effect.type === "abort") this.#turn.abort();
      else if (effect.type === "end-turn") this.#endTurn(effect.error);
      else {
        append(this.messages, effect.messages);
        this.#options.onChange?.(this.messages);
      }
    }
    this.#isPerforming = false;
  }

  #beginTurn(shown: Shown): void {
    this.#turn = new AbortController();
    this.#host.beginTurn();
    this.#transcript.showMessage(shown);
  }

  async #readValues(): Promise<void> {
    this.#setStatus("waiting");
    const cards = await unlessAborted(sharedValues(this.#host), this.#turn.signal);
    const notes = [
      ...this.#conversation.widthDue(this.#transcript.cardWidth()),
      ...this.#conversation.valuesDue("user", cards ?? []),
    ];
    this.#tell({ type: "values", notes });
  }

  #withdraw(count: number): void {
    this.#turn = new AbortController();
    this.messages.length = Math.max(0, this.messages.length - count);
    this.#conversation.apply({ type: "withdrawn" });
    forgetCards(this.#host, this.#transcript.removeReply());
    this.#options.onChange?.(this.messages);
  }

  #noteResult({ id, name, text, isError }: ToolResult): void {
    if (isError) this.#conversation.toolFailed(id, name, text);
    else this.#conversation.toolReturned(id, name, () => text);
  }

  #endTurn(error: { en: string; zh: string } | null): void {
    if (error) this.#transcript.showError(error);
    this.#endings.shift()?.();
    if (this.#endings.length === 0) this.#setStatus("idle");
  }

  async #request(): Promise<void> {
    const { signal } = this.#turn;
    const reader = this.#loop.reader();
    let reply: { calls: DrawnCall[]; error?: string } = { calls: [] };
    this.#setStatus("waiting");
    try {
      const body = JSON.parse(this.#loop.body(toJson(withoutTexts(this.messages))));
      const opening = Promise.resolve(this.#options.request(body, { signal })).then((source) => {
        check(streamSource, source, "What request gives");
        const chunks = chunksOf(source);
        if (signal.aborted) chunks.close();
        return chunks;
      });
      const chunks = await unlessAborted(opening, signal);
      const onEvent = ({ type }: StreamEvent, call?: DrawnCall): void => {
        this.#setStatus(STATUS_OF[type] ?? this.#status);
        if (type === "call-end" && call) void this.#conversation.toolStarted(call.id, call.name);
      };
      if (chunks)
        reply = await drawEvents(eventsOf(chunks, reader, signal), { ...this.#drawing, signal }, onEvent);
    } catch (error) {
      reply.error = messageOf(error);
    }
    const effects = this.#loop.replied(reader, toJson(reply.calls.map(answerOf)), reply.error);
    reader.free();
    this.#perform(effects);
  }

  async #run(name: string, args: string): Promise<void> {
    const { signal } = this.#turn;
    const tool = this.#options.tools?.find((each) => each.name === name);
    const run = async (): Promise<Answer> => {
      const value = await tool?.run(JSON.parse(args), { signal });
      return { text: typeof value === "string" ? value : (JSON.stringify(value) ?? "Done."), isError: false };
    };
    const ran = run().catch((error): Answer => ({ text: `Error: ${messageOf(error)}`, isError: true }));
    const answer = (await unlessAborted(ran, signal)) ?? { text: STOPPED, isError: true };
    this.#tell({ type: "answered", answer });
  }

  #drawAgain(entry: ChatEntry): void {
    if (entry.type === "user") this.#beginTurn(entry);
    else if (entry.type === "note") this.#conversation.apply(entry);
    else if (entry.type === "tool-result") this.#noteResult(entry);
    else if (entry.type === "text") {
      const passages = new Passages(this.#drawing);
      passages.add(entry.text);
      passages.close();
    } else {
      const { id, name, isCut } = entry;
      const call: DrawnCall = { id, name, arguments: entry.arguments, ending: isCut ? "cut" : "complete" };
      if (isWidgetTool(name)) call.card = addCard(call, this.#drawing);
      if (!isCut || call.arguments !== "{}") streamsInto(call)?.push(call.arguments);
      if (isCut) call.card?.cut();
      restoreCall(call, entry, this.#host, this.#drawing);
    }
  }

  #setStatus(status: ChatStatus): void {
    if (status === this.#status) return;
    this.#status = status;
    this.#options.onStatus?.(status);
  }
}

async function start(options: Options): Promise<Chat> {
  const { id, wasmUrl, fences, readData } = options;
  await loadWasm(wasmUrl);
  const host = options.host ?? (await createHost({ id, edits: !fences, data: Boolean(readData) }));
  const driver = new Driver(withGuardedCallbacks(options), host);
  return {
    messages: driver.messages,
    send: checkedAsync("chat.send", { text: string }, (text: string) => driver.send({ text })),
    stop: () => driver.stop(),
    regenerate: async () => driver.regenerate(),
    dispose: () => driver.dispose(),
  };
}

export const createChat: <P extends Provider = "openai">(options: ChatOptions<P>) => Promise<Chat> =
  checkedAsync("createChat", { options: chatOptions }, start);
