// What the server and its view say to each other.

import type {
  EarlierVersion,
  Edit,
  EditedArguments,
  Scheme,
  Source,
  StateChange,
  WidgetRequest,
} from "#generated/wire.ts";

/** The tool that only views call. Its result is an answer, as JSON. */
export const VIEW_TOOL = "inlay_view";
export const META_KEY = "inlay/widget";
/** After this come a file's name, `?` and an offset. */
export const FILES_URI = "ui://inlay/files/";
/** After this comes a request's JSON, escaped. It is for those in `READ_ASKS`. */
export const ASKS_URI = "ui://inlay/asks/";
/** The requests that change nothing, which a view may therefore make by reading a resource. */
export const READ_ASKS: (keyof Asks)[] = ["recall", "borrow", "tables"];

/** The most of one widget's work that the server holds. */
export const WORK_LENGTH = 2 << 20;

/** If its text is too large to go in a result, `digest` and `key` find it in the server's cache. */
export type CachedSource = Pick<Source, "name" | "reference"> & {
  text?: string;
  digest?: string;
  key?: string;
};

/** A result's `_meta`, which hosts store with the chat. docs/mcp.md has the format. */
export interface Stored {
  version: 1;
  resultSeq: number;
  replaces?: number;
  /** An edit's whole result. */
  args?: EditedArguments;
  edits?: Edit[];
  state?: StateChange;
  /** Absent from what earlier releases stored. */
  earlier?: EarlierVersion[];
  sources?: CachedSource[];
}

/** All that is needed to draw a widget. A view sends it each time, since the server may have restarted. */
export type StoredWidget = Stored & { args: EditedArguments };

/** `next` is the offset of the rest. */
export interface Piece {
  text: string;
  next?: number;
}

/** Each kind of request, and its answer. */
export interface Asks {
  /** Finds the open call with these arguments. With none, it says that a view is streaming, ahead of its call. */
  join(request: { args?: object }): Stored | null;
  /** For a host that drops `_meta`. */
  recall(request: { receipt: string }): Stored | null;
  /** The texts to give the model. */
  word(request: { widget: StoredWidget; said: WidgetRequest }): string[];
  /** Holds a widget's work, as text that only views read, for the ones that will replace it. */
  lend(request: { widget: StoredWidget; entries: string }): null;
  borrow(request: { resultSeq: number }): string | null;
  picture(request: { widget: StoredWidget; width: number; theme: Scheme }): string;
  clean(request: { language: "html" | "css"; text: string }): string;
  /** A view has no WASM. The answer's text is the JSON of `Tables`. */
  tables(request: { source: CachedSource }): CachedSource;
  file(request: { name: string; from: number }): Piece;
}

export type Asked<K extends keyof Asks> = Parameters<Asks[K]>[0];
export type Answer<K extends keyof Asks> = ReturnType<Asks[K]>;
