// Where a view's card keeps the user's work: with the host if it offers that, or else in the view's own storage.

import type { McpUiInitializeResult } from "@modelcontextprotocol/ext-apps";
import { RECORD_KEY_PREFIX, SHARING_KEY_PREFIX, STILL_KEY_PREFIX } from "#generated/limits.ts";
import { browserStorage } from "../../../element/storage.ts";
import type { WidgetStorage } from "../../../element/types.ts";
import { request } from "./bridge.ts";

const STATE_KEY = "inlay/storage";
/** Room that the work leaves, so that the sharing switch always fits. */
const RESERVED_BYTES = 200;

type Offer = McpUiInitializeResult["hostCapabilities"]["viewState"];

export function widgetId(resultSeq: number): string {
  return `mcp:${resultSeq}`;
}

function isSwitch(key: string): boolean {
  return key.startsWith(SHARING_KEY_PREFIX);
}

export class ViewStorage implements WidgetStorage {
  readonly #offer: Offer;
  /** A view with an opaque origin has none. */
  readonly #browser = browserStorage.get(STATE_KEY).then(
    () => browserStorage,
    () => undefined,
  );
  /** What the host holds. */
  #items: Map<string, string>;
  /** What could not be kept, and can still go to the widget's next version. */
  readonly #unkept = new Map<string, string | undefined>();
  #writing: Promise<unknown> = Promise.resolve();

  constructor({ hostCapabilities, hostContext }: McpUiInitializeResult) {
    this.#offer = hostCapabilities?.viewState;
    const stored = Object.entries(hostContext?.viewState?.[STATE_KEY] ?? {});
    this.#items = new Map(stored.filter(([, text]) => typeof text === "string"));
  }

  async get(key: string): Promise<string | undefined> {
    await this.#writing;
    const [browser, item] = [await this.#browser, this.#items.get(key)];
    if (!this.#offer) return browser ? browser.get(key) : item;
    // Each tab has its own copy of the host's state, so a switch that is off in another is only known here.
    return isSwitch(key) && (await browser?.get(key)) === "off" ? "off" : item;
  }

  set(key: string, text: string): Promise<void> {
    return this.#write(key, text);
  }

  remove(key: string): Promise<void> {
    return this.#write(key, undefined);
  }

  /** What the card last wrote, whether or not it was kept. */
  async latest(key: string): Promise<string | undefined> {
    const kept = await this.get(key);
    return this.#unkept.has(key) ? this.#unkept.get(key) : kept;
  }

  /** The view is about to go. */
  async finish(): Promise<void> {
    dispatchEvent(new Event("pagehide"));
    for (let awaited: unknown; awaited !== this.#writing; await new Promise((done) => setTimeout(done))) {
      awaited = this.#writing;
      await awaited;
    }
  }

  #write(key: string, text: string | undefined): Promise<void> {
    const written = this.#writing.then(async () => {
      this.#unkept.set(key, text);
      const browser = await this.#browser;
      const inBrowser = async (): Promise<void> =>
        text === undefined ? browser?.remove(key) : browser?.set(key, text);
      if (!this.#offer && browser) await inBrowser();
      else {
        if (isSwitch(key)) await inBrowser().catch(() => undefined);
        await this.#giveToHost(key, text);
      }
      this.#unkept.delete(key);
    });
    this.#writing = written.catch(() => undefined);
    return written;
  }

  /** If the work does not fit, the card drops its still copy and then its journal, and tries again. */
  async #giveToHost(key: string, text: string | undefined): Promise<void> {
    if (this.#items.get(key) === text) return;
    const items = new Map(this.#items);
    if (text === undefined) items.delete(key);
    else items.set(key, text);
    const state = { [STATE_KEY]: Object.fromEntries(items) };
    const isLarge = [RECORD_KEY_PREFIX, STILL_KEY_PREFIX].some((prefix) => key.startsWith(prefix));
    const bytes = new Blob([JSON.stringify(state)]).size + (text && isLarge ? RESERVED_BYTES : 0);
    if (!this.#offer || this.#offer.readOnly || bytes > this.#offer.maxBytes)
      throw new Error("The host has no room for it.");
    await request("ui/set-view-state", { state });
    this.#items = items;
  }
}
