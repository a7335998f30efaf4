// Shows a nested frame's markup, with its scripts off.
//
// This is no guard. `guards/markup.ts` has renamed the source's `srcdoc`, and what is set here passes
// through `guards/connections.ts` as a widget's own script would.

import { DISARMED_PREFIX, EMBED_TAGS } from "#generated/markers.ts";
import {
  DOMParser,
  document,
  Error,
  EventTarget,
  fetch,
  MutationObserver,
  native,
  Object,
  WeakMap,
} from "../../builtins.ts";
import { isolated } from "../../isolation.ts";
import { patchMethod, patchProperty } from "../../patch.ts";
import { listen, onMutation } from "../../timing.ts";
import { tellDenied } from "./denied.ts";

const RENAMED = /^&#x[57]3;rcdoc$/;
const CONNECTING = `base,link,meta,${EMBED_TAGS}`;
const CHANGES = { subtree: true, childList: true, attributes: true, characterData: true };

/** The markup without what would run, open a connection, or take the frame elsewhere. */
function still(markup: unknown): string {
  const page = new DOMParser().parseFromString(`${markup}`, "text/html");
  const root = native(page.documentElement);
  let hasScripts = false;
  for (const element of root.querySelectorAll("*")) {
    const part = native(element);
    const isScript = part.localName === "script";
    hasScripts ||= isScript || part.getAttributeNames().some((name) => name.startsWith("on"));
    if (isScript || part.matches(CONNECTING)) part.remove();
    else if (part.matches("a,area"))
      for (const name of ["href", "xlink:href"])
        if (part.hasAttribute(name)) part.setAttribute(name, "about:srcdoc#");
  }
  if (hasScripts) tellDenied("srcdoc");
  return root.outerHTML;
}

function renamedIn(frame: HTMLIFrameElement): Attr | undefined {
  return [...frame.attributes].find(({ name }) => RENAMED.test(name));
}

const fetched = new WeakMap<HTMLIFrameElement, string>();

/** No frame may load an address, but one of the widget's own can be read. */
async function showAddress(frame: HTMLIFrameElement): Promise<void> {
  const address = frame.getAttribute("src") ?? frame.getAttribute(`${DISARMED_PREFIX}src`) ?? "";
  if (!/^(blob|data):/.test(address) || fetched.get(frame) === address) return;
  fetched.set(frame, address);
  const body = await (await fetch(address)).blob();
  if (!body.type.startsWith("text/html")) throw new Error("not a page");
  const markup = await body.text();
  if (fetched.get(frame) === address) frame.srcdoc = markup;
}

function showRenamed(): void {
  for (const frame of document.querySelectorAll("iframe")) {
    const markup = renamedIn(frame)?.value;
    if (markup !== undefined && !frame.hasAttribute("srcdoc")) frame.srcdoc = markup;
    showAddress(frame).catch(() => tellDenied("<iframe src>"));
  }
}

const windows = new WeakMap<HTMLIFrameElement, { document: Document }>();

/** The real one has another origin, so reading it throws. What is written in this one is shown. */
function windowOf(frame: HTMLIFrameElement): { document: Document } {
  const known = windows.get(frame);
  if (known) return known;
  const page = new DOMParser().parseFromString(frame.srcdoc, "text/html");
  const show = (): void => {
    frame.srcdoc = page.documentElement?.outerHTML ?? "";
  };
  new MutationObserver(isolated(show)).observe(page, CHANGES);
  const idle = (): void => undefined;
  const members = { document: page, print: () => tellDenied("print"), focus: idle, postMessage: idle };
  const made = Object.assign(new EventTarget(), members);
  windows.set(frame, made);
  return made;
}

/** What assigning to `srcdoc` does. `load` is the guarded setter. */
export function showStill(frame: HTMLIFrameElement, markup: unknown, load: (html: string) => void): void {
  const { parentNode, nextSibling } = frame;
  const html = still(markup);
  // A frame that loads a second document in place adds a step to the host page's history.
  frame.remove();
  // This also stops its forms.
  frame.setAttribute("sandbox", "");
  load(html);
  if (parentNode) native(parentNode).insertBefore(frame, nextSibling);
}

export function showNestedFrames(): void {
  patchMethod("HTMLIFrameElement.prototype.setAttribute", (frame, [given, value], original) => {
    const name = `${given}`;
    if (name.toLowerCase() === "srcdoc") frame.srcdoc = `${value}`;
    else original(name, value);
  });
  patchProperty("HTMLIFrameElement.prototype.contentWindow", {
    get(): object {
      return windowOf(this as HTMLIFrameElement);
    },
  });
  patchProperty("HTMLIFrameElement.prototype.contentDocument", {
    get(): Document {
      return windowOf(this as HTMLIFrameElement).document;
    },
  });
  listen("DOMContentLoaded", showRenamed);
  onMutation(showRenamed);
}
