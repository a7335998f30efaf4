// `inlay.csv`: rows of text, as Papa Parse gives them. It is a script of its own, which runs just before the runtime.

import Papa from "papaparse";
import { Object, realm } from "../builtins.ts";

function csv(text: string, options?: Papa.ParseConfig): unknown[] {
  // Excel names its delimiter on a line before the header.
  const [hint = "", delimiter] = /^\ufeff?"?sep=(.)"?\r?\n/i.exec(text) ?? [];
  // Papa takes the first line's end for all, and files that were joined have both.
  const rows = `${text}`
    .slice(hint.length)
    .replace(/((?<![^,;|\t\n\ufeff])"(?:[^"]|"")*")|\r\n?/g, (_, quoted) => quoted ?? "\n");
  // A tie goes to the first, and a comma may be a decimal mark.
  const delimitersToGuess = ["\t", ";", "|", ","];
  const defaults = {
    header: true,
    skipEmptyLines: "greedy",
    newline: "\n",
    delimiter,
    delimitersToGuess,
  } as const;
  const { data, meta } = Papa.parse(rows, { ...defaults, ...options });
  // As d3 does, since models expect it.
  return Object.assign(data, { columns: meta.fields });
}

Object.assign(realm, { inlay: { csv } });
