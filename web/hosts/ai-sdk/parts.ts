// Inlay's calls among the AI SDK's UI messages. The page and the server read them alike.

import { DRAWING_TOOLS, GUIDELINES_TOOL } from "#generated/limits.ts";
import type {
  AskRequest,
  Config,
  FieldValue,
  Finding,
  FixRequest,
  FollowUpRequest,
  Note,
  Seen,
  StoredSource,
} from "../../../generated/wire.ts";
import type { Outcome } from "../conversation.ts";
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

/** `text` is what the user reads. If a card sent it, the model gets the other. */
export interface TextPart extends Part {
  text: string;
  providerMetadata?: { inlay?: { text?: string; note?: string } };
}

export interface ToolPart extends Part {
  toolCallId: string;
  toolName?: string;
  state: string;
  input?: unknown;
  rawInput?: unknown;
  output?: Output;
  errorText?: string;
}

/** A tool's output. The page adds what the card reports, and the server words that for the model. */
export interface Output
  extends Omit<Outcome, "result" | "earlier" | "sources">,
    Pick<NamedCall, "tag" | "chat"> {
  sources?: StoredSource[];
  /** The server ended its response here, so that the model's next step can have the report. */
  awaitsReport?: boolean;
  report?: { findings: Finding[]; seen?: Seen };
  /** Reports that came once the model had gone on, each with the id of the last message at the time. */
  later?: { findings: Finding[]; after: string }[];
  /** What the user had set in the card by each such time. */
  values?: StoredValues[];
  /** The server's options that change a receipt's words, so that the page can word it alike. */
  config?: Partial<Config>;
  /** `text` is the receipt as the model has had it, and never changes again. */
  isSent?: true;
  /** The notes on this widget that the model has had, each with the id of the message that it went before. */
  notes?: (Note & { before: string })[];
  /** For a replaced edit, in place of `args`. */
  title?: string;
}

/** With no values and no `isReset`, it takes the earlier ones back, and the model hears nothing. */
export interface StoredValues {
  values: FieldValue[];
  isReset?: true;
  after: string;
}

/** On a user's message. */
export interface Metadata {
  /** The room for a card when it was sent. */
  inlayWidth?: number;
  /** If a card sent it. */
  inlay?: { followUp?: FollowUpRequest; fix?: FixRequest; ask?: AskRequest };
}

/** The results of calls that never ran. The page stores one, since the SDK cannot validate a call with none. */
export const UNRUN = {
  cut: "The call was cut off before its arguments ended, so the widget is incomplete and no script ran.",
  whole: "The call was not run.",
};

/**
 * `validateUIMessages` makes a dynamic part of a call to any tool that it was not given. A dynamic tool
 * of the app's, such as an MCP server's, may have one of our names, but not our output.
 */
export function toolOf(part: Part): string {
  if (part.type.startsWith("tool-")) return part.type.slice("tool-".length);
  const { toolName = "", state, output } = part as ToolPart;
  const isOurs = state === "output-error" || typeof output?.resultSeq === "number";
  return part.type === "dynamic-tool" && isOurs ? toolName : "";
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
