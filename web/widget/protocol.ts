// What passes between the shell and a widget's document, beyond the generated card messages.

import { LINKED_FILES } from "#generated/limits.ts";
import type {
  Envelope,
  FileRequest,
  FromFrame,
  Saved,
  Start,
  Tables,
  ToFrame,
  Usage,
  View,
} from "#generated/wire.ts";
import type { LibraryFile } from "./pack.ts";

/** A file in a frame. Only one that does not ship has bytes that are not text, or is a module that may `await`. */
export type SuppliedFile = LibraryFile & { isBase64?: boolean; isAsync?: boolean; isFontSheet?: boolean };
/** What one of the widget's addresses or specifiers stands for. The host's `resolve` gave one that `isHosted`. */
export type Named = { id: string; isHosted?: boolean } & Pick<FileRequest, "substitute" | "isImplied">;

/** For a file that `isBase64`. */
export function addressOf({ type, text }: SuppliedFile): string {
  return `data:${type};base64,${text}`;
}

export function keyOf(usage: Usage, name: string): string {
  return `${usage} ${name}`;
}

/** The key of the item that holds a widget's data. */
export const DATA_KEY = "data";
/** Its text is empty, or its tables are null, if the source has no use for them. */
export type SuppliedData = [[name: string, reference: string, text: string], Tables | null][];

/** The key of the item that says what a widget has that does not ship. */
export const OUTSIDE_KEY = "outside";
export interface Outside {
  /** Of the files that it starts with. */
  count: number;
  /** The patterns for tiles that the card will fetch. */
  tiles: string[];
}

/** Attached to `run`. An item is the JSON of `[id, SuppliedFile]`, `[key, Named]` or the data, safe inside a script element. */
export interface Linkage {
  page: string;
  /** Defines `inlay.csv`, for a source that may use it. It runs just before the runtime. */
  csvScript?: string;
  items: string[];
  /** For the card: a list of `MissingFile`, as JSON. */
  missing?: string;
}

/** A widget can ask for one file under any number of names, so their number is bounded. */
export function withItems(known: string[], more: string[]): string[] {
  return [...known, ...more.filter((item) => !known.includes(item))].slice(0, 4 * LINKED_FILES);
}

/**
 * What a live document asks for. The subject is a file's name, a tile's address, the address of data
 * that it has fetched before, or a module's text, which comes back with its imports linked.
 */
export type Load = { usage: Usage | "tile" | "data-again" | "script-text"; subject: string };

export const COMPILE_ONLY = "__inlayLibrary";

/** A library's script, in the one form in which it is both compiled early and run. */
export function runnable(text: string): string {
  return `${text}\n;var ${COMPILE_ONLY}`;
}

/** Attached to `libraries`, for a live document, and to `compile`. */
export interface Loaded {
  items: string[];
  script?: string;
  /** For this one request alone. Null is a refusal. */
  file?: SuppliedFile | null;
}

/** Attached to `libraries`, for an inert document. */
export interface PreviewStyles {
  /** Addresses that ship, and so are not to be reported as blocked. */
  names: string[];
  /** Absent if the document has had them all before. `items` is a JSON array. */
  files?: { items: string; tailwindConfig: unknown };
}

/** What the shell acts on itself, so that an exported file restores as a card does. */
export type ToShell =
  /** The replay did not give what was left. One that started with no size, or was left at another `width`, gets another try. */
  | { type: "diverged"; wasHidden: boolean; width: number | null }
  /** The document cannot wait for its files, so they must be written into it. */
  | { type: "hold-refused" }
  /** Open this work in the card's theme, and show that in my place. `null` calls it off. */
  | { type: "redraw"; saved: Saved | null }
  /** The user has answered a question in the card. Open this work, whose journal ends with the answer. */
  | { type: "reopen"; saved: Saved };

/** A message and what travels beside it. */
export type Inbound = Envelope<ToFrame> & { attachment?: unknown };
export type Outbound = [envelope: Envelope<FromFrame | ToShell>, attachment?: unknown];

/** How the runtime reaches its card. */
export interface Transport {
  post: (message: Outbound) => void;
  /** Null as the widget's code is entered, and then the milliseconds that it took. True and false enclose a dialog. */
  heartbeat?: (news: number | boolean | null) => void;
  /** Called once. Messages that were posted before the other end is ready must wait for it. */
  open(receive: (message: Inbound) => void): void;
}

/** Written into a document ahead of the widget's source. */
export interface Boot {
  view: View;
  /** Absent for an inert document. */
  live?: Live;
}

export interface Live {
  document: number;
  saved: Saved;
  start: Start;
  /** It is to replace a document that is still in use. */
  isRedraw: boolean;
  /** Whether a linked source's files are written into the document, or are to be awaited from the shell. */
  files: "none" | "written" | "awaited";
}

/** Fired in a widget's document when the theme changes. */
export const THEME_CHANGED = "inlay-theme";
/** The `type` of a style element that holds a library's fonts for downloads. */
export const FONTS_TYPE = "inlay/fonts";
