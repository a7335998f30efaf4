// `inlay-widget/host`: the tools, prompt, receipts and follow-up authority for one conversation.

import { HostBinding, references } from "#built/bindings.js";
import type {
  Admission,
  AskRequest,
  Config,
  DataReading,
  Outcome as Decided,
  FieldValue,
  Finding,
  FixRequest,
  FollowUp,
  FollowUpRequest,
  Provider,
  Question,
  Seen,
  Source,
} from "../../../generated/wire.ts";
import { toJson } from "../../boundary/json.ts";
import {
  askRequest,
  findings,
  fixRequest,
  followUpRequest,
  seen,
  sources,
  values,
} from "../../boundary/requests.ts";
import {
  boolean,
  callable,
  checked,
  checkedAsync,
  count,
  type Fields,
  number,
  objectOf,
  omissible,
  optional,
  string,
  textOrObject,
} from "../../boundary/shape.ts";
import { type ReadData, readingOf, readSources } from "./sources.ts";
import { loadWasm, wasmUrl } from "./wasm.ts";

export type {
  AskRequest,
  Config,
  FieldValue,
  Finding,
  FixRequest,
  FollowUp,
  FollowUpRequest,
  Provider,
  Question,
  ReadData,
  Seen,
  Source,
};

export interface Outcome extends Decided {
  /** The widget's data, for its card. An edit has that of the widget that it changed. */
  sources?: Source[];
}

/** A follow-up was not admitted. The message is written for the user. */
export class Refusal extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export interface HostOptions extends Partial<Config> {
  /** Offers `edit_widget`. */
  edits?: boolean;
  /** Offers `show_widget`'s `data`, which `callWithData` reads. */
  data?: boolean;
  /** Names the conversation. Hosts with one id share its follow-up limit, however often they are rebuilt. */
  id?: string;
  /** Where `host.wasm` is served, if not beside this module. Node needs none. */
  wasmUrl?: string | URL;
}

export interface Host {
  /** The section to add to the system prompt. */
  readonly prompt: string;
  /** The request's `tools`, in the form that the provider takes. */
  tools<T = object>(provider: Provider): T[];
  /** Call it for each new user message. Repairs are limited by the turn. */
  beginTurn(): void;
  /** Runs one of Inlay's tools. `args` is the call's argument JSON, or the decoded object. */
  call(id: string, name: string, args: string | object): Outcome;
  /** The same, reading what the call's `data` refers to. Calls run in the order that they were given. */
  callWithData(id: string, name: string, args: string | object, read: ReadData): Promise<Outcome>;
  /** Repeats a stored call. Its stored `result` gives a widget the id that it had. */
  restore(id: string, name: string, args: string | object, result: string, sources?: Source[]): Outcome;
  /** Takes a stored message, so that values that it gave the model are not given again. */
  restoreNote(text: string): void;
  /** A note to send before the user's next message, if any of a card's values is new to the model. */
  values(resultSeq: number, values: FieldValue[]): string | undefined;
  /** Words "Ask about a part". Throws a `Refusal`. */
  ask(request: AskRequest): Question;
  /** The tool result to send in place of `Outcome.text`, once the card has reported. */
  receipt(resultSeq: number, findings: Finding[], seen?: Seen): string | undefined;
  /** A note for the model's next request, if a later report holds anything new. */
  laterReport(resultSeq: number, findings: Finding[]): string | undefined;
  /** The labelled message for the model. Throws a `Refusal`. */
  followUp(request: FollowUpRequest): FollowUp;
  /** The user's message for "Fix this". Throws a `Refusal`. */
  fix(request: FixRequest): FollowUp;
}

function admitted(json: string): FollowUp {
  const admission: Admission = JSON.parse(json);
  if ("refused" in admission) throw new Refusal(admission.refused.code, admission.refused.message);
  return admission.admitted;
}

const CALL = { id: string, name: string, args: optional(textOrObject) };

function textOf(args: string | object): string {
  return typeof args === "string" ? args : toJson(args);
}

type Calls = Pick<Host, "call" | "callWithData" | "restore">;

function callsOver(binding: HostBinding): Calls {
  const sourcesOf = new Map<number | null, Source[]>();
  let queue: Promise<unknown> = Promise.resolve();
  const call = (
    id: string,
    name: string,
    args: string | object,
    read?: { sources: Source[]; readings: DataReading[] },
    result = "",
  ): Outcome => {
    const outcome: Outcome = JSON.parse(
      binding.call(id, name, textOf(args), read ? toJson(read.readings) : "null", result),
    );
    const sources = outcome.args ? sourcesOf.get(outcome.replaces) : read?.sources;
    if (outcome.isError || !sources?.length) return outcome;
    sourcesOf.set(outcome.resultSeq, sources);
    return { ...outcome, sources };
  };
  return {
    call: checked("host.call", CALL, (id, name, args) => call(id, name, args)),
    callWithData: checkedAsync("host.callWithData", { ...CALL, read: callable }, (id, name, args, read) => {
      const calling = queue.then(async () =>
        call(id, name, args, await readSources(JSON.parse(references(name, textOf(args))), read)),
      );
      queue = calling.catch(() => undefined);
      return calling;
    }),
    restore: checked(
      "host.restore",
      { ...CALL, result: string, sources: optional(sources) },
      (id, name, args, result, sources) => {
        const read = sources?.length
          ? { sources, readings: sources.map(({ text }) => readingOf(text)) }
          : undefined;
        return call(id, name, args, read, result);
      },
    ),
  };
}

function hostOver(binding: HostBinding): Host {
  return {
    ...callsOver(binding),
    prompt: binding.prompt(),
    tools: checked("host.tools", { provider: string }, (provider) =>
      JSON.parse(binding.tools(toJson(provider))),
    ),
    beginTurn: () => binding.beginTurn(),
    restoreNote: checked("host.restoreNote", { text: string }, (text) => binding.restoreNote(text)),
    values: checked("host.values", { resultSeq: number, values }, (resultSeq, values) =>
      binding.values(resultSeq, toJson(values)),
    ),
    ask: checked("host.ask", { request: askRequest }, (request) => {
      const answer: { Ok: Question } | { Err: [string, string] } = JSON.parse(binding.ask(toJson(request)));
      if ("Err" in answer) throw new Refusal(...answer.Err);
      return answer.Ok;
    }),
    receipt: checked("host.receipt", { resultSeq: number, findings, seen }, (resultSeq, findings, seen) =>
      binding.receipt(resultSeq, toJson(findings), seen ? toJson(seen) : "null"),
    ),
    laterReport: checked("host.laterReport", { resultSeq: number, findings }, (resultSeq, findings) =>
      binding.laterReport(resultSeq, toJson(findings)),
    ),
    followUp: checked("host.followUp", { request: followUpRequest }, (request) =>
      admitted(binding.followUp(toJson(request), performance.now())),
    ),
    fix: checked("host.fix", { request: fixRequest }, (request) =>
      admitted(binding.fix(toJson(request), performance.now())),
    ),
  };
}

export const HOST_OPTIONS: Fields<HostOptions> = {
  tool: omissible(string),
  softBudgetBytes: optional(count),
  edits: optional(boolean),
  data: optional(boolean),
  id: optional(string),
  wasmUrl,
};

export const createHost: (config?: HostOptions) => Promise<Host> = checkedAsync(
  "createHost",
  { config: optional(objectOf(HOST_OPTIONS)) },
  async (options) => {
    const { id, wasmUrl, edits, data, ...config } = options ?? {};
    await loadWasm(wasmUrl);
    return hostOver(new HostBinding(toJson(config), id, edits === true, data === true));
  },
);
