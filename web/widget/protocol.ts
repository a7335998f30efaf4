// What passes between the shell and a widget's document, beyond the generated card messages.

import { LINKED_FILES } from "#generated/limits.ts";
import type {
  Envelope,
  FileRequest,
  FromFrame,
  Saved,
  Start,
  ToFrame,
  Usage,
  View,
  WidgetPart,
} from "#generated/wire.ts";
import type { LibraryFile } from "./pack.ts";

/** A file in a frame. Only the host's `resolve` gives bytes that are not text. */
export type SuppliedFile = LibraryFile & { isBase64?: boolean };
/** What one of the widget's addresses or specifiers stands for. */
export type Named = { id: string } & Pick<FileRequest, "substitute" | "isImplied">;

export function keyOf(usage: Usage, name: string): string {
  return `${usage} ${name}`;
}

/** Attached to `run`. An item is the JSON of `[id, SuppliedFile]` or `[key, Named]`, safe inside a script element. */
export interface Linkage {
  page: string;
  /** Defines `inlay`, for a source that uses it. It runs just before the runtime. */
  dataScript?: string;
  items: string[];
}

/** A widget can ask for one file under any number of names, so their number is bounded. */
export function withItems(known: string[], more: string[]): string[] {
  return [...known, ...more.filter((item) => !known.includes(item))].slice(0, 4 * LINKED_FILES);
}

/** What a live document asks for: a file, or a module's text with its imports linked. */
export type Load = { usage: Usage; name: string } | { script: string };

export const COMPILE_ONLY = "__inlayLibrary";

/** A library's script, in the one form in which it is both compiled early and run. */
export function runnable(text: string): string {
  return `${text}\n;var ${COMPILE_ONLY}`;
}

/** Attached to `libraries`, for a live document, and to `compile`. */
export interface Loaded {
  items: string[];
  script?: string;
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
  /** The replay did not give what was left. One that started with no size deserves another try. */
  | { type: "diverged"; wasHidden: boolean }
  /** The document cannot wait for its files, so they must be written into it. */
  | { type: "hold-refused" }
  /** Replay this state in the card's theme, and show that in my place. `null` calls it off. */
  | { type: "redraw"; state: string | null };

/** What a field holds. */
export type Value = string | boolean | string[];
export type Controls = [key: string, value: Value][];

/** A field that the user has set. */
export interface Entered {
  /** These two find it again in another version of the widget. */
  key: string;
  identity: string;
  /** As the user reads it. */
  label: string;
  value: string;
  held: Value;
}

export interface Entries {
  entered: Entered[];
  /** The keys of fields that the browser filled in. */
  withheld: string[];
  /** Of every field, set or not. */
  identities: string[];
}

/** Where an earlier version's entry goes. */
export interface Place {
  key?: string;
  /** The user has set that field in this version. */
  isSet?: boolean;
  /** It has none, but a field with its own key would do. */
  later?: boolean;
}

/** By its position in the frame, or else by its place in reading order. */
export interface PickRequest {
  kind: "part";
  at?: [x: number, y: number];
  index?: number;
}

export interface Picked {
  index: number;
  box: [x: number, y: number, width: number, height: number];
  part: Partial<WidgetPart>;
}

/** The page posts it to the shell, with a port for the answer. Only `web/talk/` reads that, so it bypasses the card. */
export type InspectRequest =
  | { kind: "entries" }
  | ({ kind: "place" } & Omit<Entries, "withheld">)
  | { kind: "enter"; controls: Controls }
  | PickRequest;

/** A message and what travels beside it. */
export type Inbound = Envelope<ToFrame | { type: "inspect"; request: InspectRequest; port: MessagePort }> & {
  attachment?: unknown;
};
export type Outbound = [envelope: Envelope<FromFrame | ToShell>, attachment?: unknown];

/** How the runtime reaches its card. */
export interface Transport {
  post: (message: Outbound) => void;
  /** Null as the widget's code is entered, and then the milliseconds that it took. */
  heartbeat?: (spentMs: number | null) => void;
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
