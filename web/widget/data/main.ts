// `inlay.data`, `inlay.table` and `inlay.csv`. It runs just before the runtime, in a widget that mentions them.

import type { Tables } from "#generated/wire.ts";
import { document, Error, JSON, Object, realm } from "../builtins.ts";
import { csv } from "./csv.ts";
import { type Rows, rowsOf, sheetIn } from "./table.ts";

/** As `web/element/data.ts` writes it. */
type Entry = [[name: string, reference: string, text: string], Tables | null];

const written = document.getElementById("inlay-data");
const entries: Entry[] = JSON.parse(written?.textContent ?? "[]");
written?.remove();

/** A model may give the file's own name, or its text, in place of the name in `data`. */
function table(name: string, options?: { sheet?: string | number }): Rows {
  const [found] = [0, 1, 2].flatMap((form) => entries.filter(([forms]) => name && forms[form] === name));
  if (found?.[1]) return rowsOf(sheetIn(found[1], found[0][0], options?.sheet));
  const names = JSON.stringify(entries.map(([[name]]) => name));
  throw new Error(`inlay.table was given no name from the call's data, which has ${names}`);
}

const data = Object.setPrototypeOf(Object.fromEntries(entries.map(([[name, , text]]) => [name, text])), null);

Object.assign(realm, { inlay: { data, table, csv } });
