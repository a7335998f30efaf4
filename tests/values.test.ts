// Values are what is on screen, and an edit keeps them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { testEach, useChat } from "./support/browser.ts";
import { click, ID, notices, reload, showEdited, valuesOf, work } from "./support/restoring.ts";

const open = useChat();
const slider = (text) => `<input id=s type=range max=900 oninput="v.textContent=${text}">`;

testEach(
  open,
  "a slider's value is its readout, and never a result beside it",
  {
    "in its label": [`<label>Rate <b id=v></b>${slider("value/100+'%'")}</label>`, { Rate: "5.25%" }],
    "with a unit": [`<label>Length ${slider("value")} <span id=v></span> cm</label>`, { Length: "525 cm" }],
    "with a sign": [`<label for=s>Rent: $<span id=v>1</span></label>${slider("value")}`, { Rent: "$525" }],
    "looked up": [
      `<div><span>Storage</span>${slider("'200 GB'")}<span id=v></span></div>`,
      { Storage: "200 GB" },
    ],
    "in a row above": [
      `<div><span>Size</span> <span id=v></span></div>${slider("'Large'")}`,
      { Size: "Large" },
    ],
    "in its caption": [
      `<span id=v>Term: 1 day</span>${slider("'Term: '+value+' days'")}`,
      { Term: "525 days" },
    ],
    "captioned below": [`${slider("value")}<div>Volume</div><p hidden id=v></p>`, { Volume: "525" }],
    "in a box on its line": [
      `<div style="display:flex"><div>Disk</div>${slider("'1 TB'")}<div id=v></div></div>`,
      { Disk: "1 TB" },
    ],
    "between its ends": [
      `<div><span>Mood</span> <span>1</span>${slider("''")}<span>900</span></div><p id=v></p>`,
      { Mood: "525" },
    ],
    spoken: [`<label>Heat <input type=range max=900 aria-valuetext=Warm></label>`, { Heat: "Warm" }],
    "beside a result": [`<label>Years ${slider("'$9,000'")}</label><p id=v></p>`, { Years: "525" }],
  },
  async (page, [source, values]) => {
    const card = await page.show(source);
    await card.widget.locator("input").fill("525");
    assert.deepEqual(await valuesOf(card), values);
  },
);

test("choices and fields that a button set are sent and carried, and what a timer set is not", async () => {
  const more = `<button onclick="people.value++;r()">+</button><label>Clock <input id=t></label><script>setInterval(() => t.value = Date.now(), 2)</script>`;
  const source = work("split-bill") + more;
  let card = await (await open()).show(source, ID);
  for (const text of ["25%", "+", "Card"]) await click(card, text);
  const values = { People: "3", "Pay by": "Card", Tip: "25%" };
  assert.deepEqual(await valuesOf(card), values);
  card = await showEdited(card, source.replace("Split the", "Share the"));
  await card.widget.getByText("Each pays 41.67 USD with 25% tip").waitFor();
  assert.deepEqual(await valuesOf(card), values);
});

test("an option is known by its text, and what no longer fits is told and not sent", async () => {
  const source = `${work("select-shift")}<label>Nights <input type=range max=30 value=2></label>`;
  let card = await (await open()).show(source, ID);
  await card.widget.getByLabel("Task").selectOption("Payments");
  await card.widget.getByLabel("Nights").fill("21");
  card = await showEdited(
    card,
    source.replace('"1">Payments', '"1">Audit<option value="2">Payments').replace("max=30", "max=14"),
  );
  assert.deepEqual(
    [await valuesOf(card), await card.widget.getByLabel("Task").inputValue()],
    [{ Task: "Payments" }, "2"],
  );
  assert.match(await notices(card), /You had entered: Nights: 21/);
  assert.match(card.findings[0].message, /no longer fits.*“Nights”/);
  card = await showEdited(card, source.replace("Payments", "Audit"));
  assert.deepEqual(await valuesOf(card), { Nights: "21" });
  assert.match(await notices(card), /Task: Payments/);
});

test("a widget's own storage carries over an edit, with no notice", async () => {
  let card = await (await open()).show(work("storage-edit"), ID);
  await click(card, "Rearrange");
  card = await showEdited(card, work("storage-edit").replace("Plan", "Menu"));
  assert.deepEqual([await card.widget.locator("p").textContent(), await notices(card)], ["Menu: moved", ""]);
});

