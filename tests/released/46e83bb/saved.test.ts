// Each record is judged by what the user sees and by `values()`, never by where or how it is written again.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { becomes, useProject, widgetOf } from "../installed.ts";
import { enter, reads } from "./reopened.ts";

const project = useProject();
const read = (name) => readFileSync(`${import.meta.dirname}/saved/${name}`, "utf8");
const RAN = { labels: "The first version ran", "labels-moved": "The second version ran" };
/** What the user set in `labels.html`: the field's class, its label, and its value as the model gets it. */
const ENTERED = [
  ["bare", "voucher", "SPRING"],
  ["hinted", "Search terms", "quiet hotel"],
  ["for", "Full name", "李小龙"],
  ["wrapped", "Street", "1 High St"],
  ["aria", "Town", "Porto"],
  ["named", "Home country", "Portugal"],
  ["preceded", "Favourite colour", "Teal"],
  ["rent-spent", "Rent, Spent", "900"],
  ["food-planned", "Food, Planned", "250"],
  ["slider", "Nights", "9"],
  ["select", "Floor", "Second"],
  ["box", "Breakfast", "checked"],
  ["double", "Room", "Double"],
];
/** The same, once the user had changed one field of the edited version. */
const MOVED = ENTERED.map(([name, label, value]) => [name, label, name === "aria" ? "Lima" : value]);

async function open() {
  const page = await project.open({ stored: JSON.parse(read("local-storage.json")) });
  await page.setViewportSize({ width: 722, height: 2400 });
  return page;
}

/** `previous` is the `widget-id` of the version that this one replaces, which is not on the page. */
async function show(page, name, id, previous) {
  await page.evaluate(
    ([widget_code, id, previous]) => {
      const card = add({ "widget-id": id, "shares-values": "" });
      card.update({ title: "Figure", widget_code });
      card.accept({ resultSeq: 7, previous });
    },
    [read(`${name}.html`), id, previous],
  );
  const card = page.locator(`inlay-widget[widget-id="${id}"]`);
  if (RAN[name]) await reads(card, RAN[name]);
  return card;
}

async function valuesOf(card) {
  const values = await card.evaluate((card) => card.values());
  return values.map(({ label, value }) => [label, value]).sort();
}

/** Every field that is not empty or unchecked, by its class. */
function fieldsAsSeen(body) {
  const shown = (field) => {
    if (field.type === "radio") return field.checked && field.labels[0].textContent.trim();
    if (field.type === "checkbox") return field.checked && "checked";
    return field.selectedOptions?.[0].text ?? field.value;
  };
  const fields = [...body.querySelectorAll("input,select")].map((field) => [field.className, shown(field)]);
  return fields.filter(([, value]) => value).sort();
}

async function holds(card, entered, { isShared }) {
  const fields = entered.map(([name, , value]) => [name, value]).sort();
  await becomes(() => widgetOf(card).locator("body").evaluate(fieldsAsSeen), fields);
  const values = entered.map(([, label, value]) => [label, value]).sort();
  const sharing = card.getByLabel("Send values to the model");
  await becomes(() => sharing.isChecked(), isShared);
  await becomes(() => valuesOf(card), isShared ? values : []);
}

test("a journal brings back what only the script knew, and the widget goes on from there", async () => {
  const page = await open();
  const card = await show(page, "order", "order");
  await reads(card, "Soup、饺子 for 7 at Dinner; bottles: 3");
  await reads(card, "Last dish: 饺子; added: 2");
  await reads(card, "Ticket 450388");
  await becomes(
    () => valuesOf(card),
    [
      ["Dish", "Half typ"],
      ["Guests", "7"],
      ["Notes", 'No "nuts"\n第二行 \\ 😀'],
      ["Sitting", "Dinner"],
    ],
  );
  assert.equal(await widgetOf(card).getByLabel("Dish").inputValue(), "Half typ");

  await enter(card, "Dish", "Tea");
  for (const name of ["Add", "One more bottle"])
    await widgetOf(card).getByText(name, { exact: true }).click();
  await reads(card, "Soup、饺子、Tea for 7 at Dinner; bottles: 4");
  await reads(card, "Last dish: Tea; added: 3");
});

test("fields come back under their labels, however they are labelled, and the password does not", async () => {
  await holds(await show(await open(), "labels", "shared"), ENTERED, { isShared: true });
});

test("a new edit finds each stored entry's field by its label, though all have moved", async () => {
  await holds(await show(await open(), "labels-moved", "new", "shared"), ENTERED, { isShared: true });
});

test("a stored edit keeps what the user changed after its entries were carried over", async () => {
  const page = await open();
  await holds(await show(page, "labels-moved", "对话/3", "对话/1"), MOVED, { isShared: true });
  await holds(await show(page, "labels", "对话/5", "对话/3"), MOVED, { isShared: true });
});

test("entries that were kept from the model stay so, in a stored edit and in a new one", async () => {
  const page = await open();
  await holds(await show(page, "labels-moved", "new", "private"), ENTERED, { isShared: false });
  await holds(await show(page, "labels-moved", "private/3", "private"), ENTERED, { isShared: false });
  await holds(await show(page, "labels", "private"), ENTERED, { isShared: false });
});
