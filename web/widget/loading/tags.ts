// Script, stylesheet and picture tags: those in the source, and those that scripts make.
//
// The linker has edited the first kind. The browser refuses the second, by whichever API it was made,
// and that refusal is the one place where all of them can be met.

import { DISARMED_PREFIX, LOADER, TAG_NUMBER } from "#generated/markers.ts";
import type { Usage } from "#generated/wire.ts";
import {
  document,
  Event,
  HTMLLinkElement,
  HTMLScriptElement,
  Object,
  Promise,
  queueMicrotask,
  reportError,
  WeakSet,
} from "../builtins.ts";
import { rewriteWritten } from "../guards/connections.ts";
import { ABANDONED, blocked } from "../measure/faults.ts";
import { patchSetter } from "../patch.ts";
import { listen } from "../timing.ts";
import { apply } from "./apply.ts";
import { ask, askFor, awaited, use } from "./asking.ts";
import { isRemote, named, pictureAt } from "./files.ts";
import { link, ready } from "./modules.ts";
import { remotePicture, showPicture, showPlaceholder } from "./pictures.ts";
import { watchStyles } from "./styles.ts";

const WRITTEN_SCRIPT = /<script\b([^>]*?)\ssrc=(["']?)([^"'\s>]+)\2([^>]*)>/gi;

/** Elements whose `error` is now ours to fire, and the widget's to hear. */
const settled = new WeakSet<EventTarget>();
/** Scripts that wait for the card run in the order in which they were added. */
let queue: Promise<unknown> | undefined;
let lastWritten = 0;

/** Gives the tag its file, and then its `load` or `error`. */
function supply(tag: Element, usage: Usage, address: string): void {
  const found = use(usage, address);
  const report = (error: unknown): unknown => error === ABANDONED || reportError(error);
  const tell = (): void => {
    settled.add(tag);
    tag.dispatchEvent(new Event(found ? "load" : "error"));
    settled.delete(tag);
  };
  const running = usage === "module" && ready([address]);
  if (running) return void running.catch(report).then(tell);
  try {
    if (!found) blocked(address);
    else if (usage === "module") link([[address, []]]);
    else apply(found.id, tag, address);
  } catch (error) {
    report(error);
  }
  // A browser runs the file's own microtasks first.
  queueMicrotask(tell);
}

export function runTag(number: number): void {
  const tag = document.querySelector(`script[${TAG_NUMBER}="${number}"]`) as HTMLScriptElement | null;
  const address = tag?.getAttribute(`${DISARMED_PREFIX}src`)?.trim();
  if (!tag || !address) return;
  Object.defineProperty(tag, "src", { value: address, configurable: true });
  const isModule = /module/i.test(tag.type) && !tag.hasAttribute(`${DISARMED_PREFIX}classic`);
  supply(tag, isModule ? "module" : "script", address);
}

function supplyWhenAsked(tag: Element, usage: Usage, address: string): void {
  // At once if it can be, since the window's `load` waits for a tag in a plain page.
  if (!queue && named(usage, address)) return void supply(tag, usage, address);
  const turn = Promise.all([queue, askFor(usage, address)]).then(() => {
    if (queue === turn) queue = undefined;
    supply(tag, usage, address);
  });
  queue = awaited(turn);
}

/** A module that a script wrote, as Babel does. */
async function relink(tag: HTMLScriptElement): Promise<void> {
  const { script } = await ask({ usage: "script-text", subject: tag.text });
  const copy = Object.assign(document.createElement("script"), { type: "module", text: script ?? "" });
  settled.add(copy);
  document.head.append(copy);
}

async function supplyPicture(picture: Element, address: string): Promise<void> {
  await askFor("data", address);
  if (remotePicture(picture) !== address) return;
  const source = use("data", address) && pictureAt(address);
  if (source) return showPicture(picture, source);
  blocked(address, true);
  showPlaceholder(picture, address);
}

/** Returns whether the failure is now ours to deal with. */
function takeOver(tag: EventTarget): boolean {
  const picture = remotePicture(tag);
  if (picture) awaited(supplyPicture(tag as Element, picture));
  else if (tag instanceof HTMLLinkElement && tag.relList.contains("stylesheet")) {
    const address = tag.getAttribute("href");
    if (!isRemote(address)) return false;
    supplyWhenAsked(tag, "style", address.trim());
  } else if (tag instanceof HTMLScriptElement) {
    const [address, isModule] = [tag.getAttribute("src"), /module/i.test(tag.type)];
    if (isRemote(address)) supplyWhenAsked(tag, isModule ? "module" : "script", address.trim());
    else if (isModule && address === null) awaited(relink(tag));
    else return false;
  } else return false;
  return true;
}

/** A written script blocks the parser, so it must run before `write` returns. */
function withSupplied(markup: string): string {
  return markup.replace(WRITTEN_SCRIPT, (whole, before, _, address, after) => {
    if (!named("script", address)) return whole;
    const marks = `${TAG_NUMBER}=${--lastWritten} ${DISARMED_PREFIX}src="${address}"`;
    return `<script ${marks}${before}${after}>${LOADER}.tag(${lastWritten});`;
  });
}

export function supplyTags(): void {
  listen("error", (event) => {
    const { target, error } = event;
    if (error === ABANDONED) event.preventDefault();
    if (error === ABANDONED || (target && !settled.has(target) && takeOver(target)))
      event.stopImmediatePropagation();
  });
  // The failure of a picture that is not in the document reaches no listener of ours.
  patchSetter("HTMLImageElement.prototype.src", (_, address, set) => {
    set((typeof address === "string" && pictureAt(address)) || address);
  });
  rewriteWritten(withSupplied);
  const parsing = watchStyles((address, owner, isTag) => {
    if (isTag) supply(owner, "style", address);
    else if (named("style", address)) apply(use("style", address)?.id ?? "", owner);
  });
  listen("DOMContentLoaded", () => parsing.disconnect());
}
