// `inlay.data` and `inlay.table`, for a widget that mentions them.

import { Error, JSON, Object } from "../builtins.ts";
import { suppliedData } from "../loading/files.ts";
import { addMembers } from "../members.ts";
import { type Rows, rowsOf, sheetIn } from "./table.ts";

/** Call it once the document's files have come. */
export function provideData(): void {
  const entries = suppliedData();
  if (!entries) return;
  const texts = entries.map(([[name, , text]]) => [name, text]);
  // A model may give the file's own name, or its text, in place of the name in `data`.
  const table = (name: string, options?: { sheet?: string | number }): Rows => {
    const [found] = [0, 1, 2].flatMap((form) => entries.filter(([forms]) => name && forms[form] === name));
    if (found?.[1]) return rowsOf(sheetIn(found[1], found[0][0], options?.sheet));
    const names = JSON.stringify(texts.map(([name]) => name));
    throw new Error(`inlay.table was given no name from the call's data, which has ${names}`);
  };
  addMembers({ data: Object.setPrototypeOf(Object.fromEntries(texts), null), table });
}
