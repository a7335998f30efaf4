// The page that holds the element. Its files come over the pipe, so nothing is served on a port.

import { readFile } from "node:fs/promises";
import html from "#built/headless.txt";
import { within } from "../element/fetching.ts";
import { Browser } from "./browser.ts";
import type { Page } from "./page.ts";

const SITE = "https://inlay.invalid/";
const ELEMENT = new URL("../element/", import.meta.url);
const FILE = /^(?:libraries\/)?[\w.-]+\.(js|wasm|txt)$/;
const TYPES: Record<string, string> = { js: "text/javascript", wasm: "application/wasm", txt: "text/plain" };
const ANSWER_MS = 2000;
const GREEDY_BYTES = 256 << 20;

/** Nothing, unless it is one of our own. */
async function fileAt(url: string): Promise<[type: string, body: Buffer] | undefined> {
  if (url === SITE) return ["text/html", Buffer.from(html)];
  const [name, extension = ""] = (url.startsWith(SITE) && FILE.exec(url.slice(SITE.length))) || [];
  const body = name && (await readFile(new URL(name, ELEMENT)).catch(() => undefined));
  return body ? [TYPES[extension] ?? "", body] : undefined;
}

export class Tab {
  readonly #browser = new Browser();
  readonly #loaded = this.#load();
  readonly close = this.#browser.close;

  async #load(): Promise<void> {
    const browser = this.#browser;
    await browser.openPage();
    browser.on("Fetch.requestPaused", ({ requestId, request }) => {
      this.#answer(requestId, request.url).catch(() => undefined);
    });
    // A command to a page that has crashed is never answered.
    browser.on("Inspector.targetCrashed", browser.close);
    await Promise.all([browser.send("Fetch.enable", {}), browser.send("Inspector.enable")]);
    await browser.send("Page.navigate", { url: SITE });
    await this.#evaluate("window.page ?? new Promise(loaded => addEventListener('load', () => loaded()))");
  }

  async #answer(requestId: string, url: string): Promise<void> {
    const [value, body] = (await fileAt(url)) ?? [];
    await (value && body
      ? this.#browser.send("Fetch.fulfillRequest", {
          requestId,
          responseCode: 200,
          responseHeaders: [{ name: "content-type", value }],
          body: body.toString("base64"),
        })
      : this.#browser.send("Fetch.failRequest", { requestId, errorReason: "BlockedByClient" }));
  }

  async #evaluate(expression: string): Promise<unknown> {
    const options = { expression, awaitPromise: true, returnByValue: true };
    const { result, exceptionDetails: thrown } = await this.#browser.send("Runtime.evaluate", options);
    if (thrown) throw new Error(thrown.exception?.description?.split("\n")[0] ?? thrown.text);
    return result.value;
  }

  async run<K extends keyof Page>(
    name: K,
    ...args: Parameters<Page[K]>
  ): Promise<Awaited<ReturnType<Page[K]>>> {
    await this.#loaded;
    return (await this.#evaluate(`page.${name}(...${JSON.stringify(args)})`)) as never;
  }

  async resize(width: number, height: number): Promise<void> {
    await this.#loaded;
    const metrics = { width, height, deviceScaleFactor: 1, mobile: false };
    await this.#browser.send("Emulation.setDeviceMetricsOverride", metrics);
  }

  /** Removes the widget. Fails if it has left the browser unfit for another, by a loop or by the memory that it holds. */
  async clear(): Promise<void> {
    if ((await within(ANSWER_MS, this.#browser.frameBytes())) > GREEDY_BYTES)
      throw new Error("It is greedy.");
    await this.run("clear");
  }

  /** A PNG, in base64. */
  async screenshot(width: number, height: number): Promise<string> {
    const clip = { x: 0, y: 0, width, height, scale: 1 };
    return (await this.#browser.send("Page.captureScreenshot", { clip })).data;
  }
}
