// What `accept` says of where a widget came from, as the Rust card reads it.

import { forgetElement } from "#built/client.js";
import { client } from "./loader.ts";
import type { Acceptance, EarlierVersion, InlayWidget } from "./types.ts";

const numbers = new WeakMap<Element, number>();
const collected = new FinalizationRegistry<number>((number) => client.isLoaded && forgetElement(number));
let lastNumber = 0;

/** It names the record of an element with no `widget-id`. */
export function numberOf(element: Element): number {
  if (!numbers.has(element)) {
    numbers.set(element, ++lastNumber);
    collected.register(element, lastNumber);
  }
  return numbers.get(element) as number;
}

function objectOrNone(state: unknown): object | undefined {
  return typeof state === "object" && state !== null && !Array.isArray(state) ? state : undefined;
}

/** The nearest first. An element's own `previous` follows it. */
function earlierVersions(previous: Acceptance["previous"]): object[] {
  const versions = new Map<string | number, object | undefined>();
  for (let waiting = [previous ?? []].flat(); waiting.length > 0; ) {
    const version = waiting.shift() as EarlierVersion;
    if (!version) continue;
    const element = version instanceof Element ? (version as InlayWidget) : undefined;
    const { id, state } = (typeof version === "string" ? { id: version } : version) as {
      id: string;
      state?: object;
    };
    const owner = element ? element.getAttribute("widget-id") || numberOf(element) : `${id}`;
    if (versions.has(owner)) continue;
    versions.set(owner, objectOrNone(element ? element.accepted?.state : state));
    waiting = [...[element?.accepted?.previous ?? []].flat(), ...waiting];
  }
  return [...versions].map(([owner, state]) => ({ owner, state }));
}

export function originsOf({ edits, summary, sources, state, previous }: Acceptance = {}): string {
  const references = sources?.map(({ reference }) => reference);
  const origins = {
    edits: edits ?? [],
    summary: typeof summary === "string" ? summary : "",
    references: references ?? [],
    state: objectOrNone(state),
    earlier: earlierVersions(previous),
  };
  // Rust cannot read half a surrogate pair.
  return JSON.stringify(origins, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
}
