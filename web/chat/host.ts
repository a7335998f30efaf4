// `inlay-widget/host`: the tools, prompt, receipts and follow-up authority for one conversation.

import { HostBinding } from "#built/bindings.js";
import type {
  Admission,
  Config,
  Finding,
  FixRequest,
  FollowUp,
  FollowUpRequest,
  Outcome,
  Provider,
  Seen,
} from "../../generated/wire.ts";
import { toJson } from "../boundary/json.ts";
import { findings, fixRequest, followUpRequest, seen } from "../boundary/requests.ts";
import {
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
} from "../boundary/shape.ts";
import { loadWasm, wasmUrl } from "./wasm.ts";

export type { Config, Finding, FixRequest, FollowUp, FollowUpRequest, Outcome, Provider, Seen };

/** A follow-up was not admitted. The message is written for the user. */
export class Refusal extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export interface HostOptions extends Partial<Config> {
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
  /** Repeats a stored call. Its stored `result` gives a widget the id that it had. */
  restore(id: string, name: string, args: string | object, result: string): Outcome;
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

function hostOver(binding: HostBinding): Host {
  return {
    prompt: binding.prompt(),
    tools: checked("host.tools", { provider: string }, (provider) =>
      JSON.parse(binding.tools(toJson(provider))),
    ),
    beginTurn: () => binding.beginTurn(),
    call: checked("host.call", CALL, (id, name, args) => JSON.parse(binding.call(id, name, textOf(args)))),
    restore: checked("host.restore", { ...CALL, result: string }, (id, name, args, result) =>
      JSON.parse(binding.restore(id, name, textOf(args), result)),
    ),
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
  id: optional(string),
  wasmUrl,
};

export const createHost: (config?: HostOptions) => Promise<Host> = checkedAsync(
  "createHost",
  { config: optional(objectOf(HOST_OPTIONS)) },
  async (options) => {
    const { id, wasmUrl, ...config } = options ?? {};
    await loadWasm(wasmUrl);
    return hostOver(new HostBinding(toJson(config), id));
  },
);
