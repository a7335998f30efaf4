// What one widget has had that does not ship: from its host's `resolve`, the cache or the network.

import { hashOf, isNever, reachableHosts } from "#built/linker.js";
import { LIBRARY_STALL_MS, OUTSIDE_BYTES } from "#generated/limits.ts";
import type { FileRequest, OutsideFile } from "#generated/wire.ts";
import { readBody } from "../../element/download.ts";
import { within } from "../../element/fetching.ts";
import type { InlayWidget } from "../../element/types.ts";
import { Failure } from "./failure.ts";
import { type Fetched, fetchFrom } from "./network.ts";
import { agreedHosts, keepFile, keptFile } from "./store.ts";

/**
 * Why files are wanted. Threat: a script signals by which files it asks for, and when. So the network
 * is reached only for `start`, before any script has run.
 */
export type Occasion = "start" | "script" | "download" | "preview";

export interface Body extends Fetched {
  /** Those that its own imports may come from. */
  hosts: string[];
  /** `resolve` gave it. */
  isHosted?: boolean;
}

export class OutsideFiles {
  readonly #element: InlayWidget;
  readonly #page: string;
  readonly #bodies = new Map<string, Promise<Body | undefined>>();
  readonly #sizes = new Map<string, number>();

  constructor(element: InlayWidget, page: string) {
    [this.#element, this.#page] = [element, page];
  }

  get #external(): string {
    return this.#element.getAttribute("external") ?? "";
  }

  /** Whether the user is to be told of the files that did not come. */
  get mayAsk(): boolean {
    return !isNever(this.#external);
  }

  get count(): number {
    return this.#sizes.size;
  }

  /** Nothing, if nobody has agreed to it. `parentHosts` are those of the file that names it. */
  get(
    { askHost, outside }: FileRequest,
    occasion: Occasion,
    parentHosts: string[],
  ): Promise<Body | undefined> {
    const key = outside?.address ?? askHost;
    if (!key || occasion === "preview") return Promise.resolve(undefined);
    const load = async (): Promise<Body | undefined> => {
      const hosted = askHost && occasion !== "download" ? await this.fromHost(askHost, key) : undefined;
      if (hosted || !outside || occasion === "script" || !this.mayAsk) return hosted;
      return this.#fromOutside(outside, occasion === "start", parentHosts);
    };
    // What did not come for one occasion may come for the next.
    const loading = this.#bodies.get(key)?.then((body) => body ?? load(), load) ?? load();
    this.#bodies.set(key, loading);
    return loading;
  }

  /** A host that fails has supplied nothing. */
  async fromHost(address: string, key: string): Promise<Body | undefined> {
    try {
      const response = await within(LIBRARY_STALL_MS, Promise.resolve(this.#element.resolve?.(address)));
      if (!response?.ok) return undefined;
      const blob = await readBody(response, this.#counter(key));
      return this.#admit(key, { blob, url: address, hosts: [], isHosted: true });
    } catch {
      return undefined;
    }
  }

  async tile({ address, hosts }: OutsideFile): Promise<Blob | undefined> {
    const fetched = this.mayAsk ? await fetchFrom(hosts, address, this.#counter(address)) : undefined;
    return fetched?.blob.type.startsWith("image/") ? fetched.blob : undefined;
  }

  async #fromOutside(file: OutsideFile, mayFetch: boolean, parentHosts: string[]): Promise<Body | undefined> {
    const { address, purpose } = file;
    // Data changes. A widget that is reopened shows what it showed, and a new one gets today's.
    const cacheKey = purpose === "data" ? `${hashOf(this.#page)} ${address}` : address;
    const [kept, agreed] = await Promise.all([keptFile(cacheKey), agreedHosts(address)]);
    const hosts = reachableHosts(this.#external, JSON.stringify(file), [
      ...new Set([...agreed, ...parentHosts]),
    ]);
    if (kept) return this.#admit(address, { ...kept, hosts });
    if (!mayFetch || hosts.length === 0) return undefined;
    const fetched = await fetchFrom(hosts, address, this.#counter(address));
    const body = this.#admit(address, { ...fetched, hosts });
    await keepFile(cacheKey, fetched);
    return body;
  }

  #checkRoom(key: string, bytes: number): void {
    let total = bytes;
    for (const [other, size] of this.#sizes) if (other !== key) total += size;
    if (total > OUTSIDE_BYTES) throw new Failure("too-large");
  }

  /** A file takes up room only once it is whole, so one that is too large costs the others nothing. */
  #counter(key: string): (bytes: number) => void {
    let read = 0;
    return (bytes) => {
      read += bytes;
      this.#checkRoom(key, read);
    };
  }

  #admit(key: string, body: Body): Body {
    this.#checkRoom(key, body.blob.size);
    this.#sizes.set(key, body.blob.size);
    return body;
  }
}
