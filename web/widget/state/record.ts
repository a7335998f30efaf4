// What a widget keeps across a remount, and when the card is told of it.

import { WIDGET_STATE_UNITS } from "#generated/limits.ts";
import { document, JSON, Map, String } from "../builtins.ts";
import { send } from "../channel.ts";
import { later, throttled } from "../timing.ts";
import type { ControlValues } from "./controls.ts";

export type Area = "local" | "session";

export const areas: Record<Area, Map<string, string>> = { local: new Map(), session: new Map() };
let controls: ControlValues = new Map();
/** Saved values whose controls have not appeared yet. */
export let unrestored: ControlValues = new Map();
let isRestored = false;
let lastSaved = "";

function serialise(values: ControlValues): string {
  return JSON.stringify({ controls: [...values], local: [...areas.local], session: [...areas.session] });
}

export function loadState(json: string): void {
  try {
    const saved = JSON.parse(json || serialise(controls));
    [controls, areas.local, areas.session] = [
      new Map(saved.controls),
      new Map(saved.local),
      new Map(saved.session),
    ];
  } catch {
    // Corrupt state only loses the convenience.
  }
  unrestored = new Map(controls);
}

const saveNow = throttled(() => {
  let json = serialise(controls);
  // Long text goes first, so that one pasted essay does not cost every other value.
  for (let longest = WIDGET_STATE_UNITS; json.length > WIDGET_STATE_UNITS && longest > 0; longest >>= 2) {
    json = serialise(new Map([...controls].filter(([, value]) => String(value).length < longest)));
  }
  if (json !== lastSaved && json.length <= WIDGET_STATE_UNITS) send({ type: "save", state: json });
  lastSaved = json;
}, 30);

let isSaveDue = false;

export function saveStorage(): void {
  if (isSaveDue) return;
  isSaveDue = true;
  later(() => {
    isSaveDue = false;
    if (isRestored || document.readyState === "loading") saveNow();
  });
}

export function saveControls(shown: ControlValues): void {
  controls = new Map([...unrestored, ...shown]);
  if (controls.size > 0 || lastSaved) saveNow();
}

/** Sends what the widget stored while it was loading. */
export function noteRestored(): void {
  isRestored = true;
  if (areas.local.size + areas.session.size > 0) saveStorage();
}
