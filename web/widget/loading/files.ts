// The files that the card has handed in, by id and by the names that the widget uses for them.

import type { Usage } from "#generated/wire.ts";
import { atob, JSON, Map, Uint8Array } from "../builtins.ts";
import {
  addressOf,
  DATA_KEY,
  keyOf,
  type Named,
  OUTSIDE_KEY,
  type Outside,
  type SuppliedData,
  type SuppliedFile,
} from "../protocol.ts";

const supplied = new Map<string, SuppliedFile | Named | SuppliedData | Outside>();
const { parse } = JSON;

/** `json` is an array of items. */
export function takeItems(json: string): void {
  for (const [key, value] of parse(json)) if (!supplied.has(key)) supplied.set(key, value);
}

export function forgetItems(): void {
  supplied.clear();
}

export function named(usage: Usage, name: string): Named | undefined {
  return supplied.get(keyOf(usage, name.trim())) as Named | undefined;
}

export function allNamed(): Named[] {
  return [...supplied.values()].filter((value) => "id" in value);
}

export function fileWith(id: string): SuppliedFile {
  return supplied.get(id) as SuppliedFile;
}

export function suppliedData(): SuppliedData | undefined {
  return supplied.get(DATA_KEY) as SuppliedData | undefined;
}

export function suppliedOutside(): Outside {
  return (supplied.get(OUTSIDE_KEY) as Outside | undefined) ?? { count: 0, tiles: [] };
}

/** The `data:` address of a picture that the card has supplied. */
export function pictureAt(address: string): string | undefined {
  const file = fileWith(named("data", address)?.id ?? "");
  return file?.isBase64 ? addressOf(file) : undefined;
}

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  // Safari has the quick way only from 18.2.
  return Uint8Array.fromBase64?.(base64) ?? Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
}

export function isRemote(address: string | null): address is string {
  return /^\s*(https?:)?\/\//i.test(address ?? "");
}
