// Gives a widget its data, as `web/widget/data/` reads it.
//
// This is a bundle of its own, `data.js`, which the linker loads on first need.

import csvScript from "#built/csv.txt";
import type { Source } from "#generated/wire.ts";
import { inlineJson } from "../shell/inline-json.ts";
import { initTables, readFile } from "../tables/read.ts";
import { supplierOf } from "../tables/supplied.ts";
import { DATA_KEY, type Linkage } from "../widget/protocol.ts";
import { loadModule } from "./download.ts";
import { once } from "./fetching.ts";
import { servedAs } from "./served.ts";

/** The forms in which a source may read its data. */
interface Wanted {
  text: boolean;
  tables: boolean;
}

const read = new WeakMap<Source, string>();

async function readHere({ text }: Source): Promise<string> {
  await once("tables", () =>
    loadModule(servedAs("tables.wasm") ?? new URL("./tables.wasm", import.meta.url), initTables),
  );
  try {
    return readFile(text).tables;
  } catch (error) {
    // A host that reads no files has not refused it.
    return inlineJson({ tables: [], default: 0, problem: (error as Error).message });
  }
}

async function tablesOf(source: Source): Promise<string> {
  const tables = read.get(source) ?? (await (supplierOf(source)?.() ?? readHere(source)));
  read.set(source, tables);
  return tables;
}

/** Gives a linkage this data, in place of any that it had. */
export async function addData(linkage: Linkage, sources: Source[], wanted: Wanted): Promise<void> {
  if (sources.length === 0 && !/inlay\??\.(data|csv|table)|viz-chart/.test(linkage.page)) return;
  const entry = async (source: Source): Promise<string> => {
    const names = inlineJson([source.name, source.reference, wanted.text ? source.text : ""]);
    return `[${names},${wanted.tables ? await tablesOf(source) : null}]`;
  };
  const opening = `["${DATA_KEY}",`;
  const item = `${opening}[${await Promise.all(sources.map(entry))}]]`;
  linkage.items = [item, ...linkage.items.filter((other) => !other.startsWith(opening))];
  if (wanted.text) linkage.csvScript = csvScript;
}
