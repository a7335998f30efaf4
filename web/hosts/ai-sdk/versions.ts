// The accepted calls among the UI messages, and how each edit's source is found.
//
// Every request posts every message. So only a widget's newest versions keep their whole source, and
// the others are made again from their edits when someone needs them.

import { afterEdit } from "#built/bindings.js";
import { EDIT_TOOL } from "#generated/limits.ts";
import type { EditedArguments, StoredSource } from "../../../generated/wire.ts";
import { toJson } from "../boundary/json.ts";
import type { Conversation, Outcome } from "../conversation.ts";
import {
  accepted,
  isInlayPart,
  isWidgetPart,
  type Message,
  type Output,
  type Part,
  type ToolPart,
  toolOf,
} from "./parts.ts";

export interface Version {
  part: ToolPart;
  output: Output;
  /** How many of the user's messages came before it. */
  turn: number;
  /** The version that it replaces, unless the app has dropped that. */
  before?: Version;
  /** The first version that replaces it. */
  after?: Version;
}

/** In order. A server that is given only the end of a chat may use a number again, and the latest counts. */
export function versionsIn(messages: readonly Message[]): Map<Part, Version> {
  const [versions, latest] = [new Map<Part, Version>(), new Map<number | null, Version>()];
  let turn = 0;
  for (const { role, parts } of messages) {
    if (role === "user") turn++;
    for (const part of parts.filter(isInlayPart)) {
      const output = accepted(part);
      if (!output) continue;
      const version: Version = { part, output, turn, before: latest.get(output.replaces) };
      if (version.before) version.before.after ??= version;
      versions.set(part, version);
      latest.set(output.resultSeq, version);
    }
  }
  return versions;
}

export function sourcesOf(versions: Version[]): StoredSource[] {
  return versions.flatMap(({ output }) => output.sources ?? []);
}

function isEdit({ part }: Version): boolean {
  return toolOf(part) === EDIT_TOOL;
}

/** By an edit's arguments, which outlast the copies that are made of its part. */
const remade = new WeakMap<object, EditedArguments>();

function storedArguments(version: Version): EditedArguments | undefined {
  const { part, output } = version;
  return isEdit(version) ? (output.args ?? remade.get(Object(part.input))) : (part.input as EditedArguments);
}

/** Nothing, if the app has dropped a version that it would be made from. The host's WASM must be loaded. */
export function argumentsOf(version: Version): EditedArguments | undefined {
  const edits: Version[] = [];
  let base: Version | undefined = version;
  for (; base && !storedArguments(base); base = base.before) edits.unshift(base);
  let args = base && storedArguments(base);
  for (const { part } of edits) {
    args &&= JSON.parse(afterEdit(toJson(args), toJson(part.input))) ?? undefined;
    if (args) remade.set(Object(part.input), args);
  }
  return args;
}

/**
 * An edit's output, with its source only if that is needed: it is the newest, or would be again after
 * Regenerate, or nothing is left to make it from. `lastTurn` is the chat's.
 */
export function withSourceIfNeeded(version: Version, output: Output, lastTurn: number): Output {
  if (!isEdit(version)) return output;
  const { args, title, ...rest } = output;
  const isNeeded = !version.before || (version.after?.turn ?? lastTurn) === lastTurn;
  if (!isNeeded) return args ? { ...rest, title: args.title } : output;
  const found = args ? undefined : argumentsOf(version);
  return found ? { ...rest, args: found } : output;
}

/** Gives a conversation one stored call. A replaced edit goes with no source, unless its receipt is yet to be worded. */
export function restore(conversation: Conversation, version: Version): Outcome {
  const { part, output, after } = version;
  const { resultSeq, replaces, args, title, edits, state, dataFrom, sources, report, isSent } = output;
  const isWhole = !isEdit(version) || (args && (!after || (report && !isSent)));
  const given = isWhole ? args : { title: args?.title ?? title ?? "", widget_code: "" };
  conversation.apply({ type: "dropped", resultSeq });
  return conversation.restore(
    { id: part.toolCallId, name: toolOf(part), args: part.input as object },
    isWidgetPart(part)
      ? { type: "drawn", resultSeq, replaces, args: given, edits, state, dataFrom }
      : { type: "answered" },
    sources,
  );
}
