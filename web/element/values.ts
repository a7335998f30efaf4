// The calls to `values()` that a card has yet to answer.

import type { SharedValues } from "./types.ts";

const NOTHING: SharedValues = { values: [], isShared: false };

const waiting = new WeakMap<Element, Map<number, (answer: SharedValues) => void>>();
let lastRequest = 0;

export function requestValues(element: Element): Promise<SharedValues> {
  const requests = waiting.get(element) ?? new Map();
  waiting.set(element, requests);
  return new Promise((resolve) => requests.set(++lastRequest, resolve));
}

export function giveValues(element: Element, request: number, json: string): void {
  waiting.get(element)?.get(request)?.(JSON.parse(json));
  waiting.get(element)?.delete(request);
}

export function unansweredRequests(element: Element): number[] {
  return [...(waiting.get(element)?.keys() ?? [])];
}

/** For an element that cannot have a card. */
export function giveNoValues(element: Element): void {
  for (const resolve of waiting.get(element)?.values() ?? []) resolve(NOTHING);
  waiting.delete(element);
}
