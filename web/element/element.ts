// `<inlay-widget>`: queues the host's calls, and passes them to the Rust card once it has loaded.

import cardCss from "#built/card.css.txt";
import { MountedCard } from "#built/client.js";
import { SAVED_KEY_PREFIX } from "#generated/limits.ts";
import { loadClient } from "./assets.ts";
import { glue } from "./glue.ts";
import { Input } from "./input.ts";
import { type Language, languageOf } from "./language.ts";
import type { InlayWidget, WidgetArgs, WidgetRemote } from "./types.ts";

let isLoaded = false;

/** Needs no WASM, since the WASM is what failed. */
function explain(error: unknown, language: Language): string {
  const cause = error instanceof Error ? error.message : String(error);
  const isPolicy = /content security|CSP|unsafe-eval/i.test(cause);
  if (language === "zh") {
    return isPolicy
      ? "无法显示小组件：此页面的内容安全策略缺少 script-src 'wasm-unsafe-eval'。"
      : `无法显示小组件：WebAssembly 加载失败。${cause}`;
  }
  return isPolicy
    ? "This widget cannot be shown: the page’s Content Security Policy lacks script-src 'wasm-unsafe-eval'."
    : `This widget cannot be shown: its WebAssembly did not load. ${cause}`;
}

/** Read here so that a reopened conversation has its shape before the WASM arrives. */
function rememberedHeight(id: string | null): number {
  try {
    const { collapsed, height } = JSON.parse(localStorage.getItem(SAVED_KEY_PREFIX + id) ?? "");
    return collapsed ? 0 : Number(height);
  } catch {
    return 0;
  }
}

export function defineElement(): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(cardCss);

  class Element extends HTMLElement implements InlayWidget {
    static observedAttributes = [
      "tool",
      "theme",
      "lang",
      "widget-id",
      "frame-url",
      "stall-ms",
      "scripts",
      "follow-ups",
      "frameless",
      "replaced",
    ];

    declare remote?: WidgetRemote;
    readonly #root = document.createElement("div");
    readonly #input = new Input();
    #card: MountedCard | undefined;
    #tool: string | null = null;
    #burst: ReturnType<typeof setTimeout> | undefined;
    #isScheduled = false;
    #isStale = false;
    #isLoading = false;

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

    accept(result?: { resultSeq?: number }): void {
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
      if (this.dataset.state === "streaming")
        this.#burst = setTimeout(() => this.#flush(), this.#card?.burstMs());
      else this.#schedule();
    }

    #flush(): void {
      clearTimeout(this.#burst);
      this.#burst = undefined;
      const tool = this.getAttribute("tool");
      if (this.#card && (!this.isConnected || tool !== this.#tool)) {
        this.#card.free();
        this.#card = undefined;
        this.#input.rewind();
      }
      if (!this.isConnected) return;
      if (!isLoaded) {
        this.#load();
        return;
      }
      if (!this.#card) {
        this.#tool = tool;
        this.#root.replaceChildren();
        this.#root.className = "";
        this.#root.style.cssText = "";
        this.#card = new MountedCard(this, this.#root, glue);
      } else if (this.#isStale) this.#card.configure();
      this.#isStale = false;
      this.#input.feed(this.#card, tool === "render_widget" ? "html" : "widget_code");
      this.#card.sync();
    }

    #load(): void {
      if (this.#isLoading) return;
      this.#isLoading = true;
      const height = this.hasAttribute("replaced") ? 0 : rememberedHeight(this.getAttribute("widget-id"));
      this.#root.className = height > 0 ? "loading remembered" : "loading";
      this.#root.style.height = `${height}px`;
      loadClient().then(
        () => {
          isLoaded = true;
          this.#flush();
        },
        (error) => {
          this.dataset.state = "failed";
          this.#root.className = "unloaded";
          this.#root.style.cssText = "";
          this.#root.role = "alert";
          this.#root.textContent = explain(error, languageOf(this));
        },
      );
    }
  }

  customElements.define("inlay-widget", Element);
}
