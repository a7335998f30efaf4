// Lets a host give a card the tables of a source, so that the card need not read the file again.

import type { Source } from "../../generated/wire.ts";

/** Another copy of this code finds it too. It is never stored, copied or compared. */
const TABLES = Symbol.for("inlay.tables");

/** Gives the JSON of `Tables`. */
type Supplier = () => string | Promise<string>;

export function supplyTables(source: Source, value: Supplier): Source {
  return Object.defineProperty(source, TABLES, { value });
}

export function supplierOf(source: Source): Supplier | undefined {
  return Reflect.get(source, TABLES);
}
