// Reads a stored widget's data, for the server and for the view alike.

import type { Source } from "#generated/wire.ts";
import type { CachedSource } from "./wire.ts";

export async function sourceOf(
  { name, reference, text, digest, key }: CachedSource,
  fileText: (name: string) => Promise<string>,
): Promise<Source> {
  return { name, reference, text: text ?? (await fileText(`data/${digest}${key ? `/${key}` : ""}`)) };
}
