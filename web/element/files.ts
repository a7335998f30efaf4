// Assembles exported files. The cleaner module decides what may stay in them.

import { cleanCss, cleanHtml } from "#built/cleaner.js";
import shell from "#built/shell.txt";
import standaloneScript from "#built/standalone.txt";
import type { ToFrame, View } from "#generated/wire.ts";
import { loadBaseCss, loadCleaner, loadLibraries } from "./assets.ts";

const STATIC_POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; form-action 'none'; base-uri 'none'";
const PAGE_CSS = ":root{background:var(--color-background-primary);overflow:auto;padding:16px}";
const FRAME_CSS =
  "body{display:grid;grid-template-rows:1fr auto;height:calc(100vh - 32px);max-width:960px;margin:auto;" +
  "color:var(--color-text-primary);font:14px var(--font-sans)}iframe{width:100%;height:100%;border:0}";

/** Parsed, cleaned markup. Nothing loads or runs in a parser's document. */
async function cleaned(markup: string): Promise<Document> {
  await loadCleaner();
  const parsed = new DOMParser().parseFromString(`<!doctype html><body>${cleanHtml(markup)}`, "text/html");
  for (const style of parsed.querySelectorAll("style")) style.textContent = cleanCss(style.textContent);
  return parsed;
}

function add(parent: Element, name: string, text: string, attributes: Record<string, string> = {}): void {
  const element = parent.ownerDocument.createElement(name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  parent.append(element);
}

function finish(page: Document, view: View, css: string): string {
  page.documentElement.lang = view.lang;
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

export async function staticFile(viewMessage: string, source: string): Promise<string> {
  const page = await cleaned(source);
  add(page.head, "meta", "", { "http-equiv": "Content-Security-Policy", content: STATIC_POLICY });
  return finish(
    page,
    JSON.parse(viewMessage).view,
    `${await loadBaseCss()}${PAGE_CSS}@layer inlay{body{max-width:960px;margin:auto}}`,
  );
}

export async function interactiveFile(view: string, run: string): Promise<string> {
  const message: Extract<ToFrame, { type: "run" }> = JSON.parse(run);
  const urls = await loadLibraries(message.page.libraries);
  const json = JSON.stringify({ shell, view: JSON.parse(view), run: message, urls }).replaceAll(
    "<",
    "\\u003c",
  );
  const page = document.implementation.createHTMLDocument();
  page.head.replaceChildren();
  add(page.body, "script", `const EXPORT=${json};${standaloneScript}`);
  add(page.body, "output", "");
  return finish(page, JSON.parse(view).view, PAGE_CSS + FRAME_CSS);
}
