// What the browser has stored for a page.

import { until } from "./server.ts";

/** Runs in the page. Every key and text of Inlay's database, as an object. */
export async function readDatabase() {
  const settled = (request) =>
    new Promise((resolve, reject) =>
      Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }),
    );
  // Opening it first would make it, with no store.
  if (!(await indexedDB.databases()).some(({ name }) => name === "inlay")) return {};
  const database = await settled(indexedDB.open("inlay"));
  const store = database.transaction("records").objectStore("records");
  const [keys, texts] = await Promise.all([store.getAllKeys(), store.getAll()].map(settled));
  database.close();
  return Object.fromEntries(keys.map((key, index) => [key, texts[index]]));
}

/** All of the database and of `localStorage`. */
export async function storedText(page) {
  const all = [await page.evaluate(readDatabase), await page.evaluate(() => ({ ...localStorage }))];
  return all.flatMap(Object.entries).flat().join("\n");
}

/** Waits until a record whose `widget-id` starts so has this text. */
export function reachesStore(page, text, idStart = "") {
  const has = ([key, json]) => key.startsWith(`inlay:widget:${idStart}`) && json.includes(text);
  return until(async () => Object.entries(await page.evaluate(readDatabase)).some(has));
}
