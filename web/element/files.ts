// Assembles exported files. The cleaner module decides what may stay in them.
//
// This is a bundle of its own, `files.js`, which is loaded on the first export.

import baseCss from "#built/base.css.txt";
import standaloneCss from "#built/standalone.css.txt";
import standaloneScript from "#built/standalone.txt";
import type { View } from "#generated/wire.ts";
import type { Export } from "../shell/standalone.ts";
import { wordsIn } from "../shell/words.ts";
import type { Linkage } from "../widget/protocol.ts";
import { clean } from "./cleaner.ts";
import { languageFor } from "./language.ts";

const STATIC_POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; form-action 'none'; base-uri 'none'";
const PAGE_CSS = ":root{overflow:auto}@layer inlay{:root{background:var(--color-background-primary)}}";
const MARGIN_CSS = ":root{padding:16px}";

/** Parsed, cleaned markup. Nothing loads or runs in a parser's document. */
async function cleaned(markup: string): Promise<Document> {
  const parsed = new DOMParser().parseFromString(
    `<!doctype html><body>${await clean("html", markup)}`,
    "text/html",
  );
  for (const style of parsed.querySelectorAll("style"))
    style.textContent = await clean("css", style.textContent);
  return parsed;
}

function add(parent: Element, name: string, text: string, attributes: Record<string, string> = {}): void {
  const element = parent.ownerDocument.createElement(name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  parent.append(element);
}

function setRtl(root: HTMLElement): void {
  root.dir = "rtl";
  root.toggleAttribute("data-inlay-rtl");
}

function finish(page: Document, view: View, css: string): string {
  // A copy of the frame has both already.
  if (!page.documentElement.lang) {
    page.documentElement.lang = view.lang;
    if (view.rtl) setRtl(page.documentElement);
  }
  add(page.head, "meta", "", { charset: "utf-8" });
  add(page.head, "meta", "", { name: "viewport", content: "width=device-width" });
  add(page.head, "title", view.title);
  add(page.head, "style", `@layer inlay{:root{${view.variables}}}${css}`);
  return `<!doctype html>\n${page.documentElement.outerHTML}`;
}

export async function svgFile(markup: string): Promise<string> {
  const drawing = (await cleaned(markup)).querySelector("svg");
  if (!drawing) throw new Error("no <svg> element");
  return new XMLSerializer().serializeToString(drawing);
}

/** Puts in place what `web/widget/capture/html.ts` carried past the cleaner. All of it has been cleaned. */
function unpack(page: Document): void {
  for (const part of [page.documentElement, page.body]) {
    const carrier = page.querySelector(`[data-inlay-carries=${part.localName}]`);
    carrier?.removeAttribute("data-inlay-carries");
    for (const { name, value } of carrier?.attributes ?? []) part.setAttribute(name, value);
    carrier?.remove();
  }
  for (const field of page.querySelectorAll("textarea[value]")) {
    // The parser drops the first line break.
    field.textContent = `\n${field.getAttribute("value")}`;
    field.removeAttribute("value");
  }
  for (const link of page.querySelectorAll("a[data-inlay-file]")) {
    const [, name = "", content] =
      /^(.*)\ndata:[^,]*?((?:;base64)?,.*)$/is.exec(link.getAttribute("data-inlay-file") ?? "") ?? [];
    link.removeAttribute("data-inlay-file");
    if (!content) continue;
    // The type is never the widget's own, so the file can only be saved.
    link.setAttribute("href", `data:application/octet-stream${content}`);
    link.setAttribute("download", name);
  }
}

async function staticPage(viewMessage: string, markup: string, css = ""): Promise<string> {
  const page = await cleaned(markup);
  unpack(page);
  add(page.head, "meta", "", { "http-equiv": "Content-Security-Policy", content: STATIC_POLICY });
  return finish(
    page,
    JSON.parse(viewMessage).view,
    `${baseCss}${PAGE_CSS}${css}@layer inlay{body{max-width:960px;margin:auto}}`,
  );
}

/** `markup` is the frame's copy of the widget or, where there is no frame, its source. */
export function staticFile(viewMessage: string, markup: string): Promise<string> {
  return staticPage(viewMessage, markup, MARGIN_CSS);
}

export async function interactiveFile(
  viewMessage: string,
  runMessage: string,
  shell: string,
  link: ((page: string) => Promise<Linkage>) | undefined,
  stillMarkup: string | undefined,
): Promise<string> {
  const [view, run] = [JSON.parse(viewMessage), JSON.parse(runMessage)];
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const linkage = await link?.(run.page);
  const still = stillMarkup && (await staticPage(viewMessage, stillMarkup));
  const content: Export = {
    id,
    shell,
    view,
    run,
    linkage,
    still,
    words: wordsIn(languageFor(view.view.lang)),
  };
  const page = document.implementation.createHTMLDocument();
  page.head.replaceChildren();
  add(
    page.body,
    "script",
    `const EXPORT=${JSON.stringify(content).replaceAll("<", "\\u003c")};${standaloneScript}`,
  );
  return finish(page, view.view, PAGE_CSS + MARGIN_CSS + standaloneCss);
}
