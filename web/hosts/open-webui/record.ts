// What is stored with a widget's result, and how a card is given it. docs/open-webui.md has the format.

import type { Drawn, Source, StateChange } from "#generated/wire.ts";
import type { Acceptance, InlayWidget } from "../../element/types.ts";
import { missing } from "../words.ts";

export interface CallRecord {
  version: 1;
  /** Random. It tells this call from the one in its place in a regenerated reply. */
  tag: string;
  /** Where the call was made, which in a copy of the chat is where the work was kept. */
  chat: string;
  callId: string;
  name: string;
  arguments: string;
  outcome: Drawn;
  summary: string | null;
  /** Every version that this one comes from, nearest first. */
  earlier: { tag: string | null; state: StateChange | null }[];
  sources: Source[] | null;
  /** For an edit: the tag of the record that holds its data. */
  dataTag: string | null;
}

const RECORD = /<script type="application\/json" id="inlay-call">(.*?)<\/script>/s;

/** Any tool can return an embed, so one may only look like ours. */
export function recordIn(embed: unknown): CallRecord | undefined {
  try {
    const record = JSON.parse(RECORD.exec(`${embed}`)?.[1] ?? "");
    return record.version === 1 && record.outcome && Array.isArray(record.earlier) ? record : undefined;
  } catch {
    return undefined;
  }
}

export function newCard(): InlayWidget {
  const card = document.createElement("inlay-widget");
  // The server sees the stream end.
  card.setAttribute("stall-ms", "0");
  return card;
}

/** `pushed` is how much of the arguments the card has had. */
export function settle(
  card: InlayWidget,
  record: CallRecord,
  pushed: number,
  more: Pick<Acceptance, "sources" | "previous" | "state">,
): void {
  const { resultSeq, args, edits } = record.outcome;
  if (args) card.update(args);
  else card.push(record.arguments.slice(pushed));
  if (record.dataTag && !more.sources) card.reject(missing("data", card));
  else card.accept({ resultSeq, edits: edits ?? undefined, summary: record.summary ?? undefined, ...more });
}
