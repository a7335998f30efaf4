// A widget's data, in the form that goes with its result.

import type { Source } from "#generated/wire.ts";
import { keep } from "./cache.ts";
import { dataName, digestOf } from "./files.ts";
import type { CachedSource } from "./wire.ts";

/** Some hosts refuse a result of over 150,000 characters. */
const INLINE_LENGTH = 32_768;

/** `key` is the client's own secret. A digest alone can be worked out by anyone who can guess the text. */
export function storeSources(sources: Source[], key: string): Promise<CachedSource[]> {
  const isSmall = sources.reduce((length, { text }) => length + text.length, 0) <= INLINE_LENGTH;
  const store = async ({ name, reference, text }: Source): Promise<CachedSource> => {
    const digest = isSmall ? undefined : digestOf(text);
    const isKept = digest && (await keep(dataName(digest, key), text));
    return isKept ? { name, reference, digest, key } : { name, reference, text };
  };
  return Promise.all(sources.map(store));
}
