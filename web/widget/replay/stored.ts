// A journal as the record holds it.

import type { Held } from "#generated/wire.ts";
import { Array, Error, JSON, Object } from "../builtins.ts";
import { isolated } from "../isolation.ts";
import type { Theme } from "../view.ts";
import type { Items } from "../work/storage.ts";
import type { Fingerprint } from "./fingerprint.ts";
import type { Step } from "./journal.ts";
import type { Seed } from "./random.ts";

export interface StoredJournal {
  /** Absent in the records of versions 1 and 2. */
  version?: 3;
  /** What it started from. Without `firstItems`, storage has not changed since. */
  seed?: Seed | undefined;
  firstItems?: Items | undefined;
  /** Empty if it outgrew its limit. */
  steps: Step[];
  /** When the widget was left, on its own clock. */
  at: number;
  /** The fingerprint of what it showed. There is none if the user did nothing. */
  print?: Fingerprint | undefined;
  /** The frame's size while the user worked, or empty if that changed on the way. */
  size?: string;
  /** How many files from outside it had. */
  files?: number | undefined;
  /** The one that `print` was taken in, and so the one to replay in. */
  theme?: Theme | undefined;
  /** It was changing by itself, as a clock or a game does. */
  isMoving?: boolean;
  /** It ends with an answer that the widget has yet to hear. It starts from its source, or from saved work. */
  answersFrom?: "source" | "work";
  /** Version 2: its storage when it was left, and each text that was typed. */
  items?: Items;
  typed?: { label: string; text: string }[];
  /** Version 1 kept nothing else. */
  controls?: [string, Held][];
}

/** A step is stored as its values in this order. */
const STEP_KEYS =
  "at type path details value weight field checksum timers frames lastFrame dates ticks ids caret".split(" ");

export function serialise(stored: StoredJournal): string {
  const pack = (step: Step): unknown[] => {
    const values = STEP_KEYS.map((key) => step[key as keyof Step]);
    return values.slice(0, values.findLastIndex((value) => value !== undefined) + 1);
  };
  return JSON.stringify({ ...stored, version: 3, steps: stored.steps.map(pack) });
}

/** Nothing, if there is none or it is corrupt. */
export const parseJournal = isolated((json: string): StoredJournal | undefined => {
  if (!json) return undefined;
  const { steps = [], ...rest } = JSON.parse(json);
  const unpack = (values: unknown[]): unknown =>
    Object.fromEntries(values.flatMap((value, index) => (value === null ? [] : [[STEP_KEYS[index], value]])));
  const stored = { at: 0, ...rest, steps: steps.map(unpack) };
  const lists = [stored.items, stored.typed, stored.firstItems, stored.controls];
  if (!lists.every((list) => Array.isArray(list ?? []))) throw new Error("A saved journal is corrupt.");
  return stored;
});
