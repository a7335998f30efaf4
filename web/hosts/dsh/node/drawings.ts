// What a card needs beyond its call's arguments. It is stored in the result's metadata, which no
// model reads, so a card draws even if its original is not loaded, or was compacted away.

import type { StoredDrawing } from "#generated/wire.ts";
import { decoded } from "../step.ts";
import type { Log } from "./lookup.ts";
import { callSeqOf } from "./wasm.ts";

/** A card asks between a call's acceptance and the storing of its result. */
const UNSTORED_KEPT = 8;

export class Drawings {
  readonly #unstored = new Map<string, StoredDrawing>();

  hold(agentId: string, callId: string, drawing: StoredDrawing): void {
    const key = `${agentId} ${callId}`;
    this.#unstored.delete(key);
    this.#unstored.set(key, drawing);
    for (const oldest of [...this.#unstored.keys()].slice(0, -UNSTORED_KEPT)) this.#unstored.delete(oldest);
  }

  /** A card in a tool row knows no seq, so it means the latest call with its id. */
  find(log: Log, agentId: string, callId: string, callSeq: number): StoredDrawing {
    const call =
      log[callSeq] ?? log.findLast(({ type, data }) => type === "tool/call" && data.callId === callId);
    const own = storedFor(log, call?.seq) ?? this.#unstored.get(`${agentId} ${callId}`) ?? {};
    // An edit has the data of the widget that it changed.
    let first: StoredDrawing | undefined = own;
    while (first?.args) first = storedFor(log, first.replaces);
    const id = decoded(call?.data.arguments ?? "")?.replaces;
    const replaces = own.replaces ?? (typeof id === "string" ? callSeqOf(id) : undefined);
    return JSON.parse(
      JSON.stringify({ args: own.args, edits: own.edits, sources: first?.sources, replaces }),
    );
  }
}

function storedFor(log: Log, callSeq = log.length): StoredDrawing | undefined {
  for (let seq = callSeq + 1; seq < log.length; seq++) {
    const { type, surfaceOp, sourceEventSeqs, data } = log[seq] ?? {};
    if (type === "tool/result" && surfaceOp === "append" && sourceEventSeqs?.[0] === callSeq)
      return data?.meta ?? {};
  }
  return undefined;
}
