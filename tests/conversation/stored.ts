// The work that cards have stored in a page's browser.

import { readDatabase } from "../support/store.ts";

/** By key. A new page opens the same work if it is given these in its `localStorage`. */
export const storedIn = (pageOrFrame) => pageOrFrame.locator(":root").evaluate(readDatabase);

/** Whether a record holds this text. A still copy of what was shown does not count. */
export function hasWork(items, text) {
  return Object.entries(items).some(
    ([key, record]) => key.startsWith("inlay:widget:") && record.includes(text),
  );
}

export const isStored = async (page, text) => hasWork(await storedIn(page), text);
