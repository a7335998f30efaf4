// Names the record of a call's card, and the records that it may start from.

import type { StateChange } from "../../generated/wire.ts";
import type { Acceptance } from "../element/types.ts";

export interface NamedCall {
  resultSeq: number;
  callId: string;
  /** These two are stored with the call. Earlier releases stored neither. */
  tag?: string | null;
  chat?: string | null;
}

/** One version of a widget. Its `ids` are its own, and then those that it had before a fork. */
export interface VersionRecords {
  ids: string[];
  state?: StateChange | null;
}

/** A regenerated reply may repeat both a call's seq and its id, so only chance tells the two apart. */
export function newTag(): string {
  return Math.random().toString(36).slice(2, 12);
}

export function widgetId(chat: string, { resultSeq, callId, tag }: NamedCall): string {
  return `${chat}/${resultSeq}/${callId}${tag ? `/${tag}` : ""}`;
}

/** The chats that this one was forked from, latest first: those in which its calls were made. */
export function parentChats(chat: string | undefined, calls: Pick<NamedCall, "chat">[]): string[] {
  return [...new Set(calls.flatMap((call) => (call.chat && call.chat !== chat ? call.chat : [])).reverse())];
}

export function inheritedIds(chat: string, parents: string[], call: NamedCall): string[] {
  return call.chat === chat ? [] : parents.map((parent) => widgetId(parent, call));
}

/**
 * A record already holds what its own version's edit set. So each `state` goes with the last of that
 * version's ids, where the card reaches it only if none of them has work.
 */
export function startingFrom(
  inherited: VersionRecords,
  earlier: VersionRecords[],
): Pick<Acceptance, "state" | "previous"> {
  const previous = [inherited, ...earlier].flatMap(({ ids, state }) =>
    ids.map((id, index) => (state && index === ids.length - 1 ? { id, state } : id)),
  );
  return { previous, state: (inherited.ids.length === 0 && inherited.state) || undefined };
}
