// Keeps the page and the Node half in touch while cards are on show. dsh pushes a plugin nothing, so
// the page asks: for the settings, which may be saved at any time, and to say that it is watching.

import type { Remote } from "#generated/remote.ts";
import { FILES_PATH } from "../dsh.ts";

export type Attributes = Record<string, string | boolean>;

const EVERY_MS = 2000;

const listeners = new Set<(attributes: Attributes) => void>();
/** Each card gets the id of the process that holds its values. */
type Watcher = (holderId: string) => void;

const sessions = new Map<string, { cards: Set<Watcher>; holderId?: string; stop(): void }>();
let asking: Promise<void> | undefined;

/** Gives every card the attributes that the configuration now asks for, once the element is defined. */
export function settings(remote: Remote): Promise<void> {
  asking ??= Promise.all([remote.settings(), import(new URL(`${FILES_PATH}inlay.js`, document.baseURI).href)])
    .then(([{ followUps, tileHosts, values, ...same }]) => {
      for (const listener of listeners)
        listener({ ...same, "follow-ups": followUps, "tile-hosts": tileHosts, "shares-values": values });
    })
    .finally(() => {
      asking = undefined;
    });
  return asking;
}

export function onSettings(listener: (attributes: Attributes) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function startAsking(remote: Remote, sessionId: string): () => void {
  const tellCards = (holderId: string): void => {
    const session = sessions.get(sessionId);
    if (session) session.holderId = holderId;
    for (const card of session?.cards ?? []) card(holderId);
  };
  const ask = (): void => {
    // A hidden tab draws nothing, so no call should wait for it.
    if (!document.hidden)
      void Promise.allSettled([remote.watch(sessionId).then(tellCards), settings(remote)]);
  };
  const timer = setInterval(ask, EVERY_MS);
  document.addEventListener("visibilitychange", ask);
  ask();
  return () => {
    clearInterval(timer);
    document.removeEventListener("visibilitychange", ask);
  };
}

/** Call it for each card, and call what it returns when the card goes. */
export function watch(remote: Remote, sessionId: string, card: Watcher): () => void {
  const session = sessions.get(sessionId) ?? { cards: new Set(), stop: startAsking(remote, sessionId) };
  sessions.set(sessionId, session);
  session.cards.add(card);
  if (session.holderId) card(session.holderId);
  return () => {
    session.cards.delete(card);
    if (session.cards.size > 0) return;
    session.stop();
    sessions.delete(sessionId);
  };
}
