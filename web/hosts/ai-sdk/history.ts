// Reads UI messages into a conversation, and puts what the page stored in them into its words.

import type { CardValues, Finding } from "../../../generated/wire.ts";
import type { Conversation } from "../conversation.ts";
import {
  accepted,
  isInlayPart,
  type Message,
  type Metadata,
  restore,
  type StoredValues,
  type ToolPart,
} from "./parts.ts";

/** What a card had to say once the model had gone on. */
type News = { resultSeq: number } & ({ findings: Finding[] } | StoredValues);

const CUT = "The call was cut off before its arguments ended, so the widget is incomplete and no script ran.";

function fromUser(id: string, text: string): Message {
  const part = { type: "text", text };
  return { id, role: "user", parts: [part] };
}

/** A provider refuses a call with no result, and arguments that are not an object. */
function failed(part: ToolPart): ToolPart {
  const isWhole = part.state !== "input-streaming" && typeof part.input === "object" && part.input !== null;
  const errorText = part.output?.text ?? (isWhole ? (part.errorText ?? "The call was not run.") : CUT);
  return { ...part, state: "output-error", input: isWhole ? part.input : {}, output: undefined, errorText };
}

/** The messages that the host makes of one that a card sent. Only the last is still to be admitted. */
function fromCard(conversation: Conversation, message: Message, isLast: boolean): Message[] {
  const { followUp, fix, ask } = (message.metadata as Metadata)?.inlay ?? {};
  if (isLast && followUp) return [fromUser(message.id, conversation.followUp(followUp).text)];
  if (isLast && fix) return [fromUser(message.id, conversation.fix(fix).text)];
  try {
    return ask ? [fromUser(`${message.id}/part`, conversation.ask(ask).note), message] : [message];
  } catch (error) {
    // The app may since have dropped the widget from its messages.
    if (isLast) throw error;
    return [message];
  }
}

/** Throws a `Refusal` if the last message is a follow-up that the host does not admit. */
export function forModel(
  conversation: Conversation,
  messages: readonly Message[],
  sharesValues: boolean,
): Message[] {
  const ids = new Set(messages.map(({ id }) => id));
  /** By the id of the message that they follow. */
  const stored = new Map<string, News[]>();

  const answered = (part: ToolPart, messageId: string): object => {
    const [output, resultSeq] = [accepted(part), restore(conversation, part)?.resultSeq];
    if (!output || resultSeq === undefined) return failed(part);
    const { text, report, later = [], values = [] } = output;
    for (const list of [later, sharesValues ? values : []]) {
      let place = messageId;
      for (const news of list) {
        // Its message may have been regenerated. It must still come after the news that it outdates.
        if (ids.has(news.after)) place = news.after;
        stored.set(place, [...(stored.get(place) ?? []), { ...news, resultSeq }]);
      }
    }
    return { ...part, output: (report && conversation.receipt(resultSeq, report)) ?? text };
  };

  const [notes, values] = [[] as (string | undefined)[], new Map<number, CardValues>()];
  return messages.flatMap((message, index): Message[] => {
    const parts = message.parts.map((part) => (isInlayPart(part) ? answered(part, message.id) : part));
    let worded = [{ ...message, parts } as Message];
    if (message.role === "user") {
      conversation.apply({ type: "turn" });
      const sender = (message.metadata as Metadata)?.inlay?.followUp ? "widget" : "user";
      notes.push(...conversation.valuesDue(sender, [...values.values()]).map(({ text }) => text));
      const before = notes.splice(0).flatMap((note) => (note ? [fromUser(`${message.id}/note`, note)] : []));
      worded = [...before, ...fromCard(conversation, message, index === messages.length - 1)];
    }
    for (const news of stored.get(message.id) ?? []) {
      if ("findings" in news) notes.push(conversation.laterReport(news.resultSeq, news.findings));
      else if (news.values.length > 0 || news.isReset) values.set(news.resultSeq, news);
      else values.delete(news.resultSeq);
    }
    return worded;
  });
}
