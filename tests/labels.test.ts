// What a field is called, to the model and in stored entries.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useChat } from "./support/browser.ts";
import { until } from "./support/server.ts";

const open = useChat();

test("a field has its visible label or its accessible name, and never another field's text", async () => {
  const page = await open();
  const card = await page.show(`<script>const Map = 1, Set = 2, Array = 3</script>
    <label>Guests <input class=f aria-label="Number of guests"></label>
    <p id=a><span aria-hidden=true>★</span> Name:</p><input class=f aria-labelledby=a>
    <label><img alt=Weight><input class=f></label>
    <p id=b>Rate <b id=r>4</b></p><input class=f aria-labelledby="b r">
    <p id=c>Hint <input id=pin aria-label=PIN value=481516></p><input class=f aria-labelledby=c>
    <p id=d>Again</p><input class=f aria-labelledby="d pin">
    <p>Town <input class=f title="Where you live"></p>`);
  for (const field of await card.widget.locator(".f").all()) await field.fill("x");
  assert.deepEqual(
    (await card.call("values")).map(({ label }) => label),
    ["Guests", "Name", "Weight", "Rate", "Hint", "Again", "Town"],
  );
});

test("an entry that was stored under a field's ARIA text finds the field after an edit", async () => {
  const page = await open();
  const identity = "input ★ Name";
  const entry = { key: "input   0", identity, label: "★ Name", value: "Ada", held: "Ada" };
  const stored = { entered: [entry], withheld: [], identities: [identity] };
  const source = `<input aria-label=Added><p id=a><span aria-hidden=true>★</span> Name</p><input aria-labelledby=a>`;
  await page.evaluate(
    ([stored, source]) => {
      localStorage.setItem("inlay:widget:before", JSON.stringify({ version: 2, height: 50 }));
      localStorage.setItem("inlay:entries:before", JSON.stringify(stored));
      const card = addCard({ "widget-id": "after" });
      card.push(json(source));
      card.accept({ resultSeq: 2, previous: "before" });
    },
    [stored, source],
  );
  const card = page.card(0);
  await card.reaches("ready");
  await until(async () => (await card.widget.getByLabel("Name").inputValue()) === "Ada");
  assert.equal(await card.widget.getByLabel("Added").inputValue(), "");
});
