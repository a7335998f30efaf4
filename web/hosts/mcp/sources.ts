// A widget's data, in the form that goes with its result.

import { createHash } from "node:crypto";
import type { Source } from "#generated/wire.ts";
import { keep } from "./cache.ts";
import { dataName } from "./files.ts";
import type { StoredSource } from "./wire.ts";

/** Some hosts refuse a result of over 150,000 characters. */
const INLINE_LENGTH = 32_768;

export async function storeSources(sources: Source[]): Promise<StoredSource[]> {
  if (sources.reduce((length, { text }) => length + text.length, 0) <= INLINE_LENGTH) return sources;
  const store = async ({ text, ...names }: Source): Promise<StoredSource> => {
    const digest = createHash("sha256").update(text).digest("hex");
    return (await keep(dataName(digest), text)) ? { ...names, digest } : { ...names, text };
  };
  return Promise.all(sources.map(store));
}
