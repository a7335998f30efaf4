// One conversation, for the hosts that hold it in JavaScript. Rust decides. The texts of data and of
// tool results stay here, since Rust needs only their shape.

import { ConversationBinding, carriesValues } from "#built/bindings.js";
import type {
  Admission,
  AskRequest,
  CardValues,
  Config,
  ConversationEvent,
  Outcome as Decided,
  Delivery,
  FieldValue,
  FinalReceipt,
  Finding,
  FixRequest,
  FollowUp,
  FollowUpRequest,
  Note,
  Provider,
  Question,
  Report,
  Sender,
  Source,
  StoredOutcome,
  StoredSource,
} from "../../generated/wire.ts";
import { toJson } from "./boundary/json.ts";
import { oversized } from "./oversized.ts";
import { type ReadData, readingOf, readSources } from "./sources.ts";
import { withTexts } from "./stored-sources.ts";
import { loadWasm } from "./wasm/load.ts";

export interface HostOptions extends Partial<Config> {
  /** Names the conversation. Hosts with one id share its follow-up limit, however often they are rebuilt. */
  id?: string;
  /** Where `host.wasm` is served, if the bundler does not copy it. A server needs none. */
  wasmUrl?: string | URL;
}

export interface Outcome extends Decided {
  /** The widget's data, for its card. An edit has that of the widget that it changed. */
  sources?: Source[];
}

export interface Call {
  id: string;
  name: string;
  /** The argument JSON, or the decoded object. */
  args: string | object;
}

/** A follow-up was not admitted. The message is written for the user. */
export class Refusal extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

function admitted<T>(json: string): T {
  const admission: Admission<T> = JSON.parse(json);
  if ("refused" in admission) throw new Refusal(admission.refused.code, admission.refused.message);
  return admission.admitted;
}

function textOf(args: string | object): string {
  return typeof args === "string" ? args : toJson(args);
}

export class Conversation {
  readonly #binding: ConversationBinding;
  /** By the `resultSeq` of the call that read them. */
  readonly #sources = new Map<number | null | undefined, Source[]>();
  /** Those of the restored calls that have their text, which a later one may share. */
  readonly #copies: StoredSource[] = [];
  readonly #toolResults: (() => string)[] = [];
  #queue: Promise<unknown> = Promise.resolve();

  static async open({
    wasmUrl,
    ...options
  }: HostOptions & { isDataPosted?: boolean }): Promise<Conversation> {
    await loadWasm(wasmUrl);
    return new Conversation(options);
  }

