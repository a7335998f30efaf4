// Drives the Rust turn loop: makes its requests, runs the app's tools, and draws.

import { ChatBinding, isWidgetTool, toolResult } from "#built/bindings.js";
import { FOLLOW_UP_LABEL } from "#generated/limits.ts";
import type {
  Answer,
  ChatEffect,
  ChatEntry,
  ChatEvent,
  Provider,
  Reopened,
} from "../../../generated/wire.ts";
import { toJson } from "../../boundary/json.ts";
import { checkedAsync, string } from "../../boundary/shape.ts";
import { languageOf } from "../../element/language.ts";
import { messageOf, unlessAborted } from "./abort.ts";
import { addCard, type DrawnCall, restoreCall, streamsInto, valueNotes } from "./cards.ts";
import { chunksOf, streamSource } from "./chunks.ts";
import { type DrawOptions, drawEvents } from "./draw.ts";
import { eventsOf } from "./events.ts";
import { createHost, type Host } from "./host.ts";
import { type Chat, type ChatOptions, type ChatStatus, chatOptions } from "./options.ts";
import { Passages } from "./passages.ts";
import type { StreamEvent } from "./read.ts";
import type { ReadData } from "./sources.ts";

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
  readonly #drawing: DrawOptions;
  readonly #host: Host;
  readonly #loop: ChatBinding;
  readonly #effects: ChatEffect[] = [];
  /** One for each turn that has not ended. */
  readonly #endings: (() => void)[] = [];
  #turn = new AbortController();
  #status: ChatStatus = "idle";
  #isPerforming = false;
  #sending = Promise.resolve();
  #waiting = 0;

  constructor(options: Options, host: Host) {
    this.#options = options;
    this.#host = host;
    const { readData, tools, values, onCard } = options;
    const read: ReadData = (reference) =>
      toolResult(toJson(this.messages), reference.toWellFormed()) ?? readData?.(reference);
    this.#drawing = {
      ...options,
      host,
      readData: readData || tools?.length ? read : undefined,
      onFollowUp: (text) => this.send(text, [], !text.startsWith(FOLLOW_UP_LABEL)),
      onQuestion: ({ text, note }) => this.send(text, [note]),
      onNote: (text) => this.#tell({ type: "note", text }),
      onCard(card, call): void {
        card.toggleAttribute("shares-values", values !== false);
        onCard?.(card, call);
      },
    };
    this.#loop = loopFor(options, host);
    const { messages, entries }: Reopened = JSON.parse(this.#loop.open(toJson(options.messages ?? [])));
    this.messages = messages;
    for (const entry of entries) this.#drawAgain(entry);
  }

  /** The cards' values go with the user's own messages, and take a moment to read. */
  send(text: string, notes: string[] = [], isFromUser = true): Promise<void> {
    return new Promise((resolve) => {
      this.#inTurn(async () => {
        const values = isFromUser ? await valueNotes(this.#host) : [];
        this.#endings.push(resolve);
        this.#tell({ type: "send", text, notes: [...values, ...notes] });
      });
    });
  }

  stop(): void {
    this.#tell({ type: "stop" });
    // A message whose values are still being read was sent before this.
    if (this.#waiting > 0) this.#inTurn(async () => this.#tell({ type: "stop" }));
  }

  #inTurn(task: () => Promise<void>): void {
    this.#waiting++;
    this.#sending = this.#sending.then(task).finally(() => this.#waiting--);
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
      if (effect.type === "begin-turn") this.#beginTurn(effect.text);
      else if (effect.type === "request") void this.#request();
      else if (effect.type === "run") void this.#run(effect.name, effect.arguments);
      else if (effect.type === "abort") this.#turn.abort();
      else if (effect.type === "end-turn") this.#endTurn(effect.trouble);
      else {
        this.messages.push(...effect.messages);
        this.#options.onChange?.(this.messages);
      }
    }
    this.#isPerforming = false;
  }

  #beginTurn(text: string): void {
    this.#turn = new AbortController();
    this.#host.beginTurn();
    this.#say(text, "user");
  }

  #endTurn(trouble: { en: string; zh: string } | null): void {
    const { into } = this.#options;
    // A shadow root can be drawn into too, and has no `lang` of its own.
    const near = "closest" in into ? into : globalThis.document?.documentElement;
    if (trouble) this.#say(trouble[near ? languageOf(near) : "en"], "error");
    this.#endings.shift()?.();
    if (this.#endings.length === 0) this.#setStatus("idle");
  }

  async #request(): Promise<void> {
    const { signal } = this.#turn;
    const reader = this.#loop.reader();
    let reply: { calls: DrawnCall[]; error?: string } = { calls: [] };
    this.#setStatus("waiting");
    try {
      const body = JSON.parse(this.#loop.body(toJson(this.messages)));
      const opening = Promise.resolve(this.#options.request(body, { signal })).then((source) => {
        streamSource(source, "What request gives");
        const chunks = chunksOf(source);
        if (signal.aborted) chunks.close();
        return chunks;
      });
      const chunks = await unlessAborted(opening, signal);
      const onEvent = ({ type }: StreamEvent): void => this.#setStatus(STATUS_OF[type] ?? this.#status);
      if (chunks)
        reply = await drawEvents(eventsOf(chunks, reader, signal), { ...this.#drawing, signal }, onEvent);
    } catch (error) {
      reply.error = messageOf(error);
    }
    const effects = this.#loop.replied(reader, toJson(reply.calls.map(({ result }) => result)), reply.error);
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
    if (entry.type === "user") this.#beginTurn(entry.text);
    else if (entry.type === "note") this.#host.restoreNote(entry.text);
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

  #say(text: string, kind: "user" | "error"): void {
    const { into, onMessage } = this.#options;
    const paragraph = onMessage ? undefined : into.ownerDocument?.createElement("p");
    if (onMessage) onMessage(text, kind);
    else into.append(paragraph ? Object.assign(paragraph, { textContent: text, className: kind }) : text);
  }

  #setStatus(status: ChatStatus): void {
    if (status === this.#status) return;
    this.#status = status;
    this.#options.onStatus?.(status);
  }
}

async function start(options: Options): Promise<Chat> {
  const { id, wasmUrl, fences, readData } = options;
  const host = options.host ?? (await createHost({ id, wasmUrl, edits: !fences, data: Boolean(readData) }));
  const driver = new Driver(withGuardedCallbacks(options), host);
  return {
    messages: driver.messages,
    send: checkedAsync("chat.send", { text: string }, (text: string) => driver.send(text)),
    stop: () => driver.stop(),
  };
}

export const createChat: <P extends Provider = "openai">(options: ChatOptions<P>) => Promise<Chat> =
  checkedAsync("createChat", { options: chatOptions }, start);
