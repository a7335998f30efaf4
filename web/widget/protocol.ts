// What passes between the shell and a widget's document, beyond the generated card messages.

import type { Alias, Envelope, FromFrame, Library, ToFrame, View } from "#generated/wire.ts";

export type LibraryUrls = Partial<Record<Library, string>>;

/** A message and what travels beside it. */
export type Inbound = Envelope<ToFrame>;
export type Outbound = [envelope: Envelope<FromFrame>, attachment?: unknown];

/** How the runtime reaches its card. */
export interface Transport {
  post: (message: Outbound) => void;
  /** Called once. Messages that were posted before the other end is ready must wait for it. */
  open(receive: (message: Inbound) => void): void;
}

/** Written into a document ahead of the widget's source. */
export interface Boot {
  view: View;
  /** Absent for an inert document. */
  live?: { document: number; saved: string; aliases: (Alias & { url: string })[] };
}

/** Fired in a live document once the libraries behind its ES imports have run. */
export const IMPORTS_READY = "inlay-imports";
/** Fired in a widget's document when the theme changes. */
export const THEME_CHANGED = "inlay-theme";
