// Finds the stored events that Rust decides from. It reads only live Agents, so it wakes no session.

import { DRAWING_TOOLS } from "#generated/limits.ts";
import { toJson } from "../../../boundary/json.ts";
import type { SessionEvent } from "../dsh.ts";
import { advance, advances, EMPTY, type WidgetCall } from "../step.ts";
import { type Agent, type Context, OUR_KIND } from "./context.ts";

/** An Agent's events, by seq. */
export type Log = readonly SessionEvent[];

interface SessionQuery {
  observeSession(id: string, options: { projectionMode: "none" }): Promise<{ events: Log } & Disposable>;
}

/** dsh's other ways to read a session copy every event in it. */
export async function logOf(context: Context, { id }: Pick<Agent, "id">): Promise<Log> {
  const query = context.get("sessionQuery") as SessionQuery;
  const observation = await query.observeSession(id, { projectionMode: "none" });
  const { events } = observation;
  observation[Symbol.dispose]();
  return events;
}

/** A result's metadata may hold megabytes, of which Rust needs only the kind. */
function slim(event: SessionEvent): SessionEvent {
  return event.data.meta
    ? { ...event, data: { ...event.data, meta: { kind: event.data.meta.kind } } }
    : event;
}

/** The event that a request names, and its sources. */
export function resultAndSources(log: Log, seq: number): string {
  const result = log[seq];
  const sources = (result?.sourceEventSeqs ?? []).flatMap((source) => log[source] ?? []);
  // A follow-up's label quotes the title, which an edit's own arguments may lack.
  const title = result?.data.meta?.args?.title;
  const titled = (call: SessionEvent): SessionEvent =>
    title ? { ...call, data: { ...call.data, arguments: toJson({ title }) } } : call;
  return toJson(result ? [slim(result), ...sources.map(titled)] : []);
}

/** Widget calls, their results, and our own messages. */
export function widgetEvents(log: Log, fromSeq: number): string {
  const isWidgetCall = (event?: SessionEvent): boolean =>
    event?.type === "tool/call" && DRAWING_TOOLS.includes(event.data.name ?? "");
  const matters = (event: SessionEvent): boolean =>
    isWidgetCall(event) ||
    isWidgetCall(log[event.sourceEventSeqs?.[0] ?? -1]) ||
    event.data.source?.kind === OUR_KIND;
  return toJson(log.slice(fromSeq).filter(matters).map(slim));
}

/** The latest step's widget calls that have no result. */
export function openCalls(log: Log): WidgetCall[] {
  const events = log.slice(log.findLastIndex(({ type }) => type === "step/start") + 1);
  return events
    .filter(advances)
    .reduce(advance, EMPTY)
    .calls.filter(({ result }) => !result);
}
