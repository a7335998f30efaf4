// `<inlay-widget>`: queues the host's calls, and passes them to the Rust card once it has loaded.

import cardCss from "#built/card.css.txt";
import { MountedCard } from "#built/client.js";
import { loadTalk } from "./assets.ts";
import { glue } from "./glue.ts";
import { Input } from "./input.ts";
import { client, stopWaiting, waitForClient } from "./loader.ts";
import { keepNoticesInView } from "./notices.ts";
import { clearPlaceholder, showPlaceholder } from "./placeholder.ts";
import type { Served } from "./served.ts";
import { browserStorage, type CardStorage } from "./storage.ts";
import type { Acceptance, FieldValue, InlayWidget, WidgetArgs, WidgetRemote } from "./types.ts";

export function defineElement(storage: CardStorage = browserStorage): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(cardCss);

  class Element extends HTMLElement implements InlayWidget {
    static observedAttributes = [
      "tool",
      "theme",
      "lang",
      "dir",
      "widget-id",
      "frame-url",
      "stall-ms",
      "scripts",
      "follow-ups",
      "frameless",
      "replaced",
    ];

    static readonly store = storage;
    declare static wasmUrl: Served["wasmUrl"];
    declare accepted?: Acceptance;
    declare remote?: WidgetRemote;
    declare resolve?: InlayWidget["resolve"];
    readonly #root = document.createElement("div");
    readonly #input = new Input();
    #card: MountedCard | undefined;
    #releaseNotices: (() => void) | undefined;
    #tool: string | null = null;
    #burst: ReturnType<typeof setTimeout> | undefined;
    #isScheduled = false;
    #isStale = false;

    constructor() {
      super();
      const shadow = this.attachShadow({ mode: "open" });
      shadow.adoptedStyleSheets = [sheet];
      shadow.append(this.#root);
    }

    push(delta: string): void {
      this.#input.push(String(delta ?? ""));
      this.#scheduleInput();
    }

    update(args: Partial<WidgetArgs>): void {
      this.#input.update(args ?? {});
      this.#scheduleInput();
    }

    async values(): Promise<FieldValue[]> {
      return (await loadTalk()).values(this);
    }

    accept(result?: Acceptance): void {
      this.accepted = result;
      const resultSeq = result?.resultSeq;
      this.#input.add({ kind: "accept", resultSeq: typeof resultSeq === "number" ? resultSeq : undefined });
      this.#schedule();
    }

    reject(message: string): void {
      this.#input.add({ kind: "reject", message: String(message ?? "") });
      this.#schedule();
    }

    cut(): void {
      this.#input.add({ kind: "cut" });
      this.#schedule();
    }

    connectedCallback(): void {
      if (!this.#card) this.dataset.state = "waiting";
      this.attributeChangedCallback();
    }

    disconnectedCallback(): void {
      this.#schedule();
    }

    attributeChangedCallback(): void {
      this.#isStale = true;
      this.#schedule();
    }

    /** All work waits for a microtask, so a listener that calls back in never finds Rust busy. */
    #schedule(): void {
      if (this.#isScheduled) return;
      this.#isScheduled = true;
      queueMicrotask(() => {
        this.#isScheduled = false;
        this.#flush();
      });
    }

    /** One read from a network holds many deltas, each in its own microtask. They draw as one. */
    #scheduleInput(): void {
      if (this.#burst !== undefined) return;
      const waitMs = this.#card?.burstMs();
      if (waitMs === undefined) this.#schedule();
      else this.#burst = setTimeout(this.#flush, waitMs);
    }

    readonly #flush = (): void => {
      clearTimeout(this.#burst);
      this.#burst = undefined;
      const tool = this.getAttribute("tool");
      if (this.#card && (!this.isConnected || tool !== this.#tool)) {
        this.#card.free();
        this.#releaseNotices?.();
        this.#card = undefined;
        this.#input.rewind();
      }
      if (this.isConnected && !client.isLoaded) {
        Element.wasmUrl ??= this.getAttribute("wasm-url");
        waitForClient(this.#flush);
        showPlaceholder(this, this.#root, client.failure);
        return;
      }
      stopWaiting(this.#flush);
      if (!this.isConnected) return;
      if (!this.#card) {
        this.#tool = tool;
        clearPlaceholder(this.#root);
        this.#card = new MountedCard(this, this.#root, glue, storage);
        this.#releaseNotices = keepNoticesInView(this);
      } else if (this.#isStale) this.#card.configure();
      this.#isStale = false;
      this.#input.feed(this.#card);
    };
  }

  customElements.define("inlay-widget", Element);
}
