// Notices text that a script keeps rewriting, such as a count on its way up, which is no result yet.

import { document, Element, MutationObserver, Set } from "../builtins.ts";

/** `changing` gathers the elements whose text changes more than once. */
export function watchChangingText(): { changing: Set<Element>; stopWatching: () => void } {
  const [changed, changedAgain] = [new Set<Element>(), new Set<Element>()];
  const observer = new MutationObserver((records) => {
    const elements = records.map(({ target }) => (target instanceof Element ? target : target.parentElement));
    for (const element of new Set(elements))
      if (element) (changed.has(element) ? changedAgain : changed).add(element);
  });
  observer.observe(document.documentElement, { subtree: true, childList: true, characterData: true });
  return { changing: changedAgain, stopWatching: () => observer.disconnect() };
}