test("a form's earlier step is sent, and is filled in again after an edit", async () => {
  const source = `<div id=f></div><script>const steps = ["Town", "Dates"]; let at = 0;
    function draw() { f.innerHTML = \`<label>\${steps[at]} <input id=answer></label><button onclick="at++;draw()">Next</button>\` } draw()</script>`;
  let card = await (await open()).show(source, ID);
  await card.enter("Town", "Porto");
  await click(card, "Next");
  await card.enter("Dates", "May");
  assert.deepEqual(await valuesOf(card), { Town: "Porto", Dates: "May" });
  card = await showEdited(card, `<h3>Trip</h3>${source}`);
  assert.equal(await card.widget.getByLabel("Town").inputValue(), "Porto");
  assert.match(await notices(card), /has started again. You had entered: Dates: May/);
  assert.match(JSON.stringify(card.findings), /pressed buttons/);
  await click(card, "Next");
  await card.host.getByText("Dates: May").waitFor({ state: "detached" });
  assert.deepEqual(await valuesOf(card), { Town: "Porto", Dates: "May" });
});

test("a form that asks each question in one field never moves an answer to another question", async () => {
  const page = await open();
  const form = (keep) => `<label for=a id=q></label><input id=a><button id=n>Next</button><script>
    const s = ${keep}({ at: 0, said: [] }); function draw() { q.textContent = ["Name", "Town", "Budget"][s.at]; a.value = s.said[s.at] ?? "" }
    a.oninput = () => s.said[s.at] = a.value; n.onclick = () => { s.at++; draw() }; draw()</script>`;
  for (const keep of ["Object", "inlay.state"]) {
    const id = { "widget-id": keep };
    let card = await page.show(form(keep), id);
    for (const [label, text] of [
      ["Name", "Ada"],
      ["Town", "Porto"],
      ["Budget", "5000"],
    ]) {
      await card.enter(label, text);
      if (label !== "Budget") await click(card, "Next");
    }
    const values = await valuesOf(card);
    card = await reload(card, form(keep), id);
    assert.deepEqual([await valuesOf(card), await notices(card)], [values, ""]);
    card = await showEdited(card, form(keep), { state: { at: 0 } });
    assert.equal(await card.widget.getByLabel("Name").inputValue(), "Ada");
  }
});

test("an id carries a value to a new label, and the model is told, but a numbered id does not", async () => {
  const source = "<label>Food <input id=row1></label><label>Weight (kg) <input id=weight></label>";
  let card = await (await open()).show(source, ID);
  await card.enter("Food", "250");
  await card.enter("Weight", "82");
  card = await showEdited(card, source.replace("Food", "Gym").replace("kg", "lb"));
  assert.deepEqual(
    [await valuesOf(card), await notices(card)],
    [{ "Weight (lb)": "82" }, "You had entered: Food: 250\n\nCopy"],
  );
  assert.match(card.findings[1].message, /new label.*“Weight \(lb\)”/);
});

const list = (row, names) => `<table>${names.map(row).join("")}</table>`;
const quantities = (card) =>
  card.widget.getByLabel("Quantity").evaluateAll((all) => all.map(({ value }) => value));

testEach(
  open,
  "an entry stays with its row when an edit adds, moves or removes rows",
  {
    "a table": (name) => `<tr><td>${name}<td><input aria-label=Quantity>`,
    "numbered ids": (name, at) => `<tr><td>${name}<td><input id=q${at} aria-label=Quantity>`,
    "rows that begin alike": (name) => `<tr><td>Fruit<td>${name}<td><input aria-label=Quantity>`,
    "names in fields": (name) =>
      `<tr><td><input aria-label=Item value=${name}><td><input aria-label=Quantity>`,
    "blocks with labels": (name) => `<div><label>Quantity: <input></label><b>${name}</b></div>`,
  },
  async (page, row, id) => {
    let card = await page.show(list(row, ["Apples", "Pears"]), { "widget-id": id });
    await card.widget.getByLabel("Quantity").first().fill("7");
    for (const [names, expected] of [
      ["Lemons Apples Pears", ["", "7", ""]],
      ["Pears Lemons Apples", ["", "", "7"]],
      ["Pears Lemons Bramleys", ["", "", "7"]],
    ]) {
      card = await showEdited(card, list(row, names.split(" ")));
      assert.deepEqual([await quantities(card), await notices(card)], [expected, ""]);
    }
    for (const names of [["Pears", "Lemons", "Figs", "Plums"], ["Pears"]]) {
      card = await showEdited(card, list(row, names));
      assert.equal((await quantities(card)).join(""), "");
      assert.match(await notices(card), /^You had entered: Quantity.*: 7/);
    }
  },
);

