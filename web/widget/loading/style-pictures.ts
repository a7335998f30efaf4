// Gives a picture to the CSS that a script has made. The linker has done so for the source's own.

import { document, Reflect, realm } from "../builtins.ts";
import { pictureAt } from "./files.ts";

const REMOTE_URL = /url\(\s*["']?((?:https:)?\/\/.*?)["']?\s*\)(?=[\s,;]|$)/g;

function supplied(whole: string, address: string): string {
  const picture = pictureAt(address);
  return picture ? `url("${picture}")` : whole;
}

/** `owner` is an element, a sheet or a rule. */
function supplyIn(owner: object): void {
  const style = Reflect.get(owner, "style");
  if (style instanceof realm.CSSStyleDeclaration) {
    for (const name of [...style]) {
      const value = style.getPropertyValue(name);
      const changed = value.replace(REMOTE_URL, supplied);
      if (changed !== value) style.setProperty(name, changed, style.getPropertyPriority(name));
    }
  }
  for (const rule of Reflect.get(owner, "cssRules") ?? []) supplyIn(rule);
}

/** Call it when the browser has refused an address that the card has supplied. */
export function supplyStylePictures(): void {
  for (const element of document.querySelectorAll('[style*="//"]')) supplyIn(element);
  for (const style of document.querySelectorAll("style"))
    if (style.sheet && /url\(\s*["']?(https:)?\/\//.test(style.textContent)) supplyIn(style.sheet);
}
