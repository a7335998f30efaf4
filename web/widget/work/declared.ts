// `inlay.state`. It is a plain object, so that it means what it would in any page, and it is
// compared with what was last saved.

import { STATE_UNITS } from "#generated/limits.ts";
import type { Saved, StateKey } from "#generated/wire.ts";
import { Array, Error, JSON, Map, Number, Object, Set } from "../builtins.ts";
import { excerpt, send } from "../channel.ts";
import { fault } from "../measure/faults.ts";
import { addMembers } from "../members.ts";
import { holdsCardNumber } from "./secret-text.ts";
import { secretTexts, withoutSecrets } from "./secrets.ts";

const { parse, stringify } = JSON;
const state: Record<string, unknown> = {};
/** As last saved. */
let keys = new Map<string, StateKey>();
/** Each key's JSON at the last look. What differs at the first look is the widget's start-up. */
const seen = new Map<string, string>();
/** The type of each default. */
const declared = new Map<string, string>();
/** A key that holds a secret's text before the user has typed it is no copy of it. */
const opening = new Map<string, string>();
let [isDeclared, hasStarted] = [false, false];
const dropped: string[] = [];
let onDeclare: () => void;

export function declares(): boolean {
  return isDeclared;
}

function typeOf(value: unknown): string {
  return value === null || value === undefined ? "" : Array.isArray(value) ? "array" : typeof value;
}

/** Plain assignment would give the key `__proto__` another meaning. */
function put(key: string, value: unknown): void {
  Object.defineProperty(state, key, { value, writable: true, enumerable: true, configurable: true });
}

/** Parts that keep a key up to date. They alone do not make a widget one that declares its state. */
const bound = new Map<Element & { value: unknown }, string>();

export function bindKey(part: Element & { value: unknown }, key: string): void {
  if (!key) return;
  bound.set(part, key);
  if (isDeclared) declare();
}

export function writeKey(key: string, value: number): void {
  if (declared.has(key)) put(key, value);
}

/** Shows in each part what a script or the saved state has put in its key. */
function followKeys(): void {
  for (const [part, key] of bound) {
    if (!part.isConnected) bound.delete(part);
    else if (Object.hasOwn(state, key) && state[key] !== part.value) part.value = state[key];
  }
}

function declare(given: object = {}): object {
  const defaults = { ...Object.fromEntries([...bound].map(([{ value }, key]) => [key, value])), ...given };
  if (!isDeclared) for (const [key, { json }] of keys) if (json) put(key, parse(json));
  for (const [key, initial] of Object.entries(defaults)) {
    if (declared.has(key)) continue;
    const [saved, type] = [keys.get(key), typeOf(initial)];
    declared.set(key, type);
    // A widget may keep text where its default is a number. That is wrong only if the default has changed.
    const types = [saved?.defaultType, typeOf(state[key]) || saved?.defaultType || type];
    const fits = !saved || !type || types.includes(type);
    if (!fits) dropped.push(key);
    if (!fits || (!saved && !Object.hasOwn(state, key))) put(key, initial);
    if (!fits) keys.delete(key);
  }
  isDeclared = true;
  followKeys();
  onDeclare();
  return state;
}

export function provideState(saved: Saved["state"], listener: () => void): void {
  [keys, onDeclare] = [new Map(saved), listener];
  addMembers({ state: declare });
}

class NotJson extends Error {}

function describe(value: unknown): string | undefined {
  if (typeof value === "number") return Number.isFinite(value) ? undefined : `${value}`;
  if (/^(function|symbol|bigint)$/.test(typeof value)) return `a ${typeof value}`;
  if (typeof value !== "object" || value === null || Array.isArray(value)) return undefined;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || prototype === Object.prototype
    ? undefined
    : `a ${prototype.constructor?.name}`;
}

/** Nothing, if it would not come back as it is. */
function jsonOf(key: string): string | undefined {
  // The value that `stringify` offers has been through `toJSON`, which makes a date pass for text.
  function check(this: Record<string, unknown>, name: string, value: unknown): unknown {
    const kind = describe(this[name]);
    if (kind) throw new NotJson(kind);
    return value;
  }
  try {
    return stringify(state[key], check) ?? "";
  } catch (error) {
    const kind = error instanceof NotJson ? `has ${error.message}` : "refers to itself";
    fault({ kind: "not-json", subject: excerpt(`state.${key}`), detail: excerpt(kind) });
    return undefined;
  }
}

function withoutSecretLeaves(key: string, json: string): string {
  const isCopied = (secret: string): boolean => {
    const written = stringify(secret).slice(1, -1);
    return json.includes(written) && !opening.get(key)?.includes(written);
  };
  const secrets = secretTexts().filter(isCopied);
  if (secrets.length === 0) return json;
  return stringify(parse(json), (_, value) => {
    if (typeof value === "number") return secrets.includes(`${value}`) ? 0 : value;
    return typeof value === "string" ? withoutSecrets(value, secrets) : value;
  });
}

function isWithheld(json: string, withheldTexts: string[]): boolean {
  // Only in text: a list of numbers is not written as a card is.
  const texts = /\d{4}/.test(json) ? (json.match(/"(?:[^"\\]|\\.)*"/g) ?? []) : [];
  return (
    texts.some(holdsCardNumber) || withheldTexts.some((text) => json.includes(stringify(text).slice(1, -1)))
  );
}

export interface StateLook {
  /** The keys that differ from the last look. */
  changed: string[];
  /** Some are not JSON, or there is too much. */
  isPartial: boolean;
}

/** Takes note of what has changed. */
export function lookAtState(): StateLook {
  if (!isDeclared) return { changed: [], isPartial: false };
  followKeys();
  for (const key of dropped.splice(0)) send({ type: "dropped", key });
  const all = [...new Set([...Object.keys(state), ...keys.keys()])].map((key) => [key, jsonOf(key)] as const);
  const units = all.reduce(
    (sum, [key, json]) => sum + key.length + (json ?? keys.get(key)?.json ?? "").length,
    0,
  );
  const isFirst = !hasStarted;
  hasStarted = true;
  if (units > STATE_UNITS) {
    fault({ kind: "state-too-large", amount: STATE_UNITS / 1024 });
    return { changed: [], isPartial: true };
  }
  const changed: string[] = [];
  for (const [key, json] of all) {
    if (json === undefined || json === seen.get(key)) continue;
    if (isFirst) opening.set(key, json);
    else changed.push(key);
    seen.set(key, json);
    const old = keys.get(key);
    const defaultType = declared.get(key) ?? old?.defaultType ?? "";
    const isChanged = !isFirst || old?.isChanged === true;
    if (json === "" && !declared.has(key)) keys.delete(key);
    else keys.set(key, { json, defaultType, isChanged, isWithheld: json === old?.json && old.isWithheld });
  }
  return { changed, isPartial: all.some(([, json]) => json === undefined) };
}

/** As of the last look. `withheldTexts` are those of the fields that are not sent. */
export function stateNow(withheldTexts: string[]): Saved["state"] {
  return [...keys].map(([key, saved]) => {
    const json = saved.json && withoutSecretLeaves(key, saved.json);
    return [
      key,
      {
        ...saved,
        json,
        isWithheld: saved.isWithheld || json !== saved.json || isWithheld(json, withheldTexts),
      },
    ];
  });
}
