// Rebuilds a host from UI messages, and puts what the page stored in them into the host's words.

import type { Host } from "../chat/host.ts";
import { accepted, isInlayPart, type Message, type Metadata, restore, type ToolPart } from "./parts.ts";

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

/** Throws a `Refusal` if the last message is a follow-up that the host does not admit. */
export function forModel(host: Host, messages: readonly Message[]): Message[] {
  const ids = new Set(messages.map(({ id }) => id));
  /** By the id of the message that they follow. */
  const notes = new Map<string, string[]>();

  const answered = (part: ToolPart, messageId: string): object => {
    const [output, resultSeq] = [accepted(part), restore(host, part)];
    if (!output || resultSeq === undefined) return failed(part);
    const { text, report, later = [] } = output;
    const receipt = report && host.receipt(resultSeq, report.findings, report.seen);
    for (const { findings, after } of later) {
      const [note, place] = [host.laterReport(resultSeq, findings), ids.has(after) ? after : messageId];
      if (note) notes.set(place, [...(notes.get(place) ?? []), note]);
    }
    return { ...part, output: receipt ?? text };
  };

  const due: string[] = [];
  return messages.flatMap((message, index): Message[] => {
    if (message.role !== "user") {
      const parts = message.parts.map((part) => (isInlayPart(part) ? answered(part, message.id) : part));
      due.push(...(notes.get(message.id) ?? []));
      return [{ ...message, parts } as Message];
    }
    host.beginTurn();
    const { followUp, fix } = (index === messages.length - 1 && (message.metadata as Metadata)?.inlay) || {};
    const admitted = followUp ? host.followUp(followUp) : fix && host.fix(fix);
    const before = due.splice(0).map((note) => fromUser(`${message.id}/note`, note));
    due.push(...(notes.get(message.id) ?? []));
    return [...before, admitted ? fromUser(message.id, admitted.text) : message];
  });
}
