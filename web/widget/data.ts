// `inlay.data` and `inlay.csv`. It runs just before the runtime, in a widget that mentions them.

import Papa from "papaparse";
import { Object, realm } from "./builtins.ts";

/** Each name and its text, which `web/talk/data.ts` writes around this script. */
declare const DATA: [string, string][];

function csv(text: string, options?: Papa.ParseConfig): unknown[] {
  const { data, meta } = Papa.parse(`${text}`, { header: true, skipEmptyLines: "greedy", ...options });
  // As d3 does, since models expect it.
  return Object.assign(data, { columns: meta.fields });
}

Object.assign(realm, { inlay: { data: Object.setPrototypeOf(Object.fromEntries(DATA), null), csv } });
