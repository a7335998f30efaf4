// Reads a stored widget's data, for the server and for the view alike.

import type { Source } from "#generated/wire.ts";
import type { Stored } from "./wire.ts";

export function sourcesOf(stored: Stored, fileText: (name: string) => Promise<string>): Promise<Source[]> {
  return Promise.all(
    (stored.sources ?? []).map(async ({ name, reference, text, digest, key }) => ({
      name,
      reference,
      text: text ?? (await fileText(`data/${digest}${key ? `/${key}` : ""}`)),
    })),
  );
}
