// Where records are kept, and what the user is told when they cannot be.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useChat } from "./support/browser.ts";
import { ID, notices, reload, saved, valuesOf } from "./support/restoring.ts";
import { until } from "./support/server.ts";
import { reachesStore, readDatabase, storedText } from "./support/store.ts";

const open = useChat();
const FORM = "<label>Town <input oninput='o.textContent=value'></label><p id=o></p>";
const SHARED = { ...ID, "shares-values": "" };
const town = (card) => card.widget.getByLabel("Town").inputValue();

test("a corrupt record, and a localStorage that is full or blocked, cost nothing", async () => {
  for (const init of [
    () =>
      top === window && localStorage.setItem("inlay:widget:w", '{"version":1,"widget":"{\\"controls\\":7"}'),
    () => Object.assign(Storage.prototype, { setItem: () => new URL("") }),
    () => top === window && Object.defineProperty(window, "localStorage", { get: () => new URL("") }),
  ]) {
    let card = await (await open({ init })).show(FORM, ID);
    await card.enter("Town", "Porto");
    await reachesStore(card.page, "Porto");
    card = await reload(card, FORM);
    assert.deepEqual([await town(card), await notices(card), card.findings], ["Porto", "", []]);
  }
});

test("a full or blocked database is told to the user, and a switch that cannot be read sends nothing", async () => {
  const full = () => Object.assign(IDBObjectStore.prototype, { put: () => new URL("") });
  const blocked = () => Object.assign(IDBFactory.prototype, { open: () => new URL("") });
  for (const [init, values] of [
    [full, { Town: "Porto" }],
    [blocked, {}],
  ]) {
    const card = await (await open({ init })).show(FORM, SHARED);
    await card.enter("Town", "Porto");
    await card.says("is not being saved");
    assert.deepEqual(await valuesOf(card), values);
  }
});

test("a later release's record is left alone", async () => {
  const page = await open();
  const later = '{"version":4,"work":"theirs"}';
  await page.evaluate((later) => localStorage.setItem("inlay:widget:w", later), later);
  const card = await page.show(FORM, ID);
  await card.enter("Town", "Porto");
  await card.says("a newer version");
  await reload(card, FORM);
  assert.deepEqual(
    [await page.evaluate(readDatabase), await page.evaluate(() => localStorage["inlay:widget:w"])],
    [{}, later],
  );
});

test("the app's own storage takes work to another device, and the browser keeps none", async () => {
  const server = new Map();
  const device = async () => {
    const page = await open();
    await page.exposeFunction("onServer", (method, ...given) =>
      method === "get" ? server.get(...given) : void server[method](...given),
    );
    await page.evaluate((source) => {
      const call = (method) => onServer.bind(null, method);
      addCard({ "widget-id": "w" }).storage = { get: call("get"), set: call("set"), remove: call("delete") };
      card.push(json(source));
      card.accept();
    }, FORM);
    await page.card(0).report();
    return page.card(0);
  };
  const first = await device();
  await first.enter("Town", "Porto");
  await until(() => server.get("inlay:widget:w")?.includes("Porto"));
  assert.doesNotMatch(await storedText(first.page), /Porto/);
  assert.equal(await town(await device()), "Porto");
});

test("forgetWork removes one conversation's records or all, and open cards do not write them back", async () => {
  const page = await open();
  await page.evaluate(() => localStorage.setItem("inlay:entries:a/old", '{"entered":"Oslo"}'));
  const cards = [];
  for (const [id, text] of [
    ["a/1", "Porto"],
    ["ab/1", "Lima"],
  ]) {
    cards.unshift(await page.show(FORM, { "widget-id": id }));
    await cards[0].enter("Town", text);
    await reachesStore(page, text);
  }
  const forget = (...given) =>
    page.evaluate(async (given) => (await import("/element/inlay.js")).forgetWork(...given), given);
  await forget("a");
  await until(async () => (await town(cards[1]).catch(String)) === "");
  assert.deepEqual(
    (await storedText(page)).match(/Porto|Lima|Oslo/g).filter((town) => town !== "Lima"),
    [],
  );
  await cards[0].enter("Town", "Quito");
  await forget();
  await page.reload();
  assert.doesNotMatch(await storedText(page), /Porto|Lima|Quito/);
});

test("a card with no id keeps its work while it is out of the page, and answers for it", async () => {
  const page = await open();
  const card = await page.show(FORM);
  await card.widget.getByLabel("Town").pressSequentially("quick");
  await saved(card);
  const values = await page.evaluate(async () => {
    card.remove();
    await nextFrame();
    const values = await card.values();
    document.querySelector("main").append(card);
    return values;
  });
  await card.widget.getByText("quick").waitFor();
  assert.deepEqual([values, await page.evaluate(readDatabase)], [[{ label: "Town", value: "quick" }], {}]);
});

test("a move in the page straight after a key keeps that key", async () => {
  const card = await (await open()).show(FORM, ID);
  await card.widget.getByLabel("Town").pressSequentially("quick");
  await card.widget.getByText("quick").waitFor();
  await card.page.evaluate(() => document.querySelector("main").prepend(document.createElement("p"), card));
  await until(async () => (await town(card).catch(String)) === "quick");
});

test("fields show where scripts are off, and what is set there reaches the running widget", async () => {
  let card = await (await open()).show(FORM, ID);
  await card.enter("Town", "Porto");
  card = await reload(card, FORM, { ...ID, scripts: "ask" });
  assert.equal(await town(card), "Porto");
  await card.enter("Town", "Lima");
  await saved(card);
  await card.button("Run").click();
  await card.widget.locator("#o", { hasText: "Lima" }).waitFor();
});
