// Follows the host's theme, locale, size and display mode.

import type { McpUiHostContext } from "@modelcontextprotocol/ext-apps";
import type { InlayWidget } from "../../../element/types.ts";
import { notify, on, request } from "./bridge.ts";

const root = document.documentElement;
/** The window is only as tall as the card, so no share of it can be kept for notices. */
const CARD_CSS =
  ".card:popover-open{padding:var(--safe-area,0)}.card:not(:popover-open) .notices{max-height:320px}";
const RIGHT_TO_LEFT = /^(ar|fa|he|ps|ur|yi)\b/i;

export class HostContext extends EventTarget {
  readonly #card: InlayWidget;
  readonly #sheet = new CSSStyleSheet();
  readonly #context: McpUiHostContext = {};
  #isAsking = false;

  constructor(card: InlayWidget, context: McpUiHostContext) {
    super();
    this.#card = card;
    card.shadowRoot?.adoptedStyleSheets.push(this.#sheet);
    this.#follow(context);
    on("ui/notifications/host-context-changed", (changed) => this.#follow(changed));
    new ResizeObserver(() => this.#tellHeight()).observe(document.body);
    const changes = { subtree: true, childList: true, attributeFilter: ["popover"] };
    new MutationObserver((records) => {
      if (records.some(({ attributeName }) => attributeName)) void this.#askMode();
      else this.#followMode();
    }).observe(card.shadowRoot as ShadowRoot, changes);
  }

  get theme(): "light" | "dark" {
    return this.#context.theme === "dark" ? "dark" : "light";
  }

  get #isFull(): boolean {
    return this.#context.displayMode === "fullscreen";
  }

  get #isCardFull(): boolean {
    return Boolean(this.#card.shadowRoot?.querySelector("[popover]"));
  }

  #follow(changed: McpUiHostContext): void {
    const before = this.theme;
    const {
      theme,
      locale,
      styles,
      safeAreaInsets: safe,
      availableDisplayModes,
    } = Object.assign(this.#context, changed);
    root.style.cssText = "";
    for (const [name, value] of Object.entries(styles?.variables ?? {}))
      if (name.startsWith("--")) root.style.setProperty(name, value ?? "");
    if (safe)
      root.style.setProperty("--safe-area", `${safe.top}px ${safe.right}px ${safe.bottom}px ${safe.left}px`);
    root.style.colorScheme = theme ?? "";
    Object.assign(root, { lang: locale ?? "en", dir: RIGHT_TO_LEFT.test(locale ?? "") ? "rtl" : "ltr" });
    for (const [name, value] of [
      ["theme", theme ?? "auto"],
      ["lang", root.lang],
    ] as const)
      this.#card.setAttribute(name, value);
    const canExpand = this.#isFull || availableDisplayModes?.includes("fullscreen");
    this.#sheet.replaceSync(CARD_CSS + (canExpand ? "" : ".expand{display:none}"));
    this.#followMode();
    if (this.theme !== before) this.dispatchEvent(new Event("theme"));
  }

  #tellHeight(): void {
    if (!this.#isCardFull)
      notify("size-changed", { height: Math.ceil(document.body.getBoundingClientRect().height) });
  }

  #followMode(): void {
    if (!this.#isAsking && this.#isFull !== this.#isCardFull)
      this.#card.shadowRoot?.querySelector<HTMLElement>(".expand")?.click();
  }

  async #askMode(): Promise<void> {
    if (this.#isAsking || this.#isFull === this.#isCardFull) return;
    this.#isAsking = true;
    const mode = this.#isCardFull ? "fullscreen" : "inline";
    const granted = await request<{ mode?: typeof mode }>("ui/request-display-mode", { mode }).catch(
      () => undefined,
    );
    this.#isAsking = false;
    this.#follow(granted?.mode ? { displayMode: granted.mode } : {});
  }
}
