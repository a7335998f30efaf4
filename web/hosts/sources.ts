// Reads what a call's `data` refers to. The text stays here: the host needs only its size and start.

import { DATA_BYTES } from "#generated/limits.ts";
import type { DataReading, Reference, Source } from "../../generated/wire.ts";
import { messageOf } from "./abort.ts";

/** Gives a reference's text. To refuse, it throws, or gives nothing. */
export type ReadData = (reference: string) => string | undefined | PromiseLike<string | undefined>;

/** For a reader that knows a size without reading. */
export class TooLarge extends Error {
  readonly bytes: number;

  constructor(bytes: number) {
    super(`${bytes} bytes`);
    this.bytes = bytes;
  }
}

const START_LENGTH = 400;

export function readingOf(text: string): { bytes: number; start: string } {
  // Each unit is at least a byte, so a text that is far too long need not be encoded.
  const bytes = text.length > DATA_BYTES ? text.length : new TextEncoder().encode(text).length;
  return { bytes, start: text.slice(0, START_LENGTH) };
}

/** It stops at the first refusal, and at the limit. */
export async function readSources(
  references: Reference[],
  read: ReadData,
  toolResult: (place: number) => string | undefined = () => undefined,
): Promise<{ sources: Source[]; readings: DataReading[] }> {
  const [sources, readings]: [Source[], DataReading[]] = [[], []];
  let total = 0;
  try {
    for (const { name, reference, place } of references) {
      if (total > DATA_BYTES) break;
      const text = place === null ? await read(reference) : toolResult(place);
      if (text == null) break;
      if (typeof text !== "string") throw new Error("it is not text");
      const reading = readingOf(text);
      total += reading.bytes;
      readings.push(reading);
      sources.push({ name, reference, text });
    }
  } catch (error) {
    readings.push(
      error instanceof TooLarge ? { bytes: error.bytes, start: "" } : { reason: messageOf(error) },
    );
  }
  return { sources, readings };
}
