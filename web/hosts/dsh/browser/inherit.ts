// Starts a stored call's record as a copy of an earlier one, so that a fork never writes to its parent's.

import { ENTRIES_KEY_PREFIX, SAVED_KEY_PREFIX } from "#generated/limits.ts";
import type { Remote } from "#generated/remote.ts";
import { recordId, recordIdByCall } from "../record-ids.ts";

/** A session's cards appear together, and share one reading of its log. */
const asking = new Map<string, ReturnType<Remote["earlierRecords"]>>();

function ask(remote: Remote, sessionId: string): ReturnType<Remote["earlierRecords"]> {
  const answer =
    asking.get(sessionId) ?? remote.earlierRecords(sessionId).finally(() => asking.delete(sessionId));
  asking.set(sessionId, answer);
  return answer;
}

function stored(widgetId: string): string | null {
  return localStorage.getItem(SAVED_KEY_PREFIX + widgetId);
}

/** It rejects if storage is blocked, full or corrupt. */
export async function inheritRecord(
  remote: Remote,
  sessionId: string,
  callSeq: number,
  callId: string,
): Promise<void> {
  const own = recordId(sessionId, callSeq);
  if (stored(own) !== null) return;
  const earlier = await ask(remote, sessionId).catch(() => undefined);
  const candidates = earlier ? (earlier[callSeq] ?? []) : [{ widgetId: recordIdByCall(sessionId, callId) }];
  for (const { widgetId, writtenBeforeMs = Infinity } of candidates) {
    const record = stored(widgetId);
    if (record === null || JSON.parse(record).used * 1000 >= writtenBeforeMs) continue;
    if (stored(own) !== null) return;
    localStorage.setItem(SAVED_KEY_PREFIX + own, record);
    // It also says whether the user keeps the entries from the model.
    const entries = localStorage.getItem(ENTRIES_KEY_PREFIX + widgetId);
    if (entries) localStorage.setItem(ENTRIES_KEY_PREFIX + own, entries);
    return;
  }
}
