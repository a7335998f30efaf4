// Gives a widget its data, and the script that reads it.
//
// This is a bundle of its own, `data.js`, which the linker loads on first need.

import script from "#built/data.txt";
import type { Source } from "#generated/wire.ts";
import { inlineJson } from "../shell/inline-json.ts";
import { initTables, readFile } from "../tables/read.ts";
import { supplierOf } from "../tables/supplied.ts";
import type { Linkage } from "../widget/protocol.ts";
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

/** Nothing, if the source has no use for it. */
export async function dataFor(sources: Source[], page: string, wanted: Wanted): Promise<Linkage["data"]> {
  if (sources.length === 0 && !/inlay\??\.(data|csv|table)/.test(page)) return undefined;
  const entry = async (source: Source): Promise<string> => {
    const names = inlineJson([source.name, source.reference, wanted.text ? source.text : ""]);
    return `[${names},${wanted.tables ? await tablesOf(source) : null}]`;
  };
  return { json: `[${await Promise.all(sources.map(entry))}]`, script };
}
