// The state that a live document saves, and how the states of several tabs become one.

import type { Saved } from "#generated/wire.ts";
import { Array, Error, JSON, Map, Math, Object, Set } from "../builtins.ts";
import { isolated } from "../isolation.ts";
import type { Controls } from "../protocol.ts";
import type { Theme } from "../view.ts";
import type { Fingerprint } from "./fingerprint.ts";
import { isWork, type Step } from "./journal.ts";
import type { Seed } from "./random.ts";
import type { typed } from "./recorder.ts";
import { type Items, LOCAL, SESSION } from "./storage.ts";

export interface State {
  /** The widget's storage when it was left, and when each key changed. */
  items: Items;
  stamps: [string, number][];
  typed: typeof typed;
  /** What the journal started from. Without `firstItems`, storage has not changed since. */
  seed?: Seed;
  firstItems?: Items | undefined;
  /** Empty if the journal outgrew its limit. */
  steps: Step[];
  /** When it was left, on the widget's clock, and the last step that made a visible difference. */
  at: number;
  changedAt: number;
  /** The date of the last input. A tab also saves with none, so the order of writes says nothing. */
  workedOn: number;
  /** The fingerprint of what it showed. There is none if the user did nothing, or if no one tab showed it all. */
  print?: Fingerprint | undefined;
  /** The frame's size, or empty if it changed on the way. */
  size?: string;
  /** The one that `print` was taken in, and so the one to replay in. */
  theme?: Theme | undefined;
  /** It was changing by itself, as a clock or a game does. */
  isMoving?: boolean;
  /** Merged from tabs, with all that changed storage in its journal. */
  isWhole?: boolean;
  /** All that version 1 kept of the user's work. */
  controls?: Controls;
}

/** A step is stored as its values in this order. */
const STEP_KEYS =
  "at type path details value weight field checksum timers frames lastFrame dates ticks ids caret".split(" ");

export function serialise(state: State): string {
  const pack = (step: Step): unknown[] => {
    const values = STEP_KEYS.map((key) => step[key as keyof Step]);
    return values.slice(0, values.findLastIndex((value) => value !== undefined) + 1);
  };
  return JSON.stringify({ ...state, steps: state.steps.map(pack) });
}

function parse(json: string): State {
  const { local = [], session = [], steps = [], ...rest } = JSON.parse(json);
  const inArea = (area: string, items: Items): Items => items.map(([key, value]) => [area + key, value]);
  const unpack = (values: unknown[]): unknown =>
    Object.fromEntries(values.flatMap((value, index) => (value === null ? [] : [[STEP_KEYS[index], value]])));
  const items = [...inArea(LOCAL, local), ...inArea(SESSION, session)];
  const state = {
    items,
    stamps: [],
    typed: [],
    at: 0,
    changedAt: 0,
    workedOn: 0,
    ...rest,
    steps: steps.map(unpack),
  };
  const lists = [state.items, state.stamps, state.typed, state.firstItems ?? [], state.controls ?? []];
  if (!lists.every(Array.isArray)) throw new Error("A saved state is corrupt.");
  return state;
}

function idOf({ at, type }: Step): string {
  return at + type;
}

/** What one tab did that the other never saw. Typing that the other has thinned away is not. */
function ownWork(state: State, other: State): Step[] {
  const [shared, superseded] = [new Set(other.steps.map(idOf)), new Set<unknown>()];
  const isOwn = (step: Step): boolean => {
    if (!shared.has(idOf(step)))
      return isWork(step) && step.at <= state.changedAt && !superseded.has(step.field);
    if (step.field && step.type === "input") superseded.add(step.field);
    return false;
  };
  return state.steps.toReversed().filter(isOwn).reverse();
}

/** Each placed step follows the last shared one that came before it in its own tab. */
function interleave(kept: Step[], other: Step[], placed: Set<Step>): Step[] {
  const after = new Map(kept.map((step) => [idOf(step), [step]]));
  let run: Step[] | undefined;
  for (const step of other) {
    if (placed.has(step)) run?.push(step);
    else run = after.get(idOf(step)) ?? run;
  }
  return [...after.values()].flat();
}

function mergeStorage(older: State, newer: State): Pick<State, "items" | "stamps"> {
  const [items, stamps, olderItems] = [new Map(newer.items), new Map(newer.stamps), new Map(older.items)];
  for (const [key, stamp] of older.stamps) {
    if (stamp <= (stamps.get(key) ?? 0)) continue;
    stamps.set(key, stamp);
    const value = olderItems.get(key);
    if (value === undefined) items.delete(key);
    else items.set(key, value);
  }
  return { items: [...items], stamps: [...stamps] };
}

/**
 * One journal is kept whole. What the other tab set in other fields goes in where the two parted,
 * since the widget there is the one that its user saw. After a button it may not be, so the rest of
 * that tab's text is only offered back.
 */
function merge(older: State, newer: State, unplaced: State["typed"]): State {
  const rank = (steps: Step[]): number => (steps.some(({ field }) => !field) ? 2 : steps.length > 0 ? 1 : 0);
  const isOlderKept =
    rank(ownWork(older, newer)) > rank(ownWork(newer, older)) || (older.controls && !newer.print);
  const [kept, other] = isOlderKept ? [older, newer] : [newer, older];
  const taken = new Set(ownWork(kept, other).map(({ field }) => field));
  const offered = ownWork(other, kept);
  const button = offered.findIndex(({ field }) => !field);
  const placed = offered.slice(0, button < 0 ? undefined : button).filter(({ field }) => !taken.has(field));
  const known = new Set(kept.typed.map(({ field, text }) => field + text));
  const more = other.typed.filter(({ field, text }) => !known.has(field + text));
  const touched = new Set(offered.map(({ field }) => field));
  unplaced.push(...more.filter(({ field }) => touched.has(field) || other.steps.length === 0));
  const firstItems = kept.firstItems ?? kept.items;
  const merged = { ...kept, ...mergeStorage(older, newer), firstItems, typed: [...more, ...kept.typed] };
  if (placed.length === 0 || kept.steps.length === 0) return merged;
  const steps = interleave(kept.steps, other.steps, new Set(placed));
  const changedAt = Math.max(kept.changedAt, other.changedAt);
  return { ...merged, steps, changedAt, print: undefined, isWhole: placed.length === offered.length };
}

/** A corrupt state is left out. `unplaced` is other tabs' text, which the widget may not show. */
export function loadState({ others, widget }: Saved): { state: State | undefined; unplaced: State["typed"] } {
  const states = [...others, widget].flatMap((json) => (json && isolated(parse)(json)) || []);
  states.sort((a, b) => a.workedOn - b.workedOn);
  const unplaced: State["typed"] = [];
  const state =
    states.length > 0 ? states.reduce((older, newer) => merge(older, newer, unplaced)) : undefined;
  return { state, unplaced };
}