test("a removed row's entry is offered back, though the next row's takes its place", async () => {
  const row = (name) => `<tr><td>${name}<td><input aria-label=Quantity>`;
  let card = await (await open()).show(list(row, ["Apples", "Pears", "Figs"]), ID);
  await card.widget.getByLabel("Quantity").nth(0).fill("11");
  await card.widget.getByLabel("Quantity").nth(1).fill("22");
  card = await showEdited(card, list(row, ["Pears", "Figs"]));
  assert.deepEqual(await quantities(card), ["22", ""]);
  assert.match(await notices(card), /^You had entered: Quantity: 11/);
  card = await showEdited(card, list(row, ["Apples", "Pears", "Figs"]));
  assert.deepEqual([await quantities(card), await notices(card)], [["11", "22", ""], ""]);
});

test("rows that moved up when the user deleted one are not written over others after an edit", async () => {
  const row = (name) => `<tr><td><input aria-label=Item value=${name}><td><input aria-label=Quantity>
<td><button onclick="this.closest('tr').remove()">Delete</button>`;
  const source = list(row, ["Apples", "Pears", "Figs"]);
  let card = await (await open()).show(source, ID);
  await card.widget.getByLabel("Quantity").nth(1).fill("3");
  await card.widget.getByText("Delete").first().click();
  card = await showEdited(card, `<h3>Fruit</h3>${source}`);
  const held = await card.widget.locator("input").evaluateAll((all) => all.map(({ value }) => value));
  assert.deepEqual(held, ["Apples", "", "Pears", "3", "Figs", ""]);
});

const TAX = (kept) => `<label>Net <input id=net></label><label>Gross <input id=gross></label><script>
const [RATE, kept] = [20, ${kept}];
const render = () => gross.value = kept.net && kept.net * (100 + RATE) / 100;
net.oninput = () => { kept.net = net.value; render() };
net.value = kept.net; render()</script>`;

testEach(
  open,
  "a field that the widget works out follows an edit to its formula, and is not called the user's entry",
  { "with declared state": TAX('inlay.state({ net: "" })'), "with none": TAX('{ net: "" }') },
  async (page, source, id) => {
    let card = await page.show(source, { "widget-id": id });
    await card.enter("Net", "100");
    card = await showEdited(card, source.replace("[20", "[25"));
    assert.deepEqual([await card.widget.getByLabel("Gross").inputValue(), await notices(card)], ["125", ""]);
    assert.equal((await valuesOf(card)).Gross, "125");
  },
);

test("a field that the user deletes is no earlier step, whatever takes its place", async () => {
  const card = await (await open()).show(
    `<div id=d><label>Note <input></label></div><button onclick="d.innerHTML='<label>Tag <input></label>'">Delete note</button>`,
  );
  await card.enter("Note", "a draft");
  await click(card, "Delete note");
  assert.deepEqual(await valuesOf(card), {});
});

test("rows that the user added are sent, and those that they deleted are not", async () => {
  const rows = `<div id=rows></div><button onclick="rows.insertAdjacentHTML('beforeend', '<p><input aria-label=Guest><button onclick=this.parentNode.remove()>Drop</button></p>')">More</button>`;
  const card = await (await open()).show(work("list") + rows, ID);
  await card.widget.locator("#t").pressSequentially("Tea\nDeleted\nEggs\n");
  await card.widget.locator("li", { hasText: "Deleted" }).getByRole("button").click();
  for (const name of ["Dropped", "Ada"]) {
    await click(card, "More");
    await card.widget.getByLabel("Guest").last().fill(name);
  }
  await card.widget.getByText("Drop", { exact: true }).first().click();
  assert.deepEqual(await valuesOf(card), { Guest: "Ada", "Add an item (added)": "Tea\nEggs" });
});

test("the card words a tick and a refused feature in Chinese", async () => {
  const source = "<label><input type=checkbox onclick='navigator.mediaDevices.getUserMedia()'>早餐</label>";
  const card = await (await open()).show(source, { lang: "zh", "shares-values": "" });
  await click(card, "早餐");
  await card.says("摄像头");
  await card.host.locator("summary").click();
  assert.equal(await card.host.locator("dd").textContent(), "已选中");
});
