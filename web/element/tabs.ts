// Tells the cards in every tab, this one included, of a change in the store that cannot wait for their next reading.

import { clear } from "idb-keyval";
import { forgetWork as forgetInCards, noteSwitch } from "#built/client.js";
import { client } from "./loader.ts";
import { outsideStore } from "./outside-store.ts";
import { removeRecords } from "./storage.ts";

/** The id of a widget whose sharing switch was set, or the start of the ids that are being forgotten. */
type News = { switched: string } | { forgotten: string };

let channel: BroadcastChannel | undefined;

function tellCards(news: News): void {
  if (!client.isLoaded) return;
  if ("switched" in news) noteSwitch(`${news.switched}`);
  else forgetInCards(`${news.forgotten}`);
}

export function listenToTabs(): BroadcastChannel {
  channel ??= Object.assign(new BroadcastChannel("inlay"), {
    onmessage: ({ data }: MessageEvent<News>): void => tellCards(data),
  });
  return channel;
}

export function tellTabs(news: News): void {
  listenToTabs().postMessage(news);
  tellCards(news);
}

/**
 * Removes the work that this browser has saved in one conversation's widgets, or with no id in all.
 * Cards that are open start again empty. An app's own `storage` is left to the app.
 */
export async function forgetWork(conversationId?: string): Promise<void> {
  const idStart = conversationId === undefined ? "" : `${conversationId}/`;
  // First so that no card writes its record back, and then so that none keeps what it has just read.
  tellTabs({ forgotten: idStart });
  await removeRecords(idStart).finally(() => tellTabs({ forgotten: idStart }));
  // They belong to no one conversation. A browser that blocks the store has none.
  if (conversationId === undefined) await clear(outsideStore).catch(() => undefined);
}
