// A widget's data, in the form that goes with its result.

import type { Source } from "#generated/wire.ts";
import { keep } from "./cache.ts";
import { dataName, digestOf } from "./files.ts";
import type { StoredSource } from "./wire.ts";

/** Some hosts refuse a result of over 150,000 characters. */
const INLINE_LENGTH = 32_768;

/** `key` is the client's own secret. A digest alone can be worked out by anyone who can guess the text. */
export async function storeSources(sources: Source[], key: string): Promise<StoredSource[]> {
  if (sources.reduce((length, { text }) => length + text.length, 0) <= INLINE_LENGTH) return sources;
  const store = async ({ text, ...names }: Source): Promise<StoredSource> => {
    const digest = digestOf(text);
    return (await keep(dataName(digest, key), text)) ? { ...names, digest, key } : { ...names, text };
  };
  return Promise.all(sources.map(store));
}
