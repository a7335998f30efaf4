// Reads what a call's `data` refers to. The text stays here: the conversation needs only its shape.

import { DATA_BYTES } from "#generated/limits.ts";
import type { DataReading, Reference, Source, StoredSource } from "../../generated/wire.ts";
import { supplyTables } from "../tables/supplied.ts";
import { messageOf } from "./abort.ts";

type Content = string | Uint8Array | Blob;

/** Gives a reference's text, or a file's bytes. To refuse, it throws, or gives nothing. */
export type ReadData = (reference: string) => Content | undefined | PromiseLike<Content | undefined>;

/** For a reader that knows a size without reading. */
export class TooLarge extends Error {
  readonly bytes: number;

  constructor(bytes: number) {
    super(`${bytes} bytes`);
    this.bytes = bytes;
  }
}

/** An earlier release stored no shape. */
export function readingOf({ shape, text = "" }: StoredSource): DataReading {
  return (shape as DataReading | undefined) ?? { bytes: new TextEncoder().encode(text).length };
}

/** Unlike `instanceof`, these checks hold for a value from another realm. */
async function withinLimit(content: Content | ArrayBuffer, limit: number): Promise<string | Uint8Array> {
  const { size, byteLength } = Object(content);
  // Each unit is at least a byte, so a text that is far too long need not be encoded.
  const bytes = typeof content === "string" ? content.length : (size ?? byteLength);
  if (typeof bytes !== "number") throw new Error("it is not text, a Uint8Array or a Blob");
  if (bytes > limit) throw new TooLarge(bytes);
  if (typeof content === "string") return content;
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, bytes);
  return new Uint8Array("arrayBuffer" in content ? await content.arrayBuffer() : content);
}

/** It stops at the first refusal, and at the limit. */
export async function readSources(
  references: Reference[],
  read: ReadData,
  toolResult: (place: number) => string | undefined = () => undefined,
  limitBytes: number = DATA_BYTES,
): Promise<{ sources: Source[]; readings: DataReading[] }> {
  const [sources, readings]: [Source[], DataReading[]] = [[], []];
  let leftBytes = limitBytes;
  try {
    for (const { name, reference, place } of references) {
      const given = place === null ? await read(reference) : toolResult(place);
      if (given == null) break;
      const content = await withinLimit(given, leftBytes);
      const { text, shape, tables } = await (await import("./tables.ts")).read(content);
      const source = { name, reference, text, shape };
      leftBytes -= shape.bytes;
      readings.push(shape);
      // Only in a page does this very object reach a card.
      sources.push("document" in globalThis ? supplyTables(source, () => tables) : source);
    }
  } catch (error) {
    readings.push(error instanceof TooLarge ? { bytes: error.bytes } : { reason: messageOf(error) });
  }
  return { sources, readings };
}
