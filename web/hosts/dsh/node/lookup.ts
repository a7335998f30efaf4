// Finds the stored events that Rust decides from. Reading a session does not wake it.

import { DRAWING_TOOLS } from "#generated/limits.ts";
import type { StoredSource } from "#generated/wire.ts";
import { toJson } from "../../boundary/json.ts";
import type { SessionEvent } from "../dsh.ts";
import { advance, advances, EMPTY, type WidgetCall } from "../step.ts";
import { type Agent, type Context, OUR_KIND } from "./context.ts";
import type { Plugin } from "./wasm.ts";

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

/** Rust quotes less than this of a failure. */
const REASON_LENGTH = 400;

function isWidgetCall(event?: SessionEvent): boolean {
  return event?.type === "tool/call" && DRAWING_TOOLS.includes(event.data.name ?? "");
}

export function resultText({ data }: SessionEvent): string {
  return (data.message?.content ?? []).map(({ text = "" }) => text).join("\n");
}

/** The data that the log's widgets have stored. */
export function sourcesIn(log: Log): StoredSource[] {
  const results = log.filter(
    ({ type, sourceEventSeqs }) => type === "tool/result" && isWidgetCall(log[sourceEventSeqs?.[0] ?? -1]),
  );
  return results.flatMap(({ data }) => data.meta?.sources ?? []);
}

/** As much of an event as Rust reads, if any. The rest may be megabytes, in other plugins' forms. */
function slim(event: SessionEvent, log: Log): object | undefined {
  const { type, seq, surfaceOp, sourceEventSeqs, data } = event;
  const { turn, step, callId, name, message, meta, source, content } = data;
  if (type === "user/message")
    return source?.kind === OUR_KIND ? { type, seq, data: { source, content } } : undefined;
  if (type === "tool/call")
    return {
      type,
      seq,
      data: { turn, step, callId, name, arguments: isWidgetCall(event) ? data.arguments : "" },
    };
  if (type !== "tool/result") return undefined;
  const isError = Boolean(message?.isError || data.error);
  const reason = isError ? [{ text: resultText(event).slice(0, REASON_LENGTH) }] : [];
  const { kind, args, state, replaces, sources } =
    (isWidgetCall(log[sourceEventSeqs?.[0] ?? -1]) && meta) || {};
  const result = {
    message: { toolCallId: message?.toolCallId, isError, content: reason },
    meta: { kind, args, state, replaces, hasData: Boolean(sources?.length) },
  };
  return { type, seq, surfaceOp, sourceEventSeqs, data: { turn, step, ...result } };
}

/** The event that a request names, and its sources. */
export function resultAndSources(log: Log, seq: number): string {
  const seqs = [seq, ...(log[seq]?.sourceEventSeqs ?? [])];
  return toJson(seqs.flatMap((each) => (log[each] && slim(log[each], log)) ?? []));
}

/** Gives the plugin the events of an Agent that it has not had. */
export function catchUp(plugin: Plugin, agentId: string, log: Log): void {
  const unread = log.slice(plugin.firstUnread(agentId));
  plugin.read(agentId, toJson(unread.flatMap((event) => slim(event, log) ?? [])));
}

/** The latest step's widget calls that have no result. */
export function openCalls(log: Log): WidgetCall[] {
  const events = log.slice(log.findLastIndex(({ type }) => type === "step/start") + 1);
  return events
    .filter(advances)
    .reduce(advance, EMPTY)
    .calls.filter(({ result }) => !result);
}
