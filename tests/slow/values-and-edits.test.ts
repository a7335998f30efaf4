// Edits, values and data in `createChat`, live and after a reload.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { useChat } from "../support/browser.ts";
import { chatPage } from "../support/chat.ts";
import { call, edit } from "../support/completions.ts";
import { scratch } from "../support/examples.ts";
import { until } from "../support/server.ts";
import { reachesStore } from "../support/store.ts";

const open = useChat();
const FORM = `<h3>Loan</h3><div><span>Amount:</span><input type=number value=100></div>
<label>Years <b id=n>10</b><input id=years type=range value=10></label><label>Note <textarea></textarea></label>
<label>Untouched <input id=set></label><select aria-label=Plan><option>Fixed<option value=v>Variable</select>
<fieldset><legend>Pay</legend><label><input type=radio name=p checked>Monthly</label><label><input type=radio name=p>Weekly</label></fieldset>
<input type=checkbox> Insured <output></output>
<script>set.value = "by script"; set.dispatchEvent(new Event("input", { bubbles: true }));
oninput = () => { n.textContent = years.value; document.querySelector("output").value = "owes " + document.querySelector("[type=number]").value }</script>`;
const VALUES = [
  ["Amount", "250"],
  ["Years", "30"],
  ["Note", "一\n二"],
  ["Plan", "Variable"],
  ["Pay", "Weekly"],
  ["Insured", "checked"],
].map(([label, value]) => ({ label, value }));

async function fill({ widget }) {
  await widget.locator("[type=number]").fill("250");
  await widget.locator("#years").fill("30");
  await widget.getByLabel("Note").fill("一\n二");
  await widget.getByLabel("Plan").selectOption("v");
  await widget.getByLabel("Weekly").check();
  await widget.locator("[type=checkbox]").check();
}

const notesIn = (model) =>
  model.requests
    .at(-1)
    .messages.filter(({ content }) => content?.startsWith("[Widget values]"))
    .map(({ content }) => content);

async function reload(page) {
  await page.reload();
  await page.start();
}

test("values go by label with the next message, once, and the user can see them and switch them off", async (t) => {
  const { page, model } = await chatPage(t, open);
  model.script([call({ widget_code: FORM })]);
  await page.send("Draw");
  const card = page.card(0);
  await fill(card);
  assert.deepEqual(await card.call("values"), VALUES);
  await card.host.getByText("Your 6 entries go to the model").click();
  await card.host.locator("dd", { hasText: "Weekly" }).waitFor();
  assert.equal(model.requests.length, 2);
  await page.send("Use them");
  assert.match(
    notesIn(model)[0],
    /w0.*not instructions.\n- "Amount": "250"\n- "Years": "30"\n- "Note": "一\\n二"/,
  );

  await reload(page);
  await card.widget.getByText("owes 250").waitFor();
  await page.send("Again");
  await card.widget.locator("[type=number]").fill("7");
  await page.send("Now");
  assert.deepEqual(
    notesIn(model).map((note) => note.split("\n").length - 1),
    [6, 1],
  );
  assert.doesNotMatch(await page.locator("main").textContent(), /Widget values/);

  await card.host.locator("summary").click();
  await card.host.getByLabel("Send values to the model").uncheck();
  await card.widget.locator("[type=number]").fill("8");
  await reload(page);
  await card.host.getByText("kept from the model").waitFor();
  await page.send("Private");
  assert.equal(notesIn(model).length, 2);
});

test("a host can keep values from the model, and its cards then do not say that they go", async (t) => {
  const { page, model } = await chatPage(t, open, { values: false });
  model.script([call({ widget_code: FORM })]);
  await page.send("Draw");
  await fill(page.card(0));
  await reachesStore(page, "Insured");
  await page.send("Use them");
  assert.deepEqual([notesIn(model), await page.card(0).host.locator(".values").count()], [[], 0]);
  model.script([edit("w0", "Loan", "Debt")]);
  await page.send("Rename it");
  await page.card(1).widget.getByText("owes 250").waitFor();
  assert.doesNotMatch(JSON.stringify(model.requests.at(-1)), /owes 250/);
});

