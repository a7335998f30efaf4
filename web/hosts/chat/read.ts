// A stream as events, for a caller that draws them itself.

import { ReaderBinding } from "#built/bindings.js";
import type { StreamEvent } from "../../../generated/wire.ts";
import { checked } from "../boundary/shape.ts";
import { loadWasm } from "../wasm/load.ts";
import { type Chunks, chunksOf, type StreamSource } from "./chunks.ts";
import { eventsOf } from "./events.ts";
import { streamSource } from "./option-shapes.ts";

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
