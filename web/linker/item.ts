// The form in which files travel to a frame: JSON text that the shell can paste into a document.

import type { Named, Outside, SuppliedFile } from "../widget/protocol.ts";

/** A file's item, and the ids of the files that must come with it. */
export interface CachedFile {
  item: string;
  needs: string[];
}

export function itemOf(key: string, value: SuppliedFile | Named | Outside): string {
  return JSON.stringify([key, value]).replaceAll("<", "\\u003c");
}
