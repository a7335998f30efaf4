// Runs a widget call: reads its data, and has Rust judge it.

import { EDIT_TOOL } from "#generated/limits.ts";
import type { Accepted, NewCall, StoredDrawing, WidgetResult } from "#generated/wire.ts";
import { toJson } from "../../boundary/json.ts";
import { readSources } from "../../sources.ts";
import { storedOnce } from "../../stored-sources.ts";
import type { Context, Execution } from "./context.ts";
import { readerFor } from "./data.ts";
import { catchUp, logOf, openCalls, resultText, sourcesIn } from "./lookup.ts";
import type { Plugin } from "./wasm.ts";

const NESTED = "No card can be drawn for a call made from code. Answer without a widget.";

export interface Executed {
  result: WidgetResult;
  receipt: string;
  drawing: StoredDrawing;
}

export async function accept(
  context: Context,
  plugin: Plugin,
  args: object,
  execution: Execution,
): Promise<Accepted> {
  const { agent, name, callId, rootCallId = callId } = execution;
  if (rootCallId !== callId) throw new Error(NESTED);
  const [agentId, log] = [agent?.id ?? "", agent ? await logOf(context, agent) : []];
  // An adapter may have closed arguments that were cut, so the card's own text is judged.
  const text =
    openCalls(log)
      .find(({ id }) => id === callId)
      ?.text.toWellFormed() || toJson(args);
  catchUp(plugin, agentId, log);
  const { sources, readings } = await readSources(
    JSON.parse(plugin.references(agentId, name ?? "", text)),
    readerFor(context, execution),
    (seq) => log[seq] && resultText(log[seq]),
  );
  const isSeen = (tool: string): boolean => !agent || context.get("tools")?.get(tool, agent) !== undefined;
  const sees = { show: isSeen("show_widget"), edit: isSeen(EDIT_TOOL) };
  const call: NewCall = { name, callId, arguments: text, readings, sees };
  const accepted: Accepted = JSON.parse(plugin.accept(agentId, toJson(call)));
  if (sources.length > 0) accepted.drawing.sources = storedOnce(JSON.parse(toJson(sources)), sourcesIn(log));
  return accepted;
}
