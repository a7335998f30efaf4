// What a card needs beyond its call's arguments. It is stored in the result's metadata, which no
// model reads, so a card draws even if its original is not loaded, or was compacted away.

import type { Remote } from "#generated/remote.ts";
import type { Origins, StoredDrawing } from "#generated/wire.ts";
import { withTexts } from "../../stored-sources.ts";
import { type Log, sourcesIn } from "./lookup.ts";
import type { Plugin } from "./wasm.ts";

/** A card asks between a call's acceptance and the storing of its result. */
const UNSTORED_KEPT = 8;

export class Drawings {
  readonly #unstored = new Map<string, StoredDrawing>();

  hold(agentId: string, callSeq: number, drawing: StoredDrawing): void {
    this.#unstored.set(`${agentId} ${callSeq}`, drawing);
    for (const oldest of [...this.#unstored.keys()].slice(0, -UNSTORED_KEPT)) this.#unstored.delete(oldest);
  }

  /** A card in a tool row knows no seq, so it means the latest call with its id. */
  find(
    plugin: Plugin,
    log: Log,
    agentId: string,
    callId: string,
    callSeq: number,
  ): Awaited<ReturnType<Remote["drawing"]>> {
    const call =
      log[callSeq] ?? log.findLast(({ type, data }) => type === "tool/call" && data.callId === callId);
    if (!call) return {};
    const of = (seq: number | null): StoredDrawing =>
      seq === null ? {} : (storedFor(log, seq) ?? this.#unstored.get(`${agentId} ${seq}`) ?? {});
    const { earlier, dataFrom }: Origins = JSON.parse(plugin.origins(agentId, call.seq));
    const { args, edits, state } = of(call.seq);
    const stored = of(dataFrom).sources;
    const sources = stored && withTexts(stored, [...stored, ...sourcesIn(log)]);
    if (stored && !sources) throw new Error("Its data is no longer in the session.");
    // dsh refuses to send `undefined`.
    return JSON.parse(JSON.stringify({ args, edits, state, sources, earlier }));
  }
}

function storedFor(log: Log, callSeq: number): StoredDrawing | undefined {
  for (let seq = callSeq + 1; seq < log.length; seq++) {
    const { type, surfaceOp, sourceEventSeqs, data } = log[seq] ?? {};
    if (type === "tool/result" && surfaceOp === "append" && sourceEventSeqs?.[0] === callSeq)
      return data?.meta ?? {};
  }
  return undefined;
}
