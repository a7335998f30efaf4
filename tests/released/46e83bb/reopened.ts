// What must hold of a stored conversation, whichever host stored it. README.md says what happened in it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { becomes, widgetOf } from "../installed.ts";
import { stringsIn } from "./apps/model.ts";

export const readStored = (name) => readFileSync(`${import.meta.dirname}/conversations/${name}`, "utf8");
/** The files have changed since, and the one that was missing exists, so no card may read them again. */
export const FILES_NOW = { "prices.csv": "item,price\nChanged,0\n", "missing.csv": "item,price\nLate,0\n" };
export const DATA = "Tea 3, 茶 4; found prices.csv";
const LAST_STORED = "Draw a map.";

export const idsIn = (text) => [...text.matchAll(/id is w(\d+)/g)].map(([, digits]) => Number(digits));
export const reads = (card, text) => widgetOf(card).getByText(text, { exact: true }).waitFor();
export const reaches = (card, state) => becomes(() => card.getAttribute("data-state"), state);
export const areReplaced = (cards) =>
  Promise.all(cards.map((card) => card.evaluate((card) => card.hasAttribute("replaced"))));

/** It clicks first, since a card gives back a focus that came with no gesture. */
export async function enter(card, label, text) {
  await widgetOf(card).getByLabel(label).click();
  await widgetOf(card).getByLabel(label).fill(text);
}

/** Starts a turn by `action`, and waits for the words that close it. */
export async function turn({ page, model, isIdle }, action, ...replies) {
  const closing = `That is all (${crypto.randomUUID().slice(0, 8)}).`;
  model.replies.push(...replies, [closing]);
  await action();
  await page.getByText(closing).waitFor();
  await isIdle?.();
}

export async function drawsAsLeft([first, second, newest, refused, stopped], data) {
  for (const text of ["Journey", data, "李小龙 goes to Porto"]) await reads(newest, text);
  await reaches(refused, "failed");
  await reads(refused, "Refused");
  await reaches(stopped, "cut");
  await reads(stopped, "Half a map");
  await becomes(() => areReplaced([first, second, newest, refused]), [true, true, false, false]);
}

export async function earlierVersionsReopen([first, second], data) {
  for (const [card, title, heading] of [
    [second, "Second trip", "Route"],
    [first, "First trip", "Plan"],
  ]) {
    await card.getByRole("button", { name: title }).click();
    for (const text of [heading, data, "李小龙 goes to no city"]) await reads(card, text);
  }
}

/**
 * `app` has the conversation open, and `ids` are those that its receipts gave. `checkHistory` gets
 * the messages of the first new request.
 */
export async function opensWhole(app, { ids, checkHistory, fences = false }) {
  const { page, model, send } = app;
  const visible = page.locator("inlay-widget:visible");
  const cards = [0, 1, 2, 3, 4, 5].map((index) => visible.nth(index));
  const [newest, further] = [cards[2], cards[5]];
  const data = fences ? "No data" : DATA;
  const news = () => stringsIn(model.requests.at(-1)).join("\n").split(LAST_STORED).at(-1);
  assert.equal(ids.length, 3);

  // Each card draws as it was left, with no request.
  await drawsAsLeft(cards, data);
  assert.equal(await visible.count(), 5);
  await page.getByText("Here is the plan.").first().waitFor({ state: "attached" });
  assert.doesNotMatch(await page.locator("body").innerText(), /\[Widget (values|part|report)\]/);
  assert.equal(model.requests.length, 0);

  // A follow-up is admitted, and goes after the stored messages.
  await turn(app, () => widgetOf(newest).getByText("More", { exact: true }).click());
  assert.match(news(), /"Third trip".*no user authorization.*More about Porto/s);
  checkHistory(model.requests[0]);

  // A new value goes to the model, and nothing that it has had.
  await enter(newest, "Seat", "By the window");
  // No public event says that a value has reached the host.
  await becomes(async () => {
    await turn(app, () => send("Go on."));
    return /Seat.*By the window/.test(news());
  }, true);
  assert.doesNotMatch(news().replace("More about Porto", ""), /李小龙|Porto|late fault/);

  // The newest version can be changed, and passes on its data and entries.
  const id = `w${ids.at(-1)}`;
  const widget_code = readStored("trip.html").replace("Plan", "Voyage");
  const change = fences
    ? { tool: "show_widget", args: { title: "Fourth trip", widget_code, replaces: id } }
    : { tool: "edit_widget", args: { id, edits: [{ old: "Journey", new: "Voyage" }] } };
  // With fences, a widget that has no fault ends the turn, and its receipt goes with the next message.
  const rename = async () => {
    await send("Rename it again.");
    if (fences) await send("Thanks.");
  };
  await turn(app, rename, [change]);
  for (const text of ["Voyage", data, "李小龙 goes to Porto"]) await reads(further, text);
  await becomes(() => areReplaced([newest, further]), [true, false]);
  assert.ok(idsIn(news()).at(-1) > Math.max(...ids), news());

  await earlierVersionsReopen(cards, data);
}
