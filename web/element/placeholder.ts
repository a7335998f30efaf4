// What an element shows while it has no card: the room that the card will need, or why there is none.

import { FRAME_HEIGHT_MAX, RECORD_KEY_PREFIX } from "#generated/limits.ts";
import { languageOf } from "./language.ts";
import type { client, LoadFailure } from "./loader.ts";
import { storageOf } from "./storage.ts";
import type { InlayWidget } from "./types.ts";

/** The id whose height each placeholder has asked for. */
const askedFor = new WeakMap<Element, string>();

/** Read here so that a reopened conversation has its shape before the WASM arrives. */
async function takeRememberedHeight(element: InlayWidget, root: HTMLElement): Promise<void> {
  const id = element.getAttribute("widget-id");
  if (!id || askedFor.get(root) === id) return;
  askedFor.set(root, id);
  const { collapsed, height } = JSON.parse((await storageOf(element).get(RECORD_KEY_PREFIX + id)) ?? "{}");
  if (askedFor.get(root) !== id || collapsed || element.hasAttribute("replaced") || !(height > 0)) return;
  root.classList.add("remembered");
  root.style.height = `${Math.min(height, FRAME_HEIGHT_MAX)}px`;
}

function explain({ cause, isPolicy }: LoadFailure, element: Element): string {
  if (languageOf(element) === "zh") {
    return isPolicy
      ? "无法显示小组件：此页面的内容安全策略缺少 script-src 'wasm-unsafe-eval'。"
      : `无法显示小组件：WebAssembly 加载失败，将自动重试。如果一直失败，请刷新页面：应用可能已更新。${cause}`;
  }
  return isPolicy
    ? "This widget cannot be shown: the page’s Content Security Policy lacks script-src 'wasm-unsafe-eval'."
    : `This widget cannot be shown yet: its WebAssembly did not load, and will be tried again. If this goes on, reload the page: the app may have been updated. ${cause}`;
}

/** Returns the height that it was holding. */
export function clearPlaceholder(root: HTMLElement): number {
  const height = Number.parseInt(root.style.height, 10) || 0;
  askedFor.delete(root);
  root.replaceChildren();
  for (const name of root.getAttributeNames()) root.removeAttribute(name);
  return height;
}

export function showPlaceholder(
  element: InlayWidget,
  root: HTMLElement,
  { failure, isSlow }: typeof client,
): void {
  element.dataset.state = failure ? "failed" : "waiting";
  if (failure) {
    const text = explain(failure, element);
    // An alert is read out each time that it is written.
    if (root.textContent === text) return;
    clearPlaceholder(root);
    Object.assign(root, { className: "unloaded", role: "alert", textContent: text });
  } else {
    root.classList.add("loading");
    if (isSlow) {
      element.toggleAttribute("data-delayed", true);
      root.textContent = languageOf(element) === "zh" ? "正在下载…" : "Downloading…";
    }
    // The card reads the record again, and says so if it cannot.
    takeRememberedHeight(element, root).catch(() => undefined);
  }
}
