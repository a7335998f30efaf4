// Gives the widget the page's language and direction, unless it has its own.

import type { View } from "#generated/wire.ts";
import { document, MutationObserver, realm } from "../builtins.ts";

const applied = { lang: "", dir: "" };
let latest: View;
/** It is called before the widget's first script runs. */
const parsing = new MutationObserver(() => applyLocale(latest));

function apply(name: keyof typeof applied, value: string): boolean {
  const root = document.documentElement;
  const isOurs = !root[name] || root[name] === applied[name];
  if (isOurs && root[name] !== value) root[name] = applied[name] = value;
  return isOurs;
}

export function applyLocale(view: View): void {
  const { body, documentElement: root } = document;
  latest = view;
  // The parser drops an attribute of the source's `<html>` that the root already has.
  if (!(body?.firstElementChild ?? body?.textContent.trim()))
    return void parsing.observe(realm.document, { childList: true, subtree: true });
  parsing.disconnect();
  apply("lang", view.lang);
  // A document that is in another language does not run the page's way.
  const isRtl = view.rtl && root.lang.startsWith(view.lang.slice(0, 2));
  root.toggleAttribute("data-inlay-rtl", apply("dir", isRtl ? "rtl" : "") && isRtl);
}
