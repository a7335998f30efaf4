// Finds the stored events that Rust decides from. It reads only live Agents, so it wakes no session.

import { WIDGET_TOOLS } from "#generated/limits.ts";
import { toJson } from "../../boundary/json.ts";
import type { SessionEvent } from "../dsh.ts";
import type { Agent } from "./context.ts";

/** The event that a request names, and its sources. */
export function resultAndSources({ session }: Agent, seq: number): string {
  const result = session.eventAt(seq);
  return toJson(
    [result, ...(result?.sourceEventSeqs ?? []).map((source) => session.eventAt(source))].filter(Boolean),
  );
}

export function widgetCallsAndResults({ session }: Agent): string {
  const isWidgetCall = (event?: SessionEvent): boolean =>
    event?.type === "tool/call" && WIDGET_TOOLS.includes(event.data.name ?? "");
  const events = Array.from({ length: session.seq }, (_, seq) => session.eventAt(seq));
  return toJson(
    events.filter((event) => isWidgetCall(event) || isWidgetCall(events[event?.sourceEventSeqs?.[0] ?? -1])),
  );
}

/** The model's output and the tool results of the latest step, if it drew a widget. */
export function lastStep({ session }: Agent): string {
  const events: SessionEvent[] = [];
  for (let seq = session.seq - 1; seq >= 0; seq--) {
    const event = session.eventAt(seq);
    if (!event || event.type === "step/start") break;
    if (/^(assistant\/|tool\/result)/.test(event.type)) events.unshift(event);
  }
  const drew = events.some(({ data }) => data.stream?.some(({ name = "" }) => WIDGET_TOOLS.includes(name)));
  return toJson(drew ? events : []);
}
