// Notices text that a script keeps rewriting, such as a count on its way up, which is no result yet.

import { document, Element, MutationObserver, Set } from "../builtins.ts";

/** Call what it returns to stop, and to have the elements whose text changed more than once meanwhile. */
export function watchChangingText(): () => Set<Element> {
  const [changed, changedAgain] = [new Set<Element>(), new Set<Element>()];
  const observer = new MutationObserver((records) => {
    const elements = records.map(({ target }) => (target instanceof Element ? target : target.parentElement));
    for (const element of new Set(elements))
      if (element) (changed.has(element) ? changedAgain : changed).add(element);
  });
  observer.observe(document.documentElement, { subtree: true, childList: true, characterData: true });
  return () => {
    observer.disconnect();
    return changedAgain;
  };
}
