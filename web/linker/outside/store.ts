// What the browser keeps of files from outside: the addresses that the user allowed, and the files.
// A store that is full, blocked or silent only means that the card asks or fetches again.

import { delMany, get, set, setMany, update } from "idb-keyval";
import { OUTSIDE_CACHE_BYTES } from "#generated/limits.ts";
import { within } from "../../element/fetching.ts";
import { outsideStore as store } from "../../element/outside-store.ts";
import type { Fetched } from "./network.ts";

const WAIT_MS = 4000;
/** The size of each file by its key, from the one used longest ago. */
const SIZES_KEY = "sizes";

/** What the store has refused. */
const allowedHere = new Map<string, string[]>();

function attempt<T>(task: () => Promise<T>): Promise<T | undefined> {
  return within(WAIT_MS, Promise.resolve().then(task)).catch(() => undefined);
}

/** `hosts` are all that the user was shown as they agreed. */
export async function allow(addresses: string[], hosts: string[]): Promise<void> {
  const entries = addresses.map((address): [string, string[]] => [`allowed ${address}`, hosts]);
  const isStored = await attempt(() => setMany(entries, store).then(() => true));
  if (!isStored) for (const address of addresses) allowedHere.set(address, hosts);
}

export async function agreedHosts(address: string): Promise<string[]> {
  return allowedHere.get(address) ?? (await attempt(() => get(`allowed ${address}`, store))) ?? [];
}

async function noteUse(key: string, bytes: number): Promise<void> {
  const dropped: string[] = [];
  const change = (sizes = new Map<string, number>()): Map<string, number> => {
    sizes.delete(key);
    let total = [...sizes.set(key, bytes).values()].reduce((sum, size) => sum + size);
    for (const [oldest, size] of sizes) {
      if (total <= OUTSIDE_CACHE_BYTES) break;
      total -= size;
      sizes.delete(oldest);
      dropped.push(`file ${oldest}`);
    }
    return sizes;
  };
  await update(SIZES_KEY, change, store);
  if (dropped.length > 0) await delMany(dropped, store);
}

export async function keptFile(key: string): Promise<Fetched | undefined> {
  const kept = await attempt(() =>
    get<{ bytes: ArrayBuffer; type: string; url: string }>(`file ${key}`, store),
  );
  if (!kept) return undefined;
  void attempt(() => noteUse(key, kept.bytes.byteLength));
  return { blob: new Blob([kept.bytes], { type: kept.type }), url: kept.url };
}

/** As bytes, since a private window in Safari stores no blob. */
export async function keepFile(key: string, { blob, url }: Fetched): Promise<void> {
  await attempt(async () => {
    const kept = { bytes: await blob.arrayBuffer(), type: blob.type, url };
    await Promise.all([set(`file ${key}`, kept, store), noteUse(key, blob.size)]);
  });
}
