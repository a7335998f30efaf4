// Finds where else the browser may have kept a call's record: under its call id, or in the
// session that this one was forked from.

import { DRAWING_TOOLS } from "#generated/limits.ts";
import type { Remote } from "#generated/remote.ts";
import type { SessionEvent } from "../dsh.ts";
import { markOf, recordId, recordIdByCall } from "../record-ids.ts";

type EarlierRecords = Awaited<ReturnType<Remote["earlierRecords"]>>;

interface Log {
  session: { parentSession?: string };
  /** A fork's first events are its parent's, with the same seqs. */
  inheritedEventCount: number;
  events: SessionEvent[];
}

/** dsh's `sessionQuery`. Reading a session does not wake it. */
export interface SessionQuery {
  readSession(sessionId: string): Promise<Log>;
}

function widgetCalls({ events }: Log): SessionEvent[] {
  return events.filter(({ type, data }) => type === "tool/call" && DRAWING_TOOLS.includes(data.name ?? ""));
}

/** Calls with one id shared a record. It is known to be the first's only if it predates the second. */
function byCallId(sessionId: string, call: SessionEvent, all: SessionEvent[]): EarlierRecords[number] {
  const { callId = "" } = call.data;
  const [first, second] = all.filter(({ data }) => data.callId === callId);
  if (first?.seq !== call.seq) return [];
  return [{ widgetId: recordIdByCall(sessionId, callId), ...(second && { writtenBeforeMs: second.time }) }];
}

export async function earlierRecords(query: SessionQuery, sessionId: string): Promise<EarlierRecords> {
  let log: Log | undefined = await query.readSession(sessionId);
  let calls = widgetCalls(log);
  const found = Object.fromEntries(calls.map((call) => [call.seq, byCallId(sessionId, call, calls)]));
  while (log?.session.parentSession) {
    const parent: string = log.session.parentSession;
    const { inheritedEventCount } = log;
    calls = calls.filter(({ seq }) => seq < inheritedEventCount);
    if (calls.length === 0) break;
    // The records of a session that has been deleted are still in the browser.
    log = await query.readSession(parent).catch(() => undefined);
    const all = log ? widgetCalls(log) : calls;
    for (const call of calls) {
      found[call.seq]?.push({ widgetId: recordId(parent, call.seq) }, ...byCallId(parent, call, all));
    }
  }
  // From 0.2.2, a fork does not name its parent.
  for (const { seq, time, data } of calls.filter(({ seq }) => seq < (log?.inheritedEventCount ?? 0)))
    found[seq]?.push({ mark: markOf(seq, time, data.callId ?? "") });
  return found;
}
