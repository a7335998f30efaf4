// Inlay's calls among the AI SDK's UI messages. The page and the server read them alike.

import { DRAWING_TOOLS, GUIDELINES_TOOL } from "#generated/limits.ts";
import type {
  AskRequest,
  FieldValue,
  Finding,
  FixRequest,
  FollowUpRequest,
  Seen,
} from "../../../generated/wire.ts";
import type { Conversation, Outcome } from "../conversation.ts";
import type { NamedCall } from "../widget-id.ts";

/** As much of a `UIMessage` as we read. */
export interface Message {
  id: string;
  role: string;
  parts: readonly Part[];
  metadata?: unknown;
}

export interface Part {
  type: string;
}

export interface ToolPart extends Part {
  toolCallId: string;
  state: string;
  input?: unknown;
  rawInput?: unknown;
  output?: Output;
  errorText?: string;
}

/** A tool's output. The page adds what the card reports, and the server words that for the model. */
export interface Output extends Omit<Outcome, "result" | "earlier">, Pick<NamedCall, "tag" | "chat"> {
  /** The server ended its response here, so that the model's next step can have the report. */
  awaitsReport?: boolean;
  report?: { findings: Finding[]; seen?: Seen };
  /** Reports that came once the model had gone on, each with the id of the last message at the time. */
  later?: { findings: Finding[]; after: string }[];
  /** What the user had set in the card by each such time. */
  values?: StoredValues[];
}

/** With no values and no `isReset`, it takes the earlier ones back, and the model hears nothing. */
export interface StoredValues {
  values: FieldValue[];
  isReset?: true;
  after: string;
}

/** On a user's message that a card sent. */
export interface Metadata {
  inlay?: { followUp?: FollowUpRequest; fix?: FixRequest; ask?: AskRequest };
}

export function toolOf({ type }: Part): string {
  return type.startsWith("tool-") ? type.slice("tool-".length) : "";
}

export function isWidgetPart(part: Part): part is ToolPart {
  return DRAWING_TOOLS.includes(toolOf(part));
}

export function isInlayPart(part: Part): part is ToolPart {
  return isWidgetPart(part) || toolOf(part) === GUIDELINES_TOOL;
}

/** The output of a call that the host accepted. */
export function accepted({ state, output }: ToolPart): Output | undefined {
  return state === "output-available" && output?.isError === false ? output : undefined;
}

/** Gives a conversation one stored call, if it was accepted. The output is its typed outcome. */
export function restore(conversation: Conversation, part: ToolPart): Outcome | undefined {
  const output = accepted(part);
  if (!output) return undefined;
  const { resultSeq, replaces, args, edits, state, dataFrom, sources } = output;
  return conversation.restore(
    { id: part.toolCallId, name: toolOf(part), args: part.input as object },
    isWidgetPart(part)
      ? { type: "drawn", resultSeq, replaces, args, edits, state, dataFrom }
      : { type: "answered" },
    sources,
  );
}
