// Makes `prefers-color-scheme` answer with the card's theme. Not every engine passes it down.

import { Map, MediaQueryListEvent } from "../builtins.ts";
import { defineGetter, patchMethod } from "../patch.ts";
import { THEME_CHANGED } from "../protocol.ts";
import { listen } from "../timing.ts";
import { onView, view } from "../view.ts";
import { noteSchemeAsked } from "./copied-colours.ts";

const QUERY = /\(\s*prefers-color-scheme\s*:\s*(\w+)\s*\)/gi;
const written = new Map<MediaList, string>();

function answered(query: string): string {
  return query.replace(QUERY, (_, scheme) => `(min-width:${scheme === view.scheme ? 0 : 1e6}px)`);
}

export function followScheme(media: MediaList): void {
  const query = media.mediaText;
  if (answered(query) === query) return;
  written.set(media, query);
  media.mediaText = answered(query);
}

export function answerSchemeQueries(): void {
  patchMethod("matchMedia", (_, [media], original) => {
    const list = original(media) as MediaQueryList;
    if (answered(list.media) === list.media) return list;
    noteSchemeAsked(list);
    defineGetter(list, "matches", () => (original(answered(list.media)) as MediaQueryList).matches);
    listen(THEME_CHANGED, () => {
      list.dispatchEvent(new MediaQueryListEvent("change", { media: list.media, matches: list.matches }));
    });
    return list;
  });
}

export function keepSchemeRules(): void {
  onView(() => {
    for (const [media, query] of written) media.mediaText = answered(query);
  });
}
