// Each record is judged by what the user sees, never by the form in which it is written again.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { becomes, useProject, widgetOf } from "./installed.ts";

const project = useProject();
const read = (name) => readFileSync(`${import.meta.dirname}/saved/${name}`, "utf8");
const open = () => project.open({ stored: JSON.parse(read("local-storage.json")) });
const show = (page, name, id = name) => page.show(read(`${name}.html`), { "widget-id": id });
const heightOf = async (card) => (await card.boundingBox()).height;

function formAsSeen(form) {
  const all = (selector) => [...form.querySelectorAll(selector)];
  return {
    entered: all("input:not([type=checkbox],[type=radio]),textarea").map(({ value }) => value),
    checked: all("input:checked").map(({ labels }) => labels[0].textContent.trim()),
    chosen: all("option:checked").map(({ text }) => text),
    open: all("details[open] summary").map(({ textContent }) => textContent),
    total: form.querySelector("#total").textContent,
  };
}

test("a form opens as it was left, and stays whole when more is entered", async () => {
  const page = await open();
  const left = (name) => ({
    entered: [name, "", "no name or id", '第一行\n"second" \\ line 😀', "", "9", "2027-03-04"],
    checked: ["Breakfast", "Double"],
    chosen: ["Third", "Cot", "Kettle"],
    open: ["Terms"],
    total: "9 nights",
  });
  const stored = () => page.evaluate(() => JSON.stringify(localStorage));
  let form = widgetOf(await show(page, "form")).locator("form");
  await becomes(() => form.evaluate(formAsSeen), left("李小龙"));

  await form.getByLabel("Name").fill("Lee again");
  await becomes(async () => (await stored()).includes("Lee again"), true);
  await page.reload();
  form = widgetOf(await show(page, "form")).locator("form");
  await becomes(() => form.evaluate(formAsSeen), left("Lee again"));
});

test("a widget reads back its own localStorage and sessionStorage, and another does not", async () => {
  const page = await open();
  const list = async (id) => widgetOf(await show(page, "storage", id)).locator("#list");
  const [own, other] = [await list("storage"), await list("another")];
  await becomes(() => own.textContent(), '茶叶、a "quoted" \\ 😀; last: 第2项');
  await becomes(() => other.textContent(), "nothing; last: none");
});

test("a card has its height before anything has loaded", async () => {
  const page = await open();
  const { promise: loaded, resolve: load } = Promise.withResolvers();
  await page.route("**/*.wasm", (route) => loaded.then(() => route.continue()));
  await page.reload();
  const card = await show(page, "tall");
  await becomes(async () => (await heightOf(card)) >= 333, true);
  const early = await heightOf(card);
  load();
  await widgetOf(card).getByText("A tall picture").waitFor();
  await becomes(() => heightOf(card), early);
});

test("a collapsed card opens collapsed, and still holds what was typed", async () => {
  const card = await show(await open(), "form", "对话/collapsed");
  const header = card.getByRole("button", { name: "Figure", expanded: false });
  await header.waitFor();
  assert.ok((await heightOf(card)) < 60);
  await header.click();
  await becomes(() => widgetOf(card).getByLabel("Name").inputValue(), "Folded away");
});
