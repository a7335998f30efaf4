// Cuts a stream's chunks into events. Its first character tells SSE from JSON, since headers often lie.

import { createParser } from "eventsource-parser";
import { EVENT_UNITS } from "#generated/limits.ts";
import { unlessAborted } from "../abort.ts";
import { check, textOrObject } from "../boundary/shape.ts";
import type { Chunks } from "./chunks.ts";

interface Framing {
  feed(text: string): void;
  end(): void;
}

const SAMPLE_LENGTH = 200;

function refuseLong(): never {
  throw new Error(`An event in the stream is over the limit of ${EVENT_UNITS >> 20} Mi characters.`);
}

function serverSentEvents(emit: (data: string) => void): Framing {
  let [start, hasEvents, sinceEvent] = ["", false, 0];
  const parser = createParser({
    onEvent({ data }) {
      [hasEvents, sinceEvent] = [true, 0];
      emit(data);
    },
  });
  return {
    feed(text): void {
      start += text.slice(0, SAMPLE_LENGTH - start.length);
      sinceEvent += text.length;
      parser.feed(text);
      if (sinceEvent > EVENT_UNITS) refuseLong();
    },
    end(): void {
      if (!hasEvents && !/^(:|data|event|id|retry)/.test(start))
        throw new Error(`The server’s answer is not a stream of events. It begins: ${start}`);
    },
  };
}

/** One value on each line, as an SDK's `toReadableStream()` writes, or else one value in all. */
function jsonValues(emit: (data: string) => void): Framing {
  let held = "";
  let hasLines: boolean | undefined;
  return {
    feed(text): void {
      for (const part of text.split(/(?<=\n)/)) {
        held += part;
        if (held.length > EVENT_UNITS) refuseLong();
        if (!part.endsWith("\n")) continue;
        hasLines ??= held.trimEnd().endsWith("}");
        if (!hasLines) continue;
        emit(held);
        held = "";
      }
    },
    end: () => emit(held),
  };
}

/** The JSON of each event. It just ends when the signal is aborted. */
export async function* payloads(chunks: Chunks, signal?: AbortSignal): AsyncGenerator<string> {
  const data: string[] = [];
  const decoder = new TextDecoder();
  let framing: Framing | undefined;
  const feed = (text: string): void => {
    const fed = framing ? text : text.trimStart();
    if (fed) framing ??= (fed.startsWith("{") ? jsonValues : serverSentEvents)((each) => data.push(each));
    framing?.feed(fed);
  };
  for (;;) {
    const step = await unlessAborted(chunks.next(), signal);
    if (!step) return;
    if (step.done) break;
    const chunk = step.value;
    check(textOrObject, chunk, "Each chunk of the stream");
    if (typeof chunk === "string") feed(chunk);
    // Unlike `instanceof`, this holds for a buffer from another realm.
    else if ("byteLength" in Object(chunk)) feed(decoder.decode(chunk as ArrayBuffer, { stream: true }));
    else data.push(JSON.stringify(chunk));
    yield* data.splice(0);
  }
  framing?.end();
  yield* data;
}
