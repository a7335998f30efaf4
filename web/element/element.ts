// `<inlay-widget>`: queues the host's calls, and passes them to the Rust card once it has loaded.

import cardCss from "#built/card.css.txt";
import { MountedCard } from "#built/client.js";
import { VERSION_LABEL } from "#generated/limits.ts";
import { glue } from "./glue.ts";
import { Input } from "./input.ts";
import { client, stopWaiting, waitForClient } from "./loader.ts";
import { keepNoticesInView } from "./notices.ts";
import { numberOf } from "./origins.ts";
import { clearPlaceholder, showPlaceholder } from "./placeholder.ts";
import type { Served } from "./served.ts";
import { listenToTabs } from "./tabs.ts";
import type {
  Acceptance,
  FieldValue,
  InlayWidget,
  SharedValues,
  WidgetArgs,
  WidgetRemote,
  WidgetStorage,
} from "./types.ts";
import { type Asker, giveNoValues, requestValues, unansweredRequests } from "./values.ts";

export function defineElement(): void {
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
      "external",
      "follow-ups",
      "frameless",
      "replaced",
      "shares-values",
    ];

    declare static wasmUrl: Served["wasmUrl"];
    declare accepted?: Acceptance;
    declare remote?: WidgetRemote;
    declare storage?: WidgetStorage;
    declare resolve?: InlayWidget["resolve"];
    readonly #root = document.createElement("div");
    readonly #input = new Input();
    #card: MountedCard | undefined;
    #releaseNotices: (() => void) | undefined;
    #tool: string | null = null;
    #burst: ReturnType<typeof setTimeout> | undefined;
    #isScheduled = false;
    #isStale = false;
    #isInPage = false;
    /** The latest call to `values()` that the card has been given. */
    #lastAsked = 0;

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
      return (await this.#readValues("app")).values.filter(({ label }) => label !== VERSION_LABEL);
    }

    async sharedValues(): Promise<FieldValue[] | undefined> {
      const { values, isShared } = await this.#readValues("message");
      return isShared ? values : undefined;
    }

    /** An element that is out of the page has a card for as long as this takes. */
    #readValues(asker: Asker): Promise<SharedValues> {
      this.#schedule();
      return requestValues(this, asker).finally(() => this.#schedule());
    }

    accept(result?: Acceptance): void {
      this.accepted = result;
      const resultSeq = result?.resultSeq;
      this.#input.add({
        kind: "accept",
        resultSeq: typeof resultSeq === "number" ? resultSeq : undefined,
        acceptance: result,
      });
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
      const requests = unansweredRequests(this);
      const isWanted = this.isConnected || requests.length > 0;
      const isMisplaced = this.#isInPage !== this.isConnected || tool !== this.#tool;
      if (this.#card && (!isWanted || isMisplaced)) {
        this.#card.free();
        this.#releaseNotices?.();
        this.#card = undefined;
        this.#input.rewind();
      }
      if (isWanted && !client.isLoaded) {
        Element.wasmUrl ??= this.getAttribute("wasm-url");
        waitForClient(this.#flush);
        showPlaceholder(this, this.#root, client);
        if (client.failure) giveNoValues(this);
        // The user's message must not wait. The card has not yet said that any values go with it.
        else if (client.isSlow) giveNoValues(this, "message");
        return;
      }
      stopWaiting(this.#flush);
      if (!isWanted) return;
      if (!this.#card) {
        [this.#tool, this.#isInPage, this.#lastAsked] = [tool, this.isConnected, 0];
        const height = clearPlaceholder(this.#root);
        listenToTabs();
        this.#card = new MountedCard(this, this.#root, glue, numberOf(this));
        if (height > 0) this.#card.reserve(height);
        this.#releaseNotices = keepNoticesInView(this);
      } else if (this.#isStale) this.#card.configure();
      this.#isStale = false;
      this.#input.feed(this.#card);
      for (const request of requests.filter((each) => each > this.#lastAsked)) {
        this.#card.askValues(request);
        this.#lastAsked = request;
      }
    };
  }

  customElements.define("inlay-widget", Element);
}
