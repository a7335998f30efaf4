// Finds the stylesheets that the document's markup names, as it is parsed.

import { DISARMED_PREFIX, STAND_IN_PREFIX } from "#generated/markers.ts";
import { document, MutationObserver, native, realm, WeakSet } from "../builtins.ts";
import { isolated } from "../isolation.ts";

const LINKS = `link[rel=stylesheet i][${DISARMED_PREFIX}href],[${STAND_IN_PREFIX}link][rel=stylesheet i][href]`;
const IMPORT = /@import\s*(?:url\(\s*)?["']?([^\s"')]+)/g;

/** `isTag` is false for an `@import`. */
export type StyleListener = (address: string, owner: Element, isTag: boolean) => void;

/** A mutation is seen before the parser runs its next script, so that script finds the styles. */
export function watchStyles(listener: StyleListener): MutationObserver {
  const seen = new WeakSet<Element>();
  const look = isolated(() => {
    for (const owner of document.querySelectorAll(`${LINKS},style`)) {
      const element = native(owner);
      const isTag = element.localName !== "style";
      // The parser may not have reached a style's end.
      if (seen.has(owner) || !(isTag || (owner as HTMLStyleElement).sheet)) continue;
      seen.add(owner);
      const href = element.getAttribute(`${DISARMED_PREFIX}href`) ?? element.getAttribute("href") ?? "";
      if (isTag) listener(href, owner, true);
      else
        for (const [, address = ""] of element.textContent.matchAll(IMPORT)) listener(address, owner, false);
    }
  });
  const observer = new MutationObserver(look);
  observer.observe(realm.document, { subtree: true, childList: true });
  look();
  return observer;
}
