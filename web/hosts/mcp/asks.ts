// Answers a view's requests.
//
// Threat: hosts hide this tool from the model, but the server cannot tell who called. So each request
// is checked and bounded, and reaches only the caller's own widgets.

import { readFile } from "node:fs/promises";
import initCleaner, { cleanCss, cleanHtml } from "#built/cleaner.js";
import { once } from "../../element/fetching.ts";
import { WIDTHS } from "../../headless/renderer.ts";
import {
  arrayOf,
  check,
  count,
  type Fields,
  objectOf,
  oneOf,
  optional,
  shape,
  string,
} from "../boundary/shape.ts";
import type { Client } from "./client.ts";
import { pieceOf } from "./files.ts";
import { jobFor } from "./measure.ts";
import {
  type Answer,
  type Asked,
  type Asks,
  type CachedSource,
  type StoredWidget,
  WORK_LENGTH,
} from "./wire.ts";

/** With its escapes, a piece stays under the 150,000 characters that some hosts allow a result. */
const PIECE_LENGTH = 90_000;

const CLEANER = new URL("../element/cleaner.wasm", import.meta.url);

const anObject = objectOf({});
const seq = shape("a widget's number", (value) => Number.isInteger(value) && value === Number(value) >>> 0);
const entries = shape("short text", (value) => typeof value === "string" && value.length <= WORK_LENGTH);
const source = objectOf<CachedSource>({
  name: string,
  reference: string,
  text: optional(string),
  digest: optional(string),
  key: optional(string),
});
const widget = objectOf<
  Pick<StoredWidget, "resultSeq" | "replaces" | "args" | "state" | "earlier" | "sources">
>({
  resultSeq: seq,
  replaces: optional(seq),
  args: anObject,
  state: optional(anObject),
  earlier: optional(arrayOf(objectOf({ resultSeq: seq, state: optional(anObject) }))),
  sources: optional(arrayOf(source)),
});

type Handler<K extends keyof Asks> = [
  fields: Fields<Asked<K>>,
  answer: (request: Asked<K>, client: Client) => Answer<K> | Promise<Answer<K>>,
];

const HANDLERS: { [K in keyof Asks]: Handler<K> } = {
  join: [{ args: optional(anObject) }, ({ args }, client) => client.join(args)],
  recall: [{ receipt: string }, ({ receipt }, client) => client.recall(receipt)],
  word: [{ widget, said: anObject }, ({ widget, said }, client) => client.word(widget, said)],
  lend: [{ widget, entries }, ({ widget, entries }, client) => client.lend(widget, entries).then(() => null)],
  borrow: [{ resultSeq: seq }, ({ resultSeq }, client) => client.borrow(resultSeq)],
  file: [{ name: string, from: count }, ({ name, from }) => pieceOf(name, from, PIECE_LENGTH)],
  tables: [{ source }, ({ source }, client) => client.tablesOf(source)],
  picture: [
    { widget, width: count, theme: oneOf("light", "dark") },
    async ({ widget, width, theme }, { renderer }) => {
      const job = await jobFor(widget, Math.min(Math.max(width, WIDTHS.least), WIDTHS.most), theme);
      return (await renderer.render(job, { picture: true })).picture ?? "";
    },
  ],
  clean: [
    { language: oneOf("html", "css"), text: string },
    async ({ language, text }) => {
      await once("cleaner", () => initCleaner({ module_or_path: readFile(CLEANER) }));
      return (language === "html" ? cleanHtml : cleanCss)(text);
    },
  ],
};

export async function answer(request: Record<string, unknown>, client: Client): Promise<string> {
  check(oneOf(...Object.keys(HANDLERS)), request.kind, "kind");
  const [fields, respond] = HANDLERS[request.kind as keyof Asks];
  check(objectOf<object>(fields), request, "request");
  client.session.noteViews();
  return JSON.stringify(await respond(request as never, client));
}
