// What cards have stored in a page's browser.

/** By key. A new page opens the same work if it is given these in its `localStorage`. */
export function storedIn(page) {
  return page.locator(":root").evaluate(async () => {
    const outcome = (request) =>
      new Promise((resolve, reject) =>
        Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }),
      );
    const items = {};
    for (const { name } of await indexedDB.databases()) {
      if (!name.includes("inlay")) continue;
      const database = await outcome(indexedDB.open(name));
      for (const storeName of database.objectStoreNames) {
        const store = database.transaction(storeName).objectStore(storeName);
        const [keys, texts] = await Promise.all([store.getAllKeys(), store.getAll()].map(outcome));
        for (const [index, key] of keys.entries()) items[key] = texts[index];
      }
      database.close();
    }
    return items;
  });
}

/** Whether a record holds this text. A still copy of what was shown does not count. */
export function hasWork(items, text) {
  return Object.entries(items).some(
    ([key, record]) => key.startsWith("inlay:widget:") && record.includes(text),
  );
}

export const isStored = async (page, text) => hasWork(await storedIn(page), text);