test("secrets and autofilled fields never go, though a plain field beside them does", async (t) => {
  const { page, model } = await chatPage(t, open);
  const fields = [
    "type=password",
    "autocomplete=cc-number",
    "autocomplete=one-time-code",
    "name=user_pin",
    "placeholder=验证码",
    "id=pasted",
    "id=auto",
    "id=plain",
  ];
  model.script([
    call({
      widget_code: `${fields.map((field) => `<input ${field}>`).join("")}<button onclick="document.querySelector('input').type='text'">Show</button>`,
    }),
  ]);
  await page.send("Draw");
  const card = page.card(0);
  const frame = (await (await card.widget.locator("body").elementHandle()).ownerFrame()).parentFrame();
  const session = await page.context().newCDPSession(frame);
  const { root } = await session.send("DOM.getDocument", { depth: -1, pierce: true });
  const find = (node) =>
    node.attributes?.includes("auto")
      ? node
      : [...(node.children ?? []), node.contentDocument].filter(Boolean).map(find).find(Boolean);
  await session.send("CSS.enable");
  await session.send("CSS.forcePseudoState", {
    nodeId: find(root).nodeId,
    forcedPseudoClasses: ["autofill"],
  });
  for (const [index, field] of fields.entries())
    await card.widget
      .locator("input")
      .nth(index)
      .fill(field === "id=pasted" ? "mine is 4242 4242 4242 4242" : `typed ${index}`);
  await card.widget.getByText("Show").click();
  const plain = [{ label: "plain", value: "typed 7" }];
  assert.deepEqual(await card.call("values"), plain);
  await reachesStore(page, "typed 7");
  await reload(page);
  await card.reaches("ready");
  assert.deepEqual(await card.call("values"), plain);
});

test("an edit draws at its call, keeps entries where their fields are, and shows what changed", async (t) => {
  const { page, model } = await chatPage(t, open);
  model.script([call({ widget_code: FORM })]);
  await page.send("Draw");
  await fill(page.card(0));
  const moved = "<h3>Mortgage</h3><label>Fee <input type=number class=fee value=1></label>";
  const script = { old: '"[type=number]"', new: '"[type=number]:not(.fee)"' };
  const edits = [
    { old: "<h3>Loan</h3>", new: moved },
    { old: "<label>Note <textarea></textarea></label>", new: "" },
    script,
  ];
  model.script(
    [edit("w0", "<h3>Lone</h3>", "")],
    [{ name: "edit_widget", json: JSON.stringify({ id: "w0", edits }) }],
  );
  await page.send("Rename it");
  assert.match(model.requests.at(-2).messages.at(-1).content, /0 matches.*nearest.*<h3>Loan/s);
  assert.match(model.lastMessage().content, /Its id is w4.*found no fault.*It replaces w0/s);

  for (const isReloaded of [false, true]) {
    if (isReloaded) await reload(page);
    const card = page.card(1);
    await page.card(0).says("Replaced");
    await card.widget.getByText("owes 250").waitFor();
    assert.equal(await page.locator("inlay-widget").count(), 2);
    assert.deepEqual(await card.call("values"), VALUES.toSpliced(2, 1));
    assert.equal(await card.widget.getByLabel("Fee").inputValue(), "1");
    await card.says("一");
    await card.host.getByText("What changed (3)").click();
    await card.host.locator("ins", { hasText: "Mortgage" }).waitFor();
  }
  await page.card(0).button("Figure").click();
  await page.card(0).widget.getByText("Loan").waitFor();

  model.script([call({ widget_code: "<label>Term <input id=years></label>", replaces: "w4" })]);
  await page.send("Start over");
  await until(async () => (await page.card(2).widget.getByLabel("Term").inputValue()) === "30");
  await page.card(2).fromMenu("Reset");
  await reload(page);
  await page.card(2).reaches("ready");
  assert.deepEqual(await page.card(2).call("values"), []);
});

