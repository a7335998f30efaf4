// Feeds the Rust reader from a stream.

import type { ReaderBinding } from "#built/bindings.js";
import type { StreamEvent } from "../../../generated/wire.ts";
import { messageOf } from "../abort.ts";
import type { Chunks } from "./chunks.ts";
import { payloads } from "./payloads.ts";

export async function* eventsOf(
  chunks: Chunks,
  reader: ReaderBinding,
  signal?: AbortSignal,
): AsyncGenerator<StreamEvent> {
  try {
    for await (const data of payloads(chunks, signal)) {
      const [events, isOver]: [StreamEvent[], boolean] = JSON.parse(reader.push(data));
      yield* events;
      if (isOver) break;
    }
  } catch (error) {
    yield { type: "error", message: messageOf(error) };
  } finally {
    chunks.close();
  }
  yield* JSON.parse(reader.end());
}
