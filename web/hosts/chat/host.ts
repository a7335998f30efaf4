// `inlay-widget/host`: the tools, prompt, receipts and follow-up authority for one conversation.

import type {
  AskRequest,
  Config,
  FieldValue,
  Finding,
  FixRequest,
  FollowUp,
  FollowUpRequest,
  Provider,
  Question,
  Seen,
  Source,
  StoredSource,
} from "../../../generated/wire.ts";
import { HOST_OPTIONS, provider } from "../boundary/host-options.ts";
import {
  askRequest,
  findings,
  fixRequest,
  followUpRequest,
  seen,
  sources,
  values,
} from "../boundary/requests.ts";
import {
  callable,
  checked,
  checkedAsync,
  nullish,
  number,
  objectOf,
  string,
  textOrObject,
} from "../boundary/shape.ts";
import { CONVERSATION, Conversation, type HostOptions, type Outcome } from "../conversation.ts";
import type { ReadData } from "../sources.ts";

export { Refusal } from "../conversation.ts";
export type {
  AskRequest,
  Config,
  FieldValue,
  Finding,
  FixRequest,
  FollowUp,
  FollowUpRequest,
  HostOptions,
  Outcome,
  Provider,
  Question,
  ReadData,
  Seen,
  Source,
  StoredSource,
};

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
  restore(id: string, name: string, args: string | object, result: string, sources?: StoredSource[]): Outcome;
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

const CALL = { id: string, name: string, args: nullish(textOrObject) };

function hostOver(conversation: Conversation): Host {
  return {
    prompt: conversation.prompt,
    tools: checked("host.tools", { provider }, (provider) => conversation.tools(provider)),
    beginTurn: () => conversation.apply({ type: "turn" }),
    call: checked("host.call", CALL, (id, name, args) => conversation.call({ id, name, args })),
    callWithData: checkedAsync("host.callWithData", { ...CALL, read: callable }, (id, name, args, read) =>
      conversation.callWithData({ id, name, args }, read),
    ),
    restore: checked(
      "host.restore",
      { ...CALL, result: string, sources: nullish(sources) },
      (id, name, args, result, sources) => conversation.restore({ id, name, args }, result, sources ?? []),
    ),
    restoreNote: checked("host.restoreNote", { text: string }, (text) => conversation.restoreNote(text)),
    values: checked("host.values", { resultSeq: number, values }, (resultSeq, values) =>
      conversation.values(resultSeq, values),
    ),
    ask: checked("host.ask", { request: askRequest }, (request) => conversation.ask(request)),
    receipt: checked("host.receipt", { resultSeq: number, findings, seen }, (resultSeq, findings, seen) =>
      conversation.receipt(resultSeq, { findings, seen }),
    ),
    laterReport: checked("host.laterReport", { resultSeq: number, findings }, (resultSeq, findings) =>
      conversation.laterReport(resultSeq, findings),
    ),
    followUp: checked("host.followUp", { request: followUpRequest }, (request) =>
      conversation.followUp(request),
    ),
    fix: checked("host.fix", { request: fixRequest }, (request) => conversation.fix(request)),
  };
}

export const createHost: (config?: HostOptions) => Promise<Host> = checkedAsync(
  "createHost",
  { config: nullish(objectOf(HOST_OPTIONS)) },
  async (options) => {
    const conversation = await Conversation.open(options ?? {});
    return Object.assign(hostOver(conversation), { [CONVERSATION]: conversation });
  },
);