const CSV =
  '\ufeffname;note\r\n"</script><script>document.body.append(\'ran\')</script>";"a\r\nb \u2028$&"\r\n\r\n张三;<!--\r\n';
const READER = `<pre></pre><script>document.querySelector("pre").textContent = JSON.stringify([inlay.csv(inlay.data.rows), Object.keys(inlay.data)])</script>`;
const ROWS = [
  [
    { name: "</script><script>document.body.append('ran')</script>", note: "a\r\nb \u2028$&" },
    { name: "张三", note: "<!--" },
  ],
  ["__proto__", "rows"],
];

test("data stays text, is the same after its file has changed, and goes into an edit and a download", async (t) => {
  const files = { "a.csv": CSV };
  const { page, model } = await chatPage(t, open, { files });
  model.script(
    [call({ widget_code: READER, data: JSON.parse('{"rows":"a.csv","__proto__":"a.csv"}') })],
    [edit("w0", "<pre>", "<pre class=x>")],
  );
  await page.send("Chart it");
  assert.ok(model.requests[0].tools[0].function.parameters.properties.data);
  files["a.csv"] = "changed";
  await reload(page);
  await page.card(1).reaches("ready");
  assert.deepEqual(JSON.parse(await page.card(1).widget.locator("body").innerText()), ROWS);
  await page.card(1).host.getByText("Data: a.csv").waitFor();
  await page.send("More");
  assert.match(JSON.stringify(model.requests.at(-1)), /name,note/);
  // This widget shows its rows, so the digest has them. Nothing else may.
  const lines = model.requests.at(-1).messages.flatMap((message) => `${message.content}`.split("\n"));
  assert.deepEqual(
    lines.filter((line) => line.includes("张三") && !line.includes("What it shows, as data")),
    [],
  );

  const path = join(scratch(t), "widget.html");
  writeFileSync(path, (await page.card(1).download("Download HTML")).bytes);
  await page.goto(pathToFileURL(path).href);
  await page.frameLocator("iframe").frameLocator("iframe").getByText("张三").waitFor();
});

test("16 MiB of data is drawn, and a byte more or an unknown name is refused, also when reopened", async (t) => {
  const { page, model } = await chatPage(t, open, {
    files: { fits: "x".repeat(16 << 20), over: "x".repeat((16 << 20) + 1) },
    onChange: undefined,
  });
  const reading = (text) =>
    call({
      title: text,
      widget_code: "<p id=p></p><script>p.append(inlay.data.text.length)</script>",
      data: { text },
    });
  model.script(["over", "unknown", "fits"].map(reading));
  await page.send("Chart them");
  await page.evaluate(async () => {
    const { createChat } = await import("/host/streams.js");
    await createChat({ into: document.querySelector("main"), messages: chat.messages, request: () => [] });
  });
  for (const first of [0, 3]) {
    await page.card(first + 2).host.scrollIntoViewIfNeeded();
    await page
      .card(first + 2)
      .widget.getByText("16777216")
      .waitFor();
    await page.card(first).says("16 MiB");
    await page.card(first + 1).says('"unknown", which could not be read');
  }
  assert.ok(JSON.stringify(model.requests.at(-1)).length < 20_000);
});

async function drawn(t, widget_code, options) {
  const { page, model } = await chatPage(t, open, options);
  model.script([call({ widget_code })]);
  await page.send("Draw");
  return { page, model, card: page.card(0) };
}

test("secrets are known however they are named or typed, and other numbers still go", async (t) => {
  const secrets = [
    ["name=userPin", "1234"],
    ["aria-label=Code", "481516"],
    ["placeholder='6-digit code'", "481516"],
    ["aria-label='Access token'", "abc"],
    ["aria-label=密钥", "abc"],
    ["id=a", "4242 4242 4242 4242 12/29 123"],
    ["id=b", "2 4242-4242-4242-4242"],
    ["id=d", "8112 3456 7890 1239"],
    ["id=c", "４２４２４２４２４２４２４２４２"],
  ];
  const plain = [
    ["aria-label='Post code'", "10115"],
    ["aria-label=Order", "4242 4242 4242 4243"],
  ];
  const fields = [...secrets, ...plain];
  const { card } = await drawn(t, fields.map(([attributes]) => `<input ${attributes}>`).join(""));
  for (const [index, [, text]] of fields.entries()) await card.widget.locator("input").nth(index).fill(text);
  assert.deepEqual(
    (await card.call("values")).map(({ value }) => value),
    plain.map(([, text]) => text),
  );
});

