// The data in `createChat`'s messages. It is on a result, which is a message or one of its blocks.

import type { StoredSource } from "../../../generated/wire.ts";
import { storedOnce } from "../stored-sources.ts";

interface Part {
  content?: unknown;
  inlay?: { sources?: StoredSource[] };
}

function resultsIn(messages: Part[]): { sources: StoredSource[] }[] {
  const parts = messages.flatMap((message): Part[] =>
    Array.isArray(message?.content) ? [message, ...message.content] : [message],
  );
  return parts.flatMap((part) => (Array.isArray(part?.inlay?.sources) ? [part.inlay as never] : []));
}

export function sourcesIn(messages: object[]): StoredSource[] {
  return resultsIn(messages).flatMap(({ sources }) => sources);
}

/** Adds messages to a history. A file that it already holds is not stored again. */
export function append(history: object[], messages: object[]): void {
  const earlier = sourcesIn(history);
  for (const result of resultsIn(messages)) {
    result.sources = storedOnce(result.sources, earlier);
    earlier.push(...result.sources);
  }
  history.push(...messages);
}

/** A copy, with no text in any source that has an id, unless it `stays`. */
export function withoutTexts(messages: object[], stays?: (source: StoredSource) => boolean): object[] {
  const stripped = (part: Part): Part => {
    const sources = part?.inlay?.sources?.map((source) =>
      source.id && !stays?.(source) ? { ...source, text: undefined } : source,
    );
    const blocks = Array.isArray(part?.content) && { content: part.content.map(stripped) };
    return sources || blocks
      ? { ...part, ...blocks, ...(sources && { inlay: { ...part.inlay, sources } }) }
      : part;
  };
  return messages.map(stripped);
}
