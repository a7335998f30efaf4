// Starts a stored call's record as a copy of an earlier one, so that a fork never writes to its parent's.

import { RECORD_KEY_PREFIX } from "#generated/limits.ts";
import type { Remote } from "#generated/remote.ts";
import { browserStorage, recordKeys } from "../../../element/storage.ts";
import { recordId, recordIdByCall } from "../record-ids.ts";

type Candidates = Awaited<ReturnType<Remote["earlierRecords"]>>[number];

const SHOWN_KEY_PREFIX = "inlay:dsh-shown:";

/** For a fork that does not name its parent. The user forks the session that is on screen. */
export function noteShown(mark: string, widgetId: string): void {
  // The card itself tells the user of a store that is blocked or full.
  browserStorage.set(SHOWN_KEY_PREFIX + mark, widgetId).catch(() => undefined);
}

/** A session's cards appear together, and share one reading of its log. */
const asking = new Map<string, ReturnType<Remote["earlierRecords"]>>();

function ask(remote: Remote, sessionId: string): ReturnType<Remote["earlierRecords"]> {
  const answer =
    asking.get(sessionId) ?? remote.earlierRecords(sessionId).finally(() => asking.delete(sessionId));
  asking.set(sessionId, answer);
  return answer;
}

/** Only a record of an earlier release says, and only one of those could be shared by two calls. */
function writtenMs(record: string): number {
  return (JSON.parse(record).used ?? 0) * 1000;
}

function recordOf(widgetId: string): Promise<string | undefined> {
  return browserStorage.get(RECORD_KEY_PREFIX + widgetId);
}

async function copy(from: string, to: string): Promise<void> {
  const targets = recordKeys(to);
  for (const [index, key] of recordKeys(from).entries()) {
    const text = await browserStorage.get(key);
    if (text !== undefined) await browserStorage.set(targets[index] as string, text);
  }
}

/** Gives the id of a record that it could not copy, from which an edit can still start. */
export async function inheritRecord(
  remote: Remote,
  sessionId: string,
  callSeq: number,
  callId: string,
): Promise<string | undefined> {
  const own = recordId(sessionId, callSeq);
  let found: string | undefined;
  try {
    if ((await recordOf(own)) !== undefined) return undefined;
    const earlier = await ask(remote, sessionId).catch(() => undefined);
    const candidates: Candidates = earlier
      ? (earlier[callSeq] ?? [])
      : [{ widgetId: recordIdByCall(sessionId, callId) }];
    for (const { widgetId: named, mark, writtenBeforeMs = Infinity } of candidates) {
      const widgetId = named ?? (await browserStorage.get(SHOWN_KEY_PREFIX + mark));
      const record = widgetId && (await recordOf(widgetId));
      if (!widgetId || !record || writtenMs(record) >= writtenBeforeMs) continue;
      found = widgetId;
      if ((await recordOf(own)) === undefined) await copy(widgetId, own);
      break;
    }
    return undefined;
  } catch {
    // The card itself tells the user of a store that is blocked or full.
    return found;
  }
}
