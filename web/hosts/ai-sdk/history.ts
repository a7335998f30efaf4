// The UI messages, as the model is to have them.

import { whyUnreadable } from "#built/bindings.js";
import type { Conversation } from "../conversation.ts";
import {
  isInlayPart,
  type Message,
  type Metadata,
  type Output,
  type TextPart,
  type ToolPart,
  toolOf,
  UNRUN,
} from "./parts.ts";
import { sentOutputs } from "./sent.ts";
import type { Version } from "./versions.ts";

function fromUser(id: string, text: string): Message {
  const part: TextPart = { type: "text", text };
  return { id, role: "user", parts: [part] };
}

/** A provider refuses a call with no result, and arguments that are not an object. */
function failure({ state, input, rawInput, output, errorText }: ToolPart): Partial<ToolPart> {
  const written = input ?? rawInput;
  const failed = { state: "output-error", output: undefined };
  if (state === "input-streaming" || errorText === UNRUN.cut)
    return { ...failed, input: {}, errorText: UNRUN.cut };
  if (typeof written !== "object" || written === null)
    return { ...failed, input: {}, errorText: whyUnreadable(String(written ?? "")) };
  return { ...failed, input: written, errorText: output?.text ?? errorText ?? UNRUN.whole };
}

function answered(part: ToolPart, output: Output | undefined): object {
  return { ...part, type: `tool-${toolOf(part)}`, ...(output ? { output: output.text } : failure(part)) };
}

/** The messages that the host makes of one that a card sent. Only the last is still to be admitted. */
function fromCard(conversation: Conversation, message: Message, isLast: boolean): Message[] {
  const { followUp, fix, ask } = (message.metadata as Metadata)?.inlay ?? {};
  if (isLast && followUp) return [fromUser(message.id, conversation.followUp(followUp).text)];
  if (isLast && fix) return [fromUser(message.id, conversation.fix(fix).text)];
  const [first] = message.parts as TextPart[];
  const { text, note: storedNote } = first?.providerMetadata?.inlay ?? {};
  const said = typeof text === "string" ? fromUser(message.id, text) : message;
  try {
    const note = (!isLast && storedNote) || (ask && conversation.ask(ask).note);
    return typeof note === "string" ? [fromUser(`${message.id}/part`, note), said] : [said];
  } catch (error) {
    // The app may since have dropped the widget from its messages.
    if (isLast) throw error;
    return [said];
  }
}

function widthNotes(conversation: Conversation, { id, metadata }: Message): Message[] {
  const width = (metadata as Metadata)?.inlayWidth;
  const notes = typeof width === "number" ? conversation.widthDue(width) : [];
  return notes.map(({ text }) => fromUser(`${id}/width`, text));
}

/** Throws a `Refusal` if the last message is a follow-up that the host does not admit. */
export function forModel(
  conversation: Conversation,
  messages: readonly Message[],
  versions: Map<object, Version>,
  sharesValues: boolean,
): Message[] {
  const outputs = sentOutputs(conversation, messages, versions, sharesValues);
  const all = [...outputs.values()].flatMap(({ notes = [] }) => notes);
  const ofValues = all.filter(({ stored }) => stored.type === "values");
  const notesBefore = new Map<string, Message[]>();
  for (const { before, text } of [
    ...all.filter(({ stored }) => stored.type !== "values"),
    ...(sharesValues ? ofValues : []),
  ])
    notesBefore.set(before, [...(notesBefore.get(before) ?? []), fromUser(`${before}/note`, text)]);

  return messages.flatMap((message, index): Message[] => {
    if (message.role === "user")
      return [
        ...widthNotes(conversation, message),
        ...(notesBefore.get(message.id) ?? []),
        ...fromCard(conversation, message, index === messages.length - 1),
      ];
    const parts = message.parts.map((part) => (isInlayPart(part) ? answered(part, outputs.get(part)) : part));
    return [{ ...message, parts } as Message];
  });
}
