// What passes between the shell and a widget's document, beyond the generated card messages.

import type { Alias, Envelope, FromFrame, Library, Saved, Start, ToFrame, View } from "#generated/wire.ts";

export type LibraryUrls = Partial<Record<Library, string>>;

/** What the shell acts on itself, so that an exported file restores as a card does. */
export type ToShell =
  /** The replay did not give what was left. One that started with no size deserves another try. */
  | { type: "diverged"; wasHidden: boolean }
  /** Replay this state in the card's theme, and show that in my place. `null` calls it off. */
  | { type: "redraw"; state: string | null };

/** A message and what travels beside it. */
export type Inbound = Envelope<ToFrame>;
export type Outbound = [envelope: Envelope<FromFrame | ToShell>, attachment?: unknown];

/** How the runtime reaches its card. */
export interface Transport {
  post: (message: Outbound) => void;
  /** Null as the widget's code is entered, and then the milliseconds that it took. */
  pulse?: (spentMs: number | null) => void;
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
  aliases: (Alias & { url: string })[];
}

/** Fired in a live document once the libraries behind its ES imports have run. */
export const IMPORTS_READY = "inlay-imports";
/** Fired in a widget's document when the theme changes. */
export const THEME_CHANGED = "inlay-theme";
/** The window's property from which the capture script takes what the runtime lends it. */
export const CAPTURE_HOOK = "inlay-capture";
