// Finds the stored events that Rust decides from. It reads only live Agents, so it wakes no session.

import { WIDGET_TOOLS } from "#generated/limits.ts";
import { toJson } from "../../boundary/json.ts";
import type { SessionEvent } from "../dsh.ts";
import { advance, advances, EMPTY, type WidgetCall } from "../step.ts";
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

/** The latest step is over, so those of its widget calls that have no result were cut. */
export function cutCalls({ session }: Agent): WidgetCall[] {
  const events: SessionEvent[] = [];
  for (let seq = session.seq - 1; seq >= 0; seq--) {
    const event = session.eventAt(seq);
    if (!event || event.type === "step/start") break;
    if (advances(event)) events.push(event);
  }
  return events.reduceRight(advance, EMPTY).calls.filter(({ result }) => !result);
}
