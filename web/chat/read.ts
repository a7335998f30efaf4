// Feeds the Rust reader from whatever form a stream comes in.

import { createParser } from "eventsource-parser";
import { ReaderBinding } from "#built/bindings.js";
import type { StreamEvent } from "../../generated/wire.ts";
import { checked, isObject, shape, textOrObject } from "../boundary/shape.ts";
import { loadWasm } from "./wasm.ts";

/** A response, its SSE body as bytes or text, or the event objects that a provider's SDK yields. */
export type StreamSource = Response | ReadableStream<unknown> | AsyncIterable<unknown>;

export const streamSource = shape(
  "a Response, a ReadableStream or an iterable of events",
  (value) =>
    isObject(value) &&
    ["headers", "getReader", Symbol.asyncIterator, Symbol.iterator].some((key) => key in value),
);

const ERROR_LENGTH = 500;

/** Safari cannot iterate a `ReadableStream`. */
async function* chunksOf(source: ReadableStream<unknown> | AsyncIterable<unknown>): AsyncGenerator<unknown> {
  if (!("getReader" in source)) return yield* source;
  const reader = source.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => undefined);
  }
}

/** The `data` of each event. */
async function* payloads(source: StreamSource): AsyncGenerator<string> {
  if ("status" in source) {
    if (!source.ok) throw new Error(`HTTP ${source.status}: ${(await source.text()).slice(0, ERROR_LENGTH)}`);
    if (source.headers.get("content-type")?.includes("application/json")) yield await source.text();
    else if (source.body) yield* payloads(source.body);
    return;
  }
  const data: string[] = [];
  const parser = createParser({ onEvent: (event) => data.push(event.data) });
  const decoder = new TextDecoder();
  for await (const chunk of chunksOf(source)) {
    textOrObject(chunk, "Each chunk of the stream");
    if (ArrayBuffer.isView(chunk)) parser.feed(decoder.decode(chunk as Uint8Array, { stream: true }));
    else if (typeof chunk === "string") parser.feed(chunk);
    else data.push(JSON.stringify(chunk));
    yield* data.splice(0);
  }
}

async function* read(source: StreamSource): AsyncGenerator<StreamEvent, object> {
  await loadWasm();
  const reader = new ReaderBinding();
  const events = (json: string): StreamEvent[] => JSON.parse(json);
  try {
    try {
      for await (const data of payloads(source)) yield* events(reader.push(data));
    } catch (error) {
      yield { type: "error", message: error instanceof Error ? error.message : String(error) };
    }
    yield* events(reader.end());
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
  read,
);