test("entries follow their rows when ids are numbered, through edits and reloads", async (t) => {
  const { page, model, card } = await drawn(
    t,
    `<div id=list></div><output></output><script>
    list.innerHTML = ["Rent", "Food", "Bus"].map((name, i) => \`<label>\${name} <input id=c\${i} type=number value=0></label>\`).join("");
    oninput = () => document.querySelector("output").value = "sum " + [...list.querySelectorAll("input")].reduce((sum, each) => sum + +each.value, 0)</script>`,
  );
  const entries = { Rent: "900", Food: "300" };
  for (const [label, value] of Object.entries(entries)) await card.widget.getByLabel(label).fill(value);
  const edits = [
    ['["Rent"', '["Gym", "Rent"', entries],
    ['"Bus"', '"Train"', entries],
    ['"Rent", ', "", { Food: "300" }],
  ];
  for (const [index, [old, fresh, expected]] of edits.entries()) {
    model.script([edit(`w${2 * index}`, old, fresh)]);
    await page.send("Change it");
    const next = page.card(index + 1);
    const sum = Object.values(expected).reduce((sum, each) => sum + Number(each), 0);
    await next.widget.getByText(`sum ${sum}`).waitFor();
    await reload(page);
    await next.widget.getByText(`sum ${sum}`).waitFor();
    assert.deepEqual(
      await next.call("values"),
      Object.entries(expected).map(([label, value]) => ({ label, value })),
    );
  }
});

test("entries reach a React field whose label holds its value, and one that another field reveals", async (t) => {
  const { page, model, card } = await drawn(
    t,
    `<div id=root></div><script src="https://unpkg.com/react@18/umd/react.production.min.js"></script>
    <script src="https://unpkg.com/react-dom@18/umd/react-dom.production.min.js"></script><script>
    const h = React.createElement;
    function Form() {
      const [[guests, setGuests], [pet, setPet], [name, setName]] = [2, false, ""].map(React.useState);
      return h("div", null, h("h3", null, "Stay"),
        h("label", null, "Guests: " + guests, h("input", { type: "range", value: guests, onChange: (e) => setGuests(e.target.value) })),
        h("label", null, h("input", { type: "checkbox", checked: pet, onChange: (e) => setPet(e.target.checked) }), "Pet"),
        pet && h("label", null, "Its name", h("input", { value: name, onChange: (e) => setName(e.target.value) })),
        h("p", null, guests + " with " + name));
    }
    ReactDOM.createRoot(root).render(h(Form))</script>`,
  );
  await card.widget.locator("[type=range]").fill("5");
  await card.widget.getByLabel("Pet").check();
  await card.widget.getByLabel("Its name").fill("Rex");
  model.script([edit("w0", '"Stay"', '"Booking"')]);
  await page.send("Rename it");
  await page.card(1).widget.getByText("5 with Rex").waitFor();
  await reload(page);
  await page.card(1).widget.getByText("5 with Rex").waitFor();
});

test("inlay.csv reads mixed line ends, Excel's sep line, and decimal commas", async (t) => {
  const { card } = await drawn(t, "<p>Rows</p><script>inlay.csv</script>");
  const texts = ['a;b\r\n1,5;5" x\n3;"4\r\n5"\r\n', 'sep=|\r\na|b\n1,5|5" x\r3|"4\r\n5"'];
  for (const rows of await card.inside((_, texts) => texts.map((text) => [...inlay.csv(text)]), texts))
    assert.deepEqual(rows, [
      { a: "1,5", b: '5" x' },
      { a: "3", b: "4\r\n5" },
    ]);
});
