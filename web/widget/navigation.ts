// Links, forms and downloads. A blocked navigation destroys the widget in Chromium, so none may start.

import { excerpt, send, sendWithinBudget } from "./channel.ts";
import { wrapMethod } from "./patch.ts";
import { listen } from "./timing.ts";

const URL_LENGTH = 4000;
const read = fetch.bind(window);

function jumpTo(fragment: string): void {
  if (fragment === "#") return;
  // This gives `:target` and `hashchange` with no entry in the page's history.
  location.replace(`about:srcdoc${fragment}`);
  const name = decodeURIComponent(fragment.slice(1));
  (document.getElementById(name) ?? document.getElementsByName(name)[0])?.scrollIntoView();
}

function follow(href: string, download: string | null): void {
  if (href.startsWith("#")) jumpTo(href);
  else if (/^(data|blob):/i.test(href)) {
    read(href)
      .then((response) => response.blob())
      .then((blob) => sendWithinBudget({ type: "download", name: excerpt(download ?? "") }, blob))
      .catch(() => sendWithinBudget({ type: "link", url: excerpt(href, 100) }));
  } else if (href)
    sendWithinBudget({ type: "link", url: excerpt(href.replace(/^\/\//, "https://"), URL_LENGTH) });
}

function activate(link: Element): void {
  const href = link.getAttribute("href") ?? link.getAttribute("xlink:href") ?? "";
  follow(href.trim(), link.getAttribute("download"));
}

/** Runs `fallback` in place of the default action, unless one of the widget's handlers cancels. */
function replaceDefault(event: Event, fallback: () => void): void {
  const path = event.composedPath();
  const check = (seen: Event): void => {
    if (seen !== event || (seen.currentTarget !== window && !event.cancelBubble)) return;
    if (!event.defaultPrevented) {
      event.preventDefault();
      fallback();
    }
  };
  // Added now, so that each comes after the widget's own listeners on that target.
  for (const target of path) target.addEventListener(event.type, check, { once: true });
}

export function watchNavigation(): void {
  for (const type of ["click", "auxclick"] as const) {
    listen(type, (event) => {
      const link = event.composedPath().find((target) => (target as Element).matches?.(":any-link")) as
        | Element
        | undefined;
      if (!link || /^\s*javascript:/i.test(link.getAttribute("href") ?? "")) return;
      replaceDefault(event, () => event.button < 2 && activate(link));
    });
  }
  listen("submit", (event) => {
    const method =
      event.submitter?.getAttribute("formmethod") ?? (event.target as Element).getAttribute("method");
    if (method?.toLowerCase() !== "dialog") event.preventDefault();
  });
}

/** Scripts save files by clicking a link that is in no document, where no listener sees it. */
export function catchDetachedLinks(): void {
  const clickOn = (link: HTMLAnchorElement, original: () => unknown): unknown =>
    link.isConnected ? original() : activate(link);
  wrapMethod(HTMLAnchorElement.prototype, "click", (link, _, original) => clickOn(link, original));
  wrapMethod(HTMLAnchorElement.prototype, "dispatchEvent", (link, [event], original) =>
    (event as Event).type === "click" ? clickOn(link, () => original(event)) : original(event),
  );
  wrapMethod(HTMLFormElement.prototype, "submit", () => undefined);
  window.open = (url): null => {
    follow(String(url ?? ""), null);
    return null;
  };
}

/** The shell counts loads, but a document that leaves while it is being parsed never had one. */
export function announceLeaving(): void {
  listen("pagehide", ({ persisted }) => persisted || send({ type: "navigated", byUser: false }));
}
