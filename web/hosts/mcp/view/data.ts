// A widget's data, from the server. That also reads its tables, since a view may not run WASM.

import type { Source } from "#generated/wire.ts";
import { supplyTables } from "../../../tables/supplied.ts";
import { sourceOf } from "../stored.ts";
import type { CachedSource } from "../wire.ts";
import { ask, fileText } from "./server.ts";

export async function fetchSource(source: CachedSource): Promise<Source> {
  const tables = async (): Promise<string> =>
    (await sourceOf(await ask("tables", { source }), fileText)).text;
  return supplyTables(await sourceOf(source, fileText), tables);
}
