// The tables module, for a host. It is a chunk of its own that holds its WASM, so no app need serve a file for it.

import wasm from "#built/tables.bin";
import { once } from "../element/fetching.ts";
import { type FileRead, initTables, readFile } from "../tables/read.ts";

export async function read(content: string | Uint8Array): Promise<FileRead> {
  await once("tables", () => initTables({ module_or_path: wasm }));
  return readFile(content);
}
