// What an element shows while it has no card: the room that the card will need, or why there is none.

import { FRAME_HEIGHT_MAX, SAVED_KEY_PREFIX } from "#generated/limits.ts";
import type { Saved } from "#generated/wire.ts";
import { languageOf } from "./language.ts";
import type { LoadFailure } from "./loader.ts";
import { cardStorage } from "./storage.ts";

/** Read here so that a reopened conversation has its shape before the WASM arrives. */
function rememberedHeight(element: Element): number {
  if (element.hasAttribute("replaced")) return 0;
  try {
    const key = SAVED_KEY_PREFIX + element.getAttribute("widget-id");
    const { collapsed, height }: Saved = JSON.parse(cardStorage().get(key) ?? "");
    return collapsed ? 0 : Math.min(height, FRAME_HEIGHT_MAX);
  } catch {
    return 0;
  }
}

function explain({ cause, isPolicy }: LoadFailure, element: Element): string {
  if (languageOf(element) === "zh") {
    return isPolicy
      ? "无法显示小组件：此页面的内容安全策略缺少 script-src 'wasm-unsafe-eval'。"
      : `无法显示小组件：WebAssembly 加载失败，将自动重试。${cause}`;
  }
  return isPolicy
    ? "This widget cannot be shown: the page’s Content Security Policy lacks script-src 'wasm-unsafe-eval'."
    : `This widget cannot be shown yet: its WebAssembly did not load, and will be tried again. ${cause}`;
}

export function clearPlaceholder(root: HTMLElement): void {
  root.replaceChildren();
  for (const name of root.getAttributeNames()) root.removeAttribute(name);
}

export function showPlaceholder(
  element: HTMLElement,
  root: HTMLElement,
  failure: LoadFailure | undefined,
): void {
  element.dataset.state = failure ? "failed" : "waiting";
  if (failure) {
    const text = explain(failure, element);
    // An alert is read out each time that it is written.
    if (root.textContent === text) return;
    clearPlaceholder(root);
    Object.assign(root, { className: "unloaded", role: "alert", textContent: text });
  } else {
    const height = rememberedHeight(element);
    root.className = height > 0 ? "loading remembered" : "loading";
    root.style.height = `${height}px`;
  }
}
