// Stores each file once in a conversation, however many widgets use it.

import type { Source, StoredSource } from "../../generated/wire.ts";
import { newTag } from "./widget-id.ts";

/** `earlier` is all that the conversation holds. An id is random, so no other file can come to have it. */
export function storedOnce(sources: StoredSource[], earlier: StoredSource[]): StoredSource[] {
  const held = [...earlier];
  return sources.map(({ text, ...rest }) => {
    const copy = held.find((other) => other.id !== undefined && other.text === text);
    const stored = copy ? { ...rest, id: copy.id } : { ...rest, id: newTag(), text };
    held.push(stored);
    return stored;
  });
}

/** Nothing, if the app has dropped the one copy of a file. It is never read afresh, since it may have changed. */
export function withTexts(sources: StoredSource[], all: StoredSource[]): Source[] | undefined {
  const textOf = ({ id, text }: StoredSource): string | undefined =>
    text ?? all.find((other) => id !== undefined && other.id === id && other.text !== undefined)?.text;
  const found = sources.map((source) => ({ ...source, text: textOf(source) }));
  return found.every((source): source is Source => source.text !== undefined) ? found : undefined;
}
