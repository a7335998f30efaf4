// Runs a widget call: reads its data, has Rust judge it, and waits for its card's report.

import type { Accepted, StoredDrawing, WidgetResult } from "#generated/wire.ts";
import { toJson } from "../../../boundary/json.ts";
import { readSources } from "../../chat/sources.ts";
import type { Context, Execution } from "./context.ts";
import { readerFor } from "./data.ts";
import { type Log, logOf, openCalls, widgetEvents } from "./lookup.ts";
import type { Plugin } from "./wasm.ts";

const NESTED = "No card can be drawn for a call made from code. Answer without a widget.";

export interface Executed {
  result: WidgetResult;
  receipt: string;
  drawing: StoredDrawing;
}

/** Brings the plugin's store of an Agent's widgets up to date. */
export function catchUp(plugin: Plugin, agentId: string, log: Log): void {
  plugin.read(agentId, widgetEvents(log, plugin.firstUnread(agentId)));
}

export async function accept(
  context: Context,
  plugin: Plugin,
  args: object,
  execution: Execution,
): Promise<Accepted> {
  const { agent, name = "", callId, rootCallId = callId } = execution;
  if (rootCallId !== callId) throw new Error(NESTED);
  const [agentId, log] = [agent?.id ?? "", agent ? await logOf(context, agent) : []];
  // An adapter may have closed arguments that were cut, so the card's own text is judged.
  const text =
    openCalls(log)
      .find(({ id }) => id === callId)
      ?.text.toWellFormed() || toJson(args);
  const { sources, readings } = await readSources(
    JSON.parse(plugin.references(name, text)),
    readerFor(context, execution, log),
  );
  catchUp(plugin, agentId, log);
  const sees = (tool: string): boolean => !agent || context.get("tools")?.get(tool, agent) !== undefined;
  const call = {
    name,
    callId,
    arguments: text,
    readings,
    mayEdit: sees("edit_widget") && sees("show_widget"),
  };
  const accepted: Accepted = JSON.parse(plugin.accept(agentId, toJson(call)));
  if (sources.length > 0) accepted.drawing.sources = JSON.parse(toJson(sources));
  return accepted;
}
