// The calls to `values()` that a card has yet to answer.

import type { SharedValues } from "./types.ts";

const NOTHING: SharedValues = { values: [], isShared: false };

/** Whether the user's next message is waiting for the answer. */
export type Asker = "message" | "app";

const waiting = new WeakMap<Element, Map<number, { asker: Asker; resolve(answer: SharedValues): void }>>();
let lastRequest = 0;

export function requestValues(element: Element, asker: Asker): Promise<SharedValues> {
  const requests = waiting.get(element) ?? new Map();
  waiting.set(element, requests);
  return new Promise((resolve) => requests.set(++lastRequest, { asker, resolve }));
}

export function giveValues(element: Element, request: number, json: string): void {
  waiting.get(element)?.get(request)?.resolve(JSON.parse(json));
  waiting.get(element)?.delete(request);
}

export function unansweredRequests(element: Element): number[] {
  return [...(waiting.get(element)?.keys() ?? [])];
}

/** For an element that has no card. It answers every request, or only one asker's. */
export function giveNoValues(element: Element, only?: Asker): void {
  const requests = waiting.get(element);
  for (const [request, { asker, resolve }] of requests ?? []) {
    if (only && asker !== only) continue;
    resolve(NOTHING);
    requests?.delete(request);
  }
}
