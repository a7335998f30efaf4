// The `widget-id` under which a call's card keeps its record.

/** A provider may use one call id many times, so a call is named by its place in the log. */
export function recordId(sessionId: string, place: number | string): string {
  return `dsh/${sessionId}/#${place}`;
}

/** Earlier releases used this for every card. A tool row still does, since it knows no seq. */
export function recordIdByCall(sessionId: string, callId: string): string {
  return `dsh/${sessionId}/${callId}`;
}

/** The same in every session that a fork has copied the call to. */
export function markOf(callSeq: number, time: number, callId: string): string {
  return `${callSeq} ${time} ${callId}`;
}
