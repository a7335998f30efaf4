// Feeds the Rust reader from a stream.

import { ReaderBinding } from "#built/bindings.js";
import type { StreamEvent as ReadEvent, Reset } from "../../generated/wire.ts";
import { checked } from "../boundary/shape.ts";
import { messageOf } from "./abort.ts";
import { type Chunks, chunksOf, type StreamSource, streamSource } from "./chunks.ts";
import { payloads } from "./payloads.ts";
import { loadWasm } from "./wasm.ts";

export type StreamEvent = ReadEvent | ({ type: "reset" } & Reset);

export async function* eventsOf(
  chunks: Chunks,
  reader: ReaderBinding,
  signal?: AbortSignal,
): AsyncGenerator<StreamEvent> {
  try {
    for await (const data of payloads(chunks, signal)) {
      const [events, reset, isOver]: [ReadEvent[], Reset | null, boolean] = JSON.parse(reader.push(data));
      yield* events;
      if (reset) yield { type: "reset", ...reset };
      if (isOver) break;
    }
  } catch (error) {
    yield { type: "error", message: messageOf(error) };
  } finally {
    chunks.close();
  }
  yield* JSON.parse(reader.end());
}

async function* read(chunks: Chunks): AsyncGenerator<StreamEvent, object> {
  await loadWasm();
  const reader = new ReaderBinding();
  try {
    yield* eventsOf(chunks, reader);
    return JSON.parse(reader.chatMessage());
  } finally {
    reader.free();
  }
}

/**
 * Yields a reply's events, and returns it as a Chat Completions message. It does not throw for a
 * failed or dropped stream: that is an `error` event, and every open call still ends.
 */
export const readStream: (source: StreamSource) => AsyncGenerator<StreamEvent, object> = checked(
  "readStream",
  { source: streamSource },
  (source) => read(chunksOf(source)),
);
