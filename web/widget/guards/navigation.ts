// Links, forms and downloads. A blocked navigation destroys the widget in Chromium, so none may start.

import { ADDRESS_UNITS } from "#generated/limits.ts";
import {
  addEventListener,
  decodeURIComponent,
  document,
  Element,
  location,
  native,
  realm,
  String,
} from "../builtins.ts";
import { excerpt, send, sendWithinBudget } from "../channel.ts";
import { isolated, runEach } from "../isolation.ts";
import { patchMethod, patchValue } from "../patch.ts";
import { journal } from "../replay/journal.ts";
import { listen } from "../timing.ts";
import { flush } from "../work/saving.ts";
import { contentAt, rememberBlobs } from "./contents.ts";

function named(name: string): Element | undefined {
  return document.getElementById(name) ?? document.getElementsByName(name)[0];
}

/** A `%` that starts no escape, as in `#100%`, stands for itself. */
function decoded(name: string): string {
  try {
    return decodeURIComponent(name.replace(/%(?![\da-f]{2})/gi, "%25"));
  } catch {
    return name;
  }
}

function jumpTo(fragment: string): void {
  if (fragment === "#") return;
  // This gives `:target` and `hashchange` with no entry in the page's history.
  location.replace(`about:srcdoc${fragment}`);
  const name = fragment.slice(1);
  const target = named(name) ?? named(decoded(name));
  if (target) native(target).scrollIntoView();
}

function follow(href: string, download: string | null): void {
  if (href.startsWith("#")) jumpTo(href);
  else if (journal.isHolding) return;
  else if (/^(data|blob):/i.test(href)) {
    const blob = contentAt(href);
    if (blob) sendWithinBudget({ type: "download", name: excerpt(download ?? "") }, blob);
    else sendWithinBudget({ type: "link", url: excerpt(href, 100) });
  } else if (href)
    sendWithinBudget({ type: "link", url: excerpt(href.replace(/^\/\//, "https://"), ADDRESS_UNITS) });
}

function isLink(target: EventTarget): target is Element {
  return target instanceof Element && native(target).matches(":any-link");
}

function activate(link: Element): void {
  const href = link.getAttribute("href") ?? link.getAttribute("xlink:href") ?? "";
  follow(href.trim(), link.getAttribute("download"));
}

/** Runs `fallback` in place of the default action, unless one of the widget's handlers cancels. */
function replaceDefault(event: Event, fallback: () => void): void {
  const path = event.composedPath();
  const check = isolated((seen: Event): void => {
    if (seen !== event || (seen.currentTarget !== realm && !event.cancelBubble)) return;
    if (!event.defaultPrevented) {
      event.preventDefault();
      fallback();
    }
  });
  // Added now, so that each comes after the widget's own listeners on that target.
  for (const target of path) addEventListener.call(target, event.type, check, { once: true });
}

export function watchNavigation(): void {
  for (const type of ["click", "auxclick"] as const) {
    listen(type, (event) => {
      const link = event.composedPath().find(isLink);
      if (!link || /^\s*javascript:/i.test(link.getAttribute("href") ?? "")) return;
      replaceDefault(event, () => event.button < 2 && activate(link));
    });
  }
  listen("submit", (event) => {
    const method =
      event.submitter?.getAttribute("formmethod") ?? native(event.target as Element).getAttribute("method");
    if (method?.toLowerCase() !== "dialog") event.preventDefault();
  });
}

/** Scripts save files by clicking a link that is in no document, where no listener sees it. */
export function catchDetachedLinks(): void {
  rememberBlobs();
  const clickOn = (link: HTMLAnchorElement, original: () => unknown): unknown =>
    link.isConnected ? original() : activate(link);
  patchMethod("HTMLAnchorElement.prototype.click", (link, _, original) => clickOn(link, original));
  patchMethod("HTMLAnchorElement.prototype.dispatchEvent", (link, [event], original) =>
    (event as Event).type === "click" ? clickOn(link, () => original(event)) : original(event),
  );
  patchMethod("HTMLFormElement.prototype.submit", () => undefined);
  const open = (url: unknown): null => {
    follow(String(url ?? ""), null);
    return null;
  };
  patchValue("open", open);
  // Widgets written for claude.ai expect it.
  patchValue("openLink", open);
}

/** The shell counts loads, but a document that leaves while it is being parsed never had one. */
export function announceLeaving(): void {
  listen("pagehide", ({ persisted }) => {
    runEach(flush);
    if (!persisted) send({ type: "navigated", byUser: false });
  });
}