  private constructor({ id, edits, data, ...config }: HostOptions) {
    this.#binding = new ConversationBinding(
      toJson({ ...config, edits: edits === true, data: data === true }),
      id,
    );
  }

  get prompt(): string {
    return this.#binding.prompt();
  }

  get offersEdits(): boolean {
    return this.#binding.offersEdits();
  }

  tools<T>(provider: Provider): T[] {
    return JSON.parse(this.#binding.tools(toJson(provider)));
  }

  apply(event: Exclude<ConversationEvent, { type: "call" }>): void {
    this.#binding.apply(toJson(event));
  }

  /** For one of the app's own tools. `text` is called only if a widget's `data` names the result. */
  toolReturned(id: string, name: string, text: () => string): void {
    const place = this.#toolResults.push(text) - 1;
    this.apply({ type: "other-tool", id, name, state: { type: "returned", place } });
  }

  toolFailed(id: string, name: string, reason: string): void {
    this.apply({ type: "other-tool", id, name, state: { type: "failed", reason } });
  }

  /** It takes its turn after the widget calls that are still reading their data. */
  toolStarted(id: string, name: string): Promise<void> {
    return this.#inOrder(async () =>
      this.apply({ type: "other-tool", id, name, state: { type: "running" } }),
    );
  }

  call({ id, name, args }: Call): Outcome {
    return (
      this.#refusedBySize({ id, name, args }) ?? this.#withSources(this.#binding.call(id, name, textOf(args)))
    );
  }

  /** Calls run in the order that they were given. */
  callWithData({ id, name, args }: Call, read: ReadData): Promise<Outcome> {
    return this.#inOrder(async () => {
      const refused = this.#refusedBySize({ id, name, args });
      if (refused) return refused;
      const json = textOf(args);
      const references = JSON.parse(this.#binding.references(name, json));
      const toolResult = (place: number): string | undefined => this.#toolResults[place]?.();
      const { sources, readings } = await readSources(
        references,
        read,
        toolResult,
        this.#binding.dataBytes(),
      );
      return this.#withSources(this.#binding.call(id, name, json, toJson(readings)), sources);
    });
  }

  /** Takes in a stored call, with its typed outcome or else its result's text. */
  restore({ id, name, args }: Call, outcome: StoredOutcome | string, stored: StoredSource[] = []): Outcome {
    this.#copies.push(...stored.filter(({ id, text }) => id && text !== undefined));
    const [json, readings, sources] = [textOf(args), stored.map(readingOf), withTexts(stored, this.#copies)];
    const [hasData, isDataGone] = [stored.length > 0, !sources];
    const decided =
      typeof outcome === "string"
        ? this.#binding.call(id, name, json, hasData ? toJson(readings) : undefined, outcome)
        : this.#binding.apply(
            toJson({ type: "call", id, name, arguments: json, outcome, hasData, isDataGone, readings }),
          );
    return this.#withSources(decided, sources);
  }

  restoreNote(text: string): void {
    this.#binding.restoreNote(text);
  }

  takeReport(resultSeq: number, report: Report): Delivery {
    return JSON.parse(this.#binding.takeReport(resultSeq, toJson(report)));
  }

  endWait(resultSeq: number): FinalReceipt | null {
    return JSON.parse(this.#binding.endWait(resultSeq));
  }

  receipt(resultSeq: number, report: Report): string | undefined {
    return this.#binding.receipt(resultSeq, toJson(report));
  }

  laterReport(resultSeq: number, findings: Finding[]): string | undefined {
    return this.#binding.laterReport(resultSeq, toJson(findings));
  }

  /** Whether the cards need be read before such a message. */
  carriesValues(sender: Sender): boolean {
    return carriesValues(toJson(sender));
  }

  valuesDue(sender: Sender, cards: CardValues[]): Note[] {
    return JSON.parse(this.#binding.valuesDue(toJson(sender), toJson(cards)));
  }

  widthDue(width: number): Note[] {
    return JSON.parse(this.#binding.widthDue(width));
  }

  values(resultSeq: number, values: FieldValue[]): string | undefined {
    return this.#binding.values(resultSeq, toJson(values));
  }

  /** These three throw a `Refusal`. */
  followUp(request: FollowUpRequest): FollowUp {
    return admitted(this.#binding.followUp(toJson(request), performance.now()));
  }

  fix(request: FixRequest): FollowUp {
    return admitted(this.#binding.fix(toJson(request), performance.now()));
  }

  ask(request: AskRequest): Question {
    return admitted(this.#binding.ask(toJson(request)));
  }

  /** Frees its WASM memory now, in place of at a garbage collection. */
  free(): void {
    this.#binding.free();
  }

  #refusedBySize({ id, name, args }: Call): Outcome | undefined {
    const reason = oversized(name, args);
    return reason === undefined
      ? undefined
      : this.restore({ id, name, args: "" }, { type: "refused", reason });
  }

  #inOrder<T>(task: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => undefined);
    return done;
  }

  #withSources(json: string, read?: Source[]): Outcome {
    const outcome: Outcome = JSON.parse(json);
    if (read && outcome.dataFrom === outcome.resultSeq) this.#sources.set(outcome.resultSeq, read);
    const sources = this.#sources.get(outcome.dataFrom);
    return sources ? { ...outcome, sources } : outcome;
  }
}

/** Where a public `Host` keeps its conversation. A copy of the host, or another copy of this code, finds it too. */
export const CONVERSATION: unique symbol = Symbol.for("inlay.conversation");

export function conversationOf(host: object): Conversation {
  return (host as { [CONVERSATION]: Conversation })[CONVERSATION];
}
