// Finds the stored events that Rust decides from. It reads only live Agents, so it wakes no session.

import { WIDGET_TOOLS } from "#generated/limits.ts";
import { toJson } from "../../boundary/json.ts";
import type { SessionEvent } from "../dsh.ts";
import { advance, advances, EMPTY, type WidgetCall } from "../step.ts";
import type { Agent, Context } from "./context.ts";

/** An Agent's events, by seq. */
export type Log = readonly SessionEvent[];

interface SessionQuery {
  observeSession(id: string, options: { projectionMode: "none" }): Promise<{ events: Log } & Disposable>;
}

/** dsh's other ways to read a session copy every event in it. */
export async function logOf(context: Context, { id }: Agent): Promise<Log> {
  const query = context.get("sessionQuery") as SessionQuery;
  const observation = await query.observeSession(id, { projectionMode: "none" });
  const { events } = observation;
  observation[Symbol.dispose]();
  return events;
}

/** The event that a request names, and its sources. */
export function resultAndSources(log: Log, seq: number): string {
  const result = log[seq];
  return toJson([result, ...(result?.sourceEventSeqs ?? []).map((source) => log[source])].filter(Boolean));
}

export function widgetCallsAndResults(log: Log, fromSeq: number): string {
  const isWidgetCall = (event?: SessionEvent): boolean =>
    event?.type === "tool/call" && WIDGET_TOOLS.includes(event.data.name ?? "");
  return toJson(
    log
      .slice(fromSeq)
      .filter((event) => isWidgetCall(event) || isWidgetCall(log[event.sourceEventSeqs?.[0] ?? -1])),
  );
}

/** The latest step's widget calls that have no result. */
export function openCalls(log: Log): WidgetCall[] {
  const events = log.slice(log.findLastIndex(({ type }) => type === "step/start") + 1);
  return events
    .filter(advances)
    .reduce(advance, EMPTY)
    .calls.filter(({ result }) => !result);
}
