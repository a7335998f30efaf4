// `inlay.table` and pictures, in a page. `crates/tables` tests how a file is read.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { useChat } from "./support/browser.ts";
import { chatPage } from "./support/chat.ts";
import { call } from "./support/completions.ts";
import { scratch } from "./support/examples.ts";

const open = useChat();
const bytesOf = (name) => [...readFileSync(`tests/inputs/data/${name}`)];
const printing = (code) =>
  `<pre id=out></pre><script>const tried = (run) => { try { return run() } catch ({ message }) { return message } };
  out.textContent = JSON.stringify(${code})</script>`;
const printed = async (card) => JSON.parse(await card.widget.locator("#out:not(:empty)").textContent());

/** `files` are texts, or arrays of bytes. A PNG is given as a Blob. */
async function chatWith(t, files, context) {
  const { page, model } = await chatPage(t, open, { files }, context);
  await page.evaluate(() => {
    const read = window.readFile;
    window.readFile = async (name) => {
      const content = await read(name);
      if (!Array.isArray(content)) return content;
      return name.endsWith(".png") ? new Blob([new Uint8Array(content)]) : new Uint8Array(content);
    };
  });
  return { page, model };
}

test("a widget gets typed rows, with dates at local midnight, and its own copy each time", async (t) => {
  const rows = "__proto__;On;At;Code\n</script>;1.7.2026;2026-01-01T12:00:00Z;007\n;1.1.1969;;";
  const { page, model } = await chatWith(t, { "a.csv": rows }, { timezoneId: "America/New_York" });
  const widget_code =
    printing(`[inlay.table("rows").pop(), inlay.table("a.csv").columns, inlay.table(inlay.data.rows)[0],
    inlay.table("rows")[0].On instanceof Date, document.querySelectorAll("script").length]`);
  model.script([call({ widget_code, data: { rows: "a.csv" } })]);
  await page.send("Chart it");
  const row = (...cells) =>
    Object.fromEntries(["__proto__", "On", "At", "Code"].map((key, at) => [key, cells[at]]));
  assert.deepEqual(await printed(page.card(0)), [
    row(null, "1969-01-01T05:00:00.000Z", null, null),
    ["__proto__", "On", "At", "Code"],
    row("</script>", "2026-07-01T04:00:00.000Z", "2026-01-01T12:00:00.000Z", "007"),
    true,
    1,
  ]);
});

test("a sheet is found by its name or position, and a mistake says what there is", async (t) => {
  const { page, model } = await chatWith(t, {
    book: bytesOf("sales.xlsx"),
    note: `Dear all, hello.${"\nBye.".repeat(3)}`,
  });
  const widget_code =
    printing(`[["book"], ["book", { sheet: "costs" }], ["book", { sheet: 2 }], ["book", { sheet: "Q9" }], ["note"], ["rows"]]
    .map((given) => tried(() => inlay.table(...given)[0].Item))`);
  model.script([call({ widget_code, data: { book: "book", note: "note" } })]);
  await page.send("Chart it");
  const [first, named, numbered, ...errors] = await printed(page.card(0));
  assert.deepEqual([first, named, numbered], ["Tea", "Rent", "Rent"]);
  assert.match(
    errors.join("\n"),
    /only \["Cover","Sales","Costs"\]\n.*no columns.*\n.*which has \["book","note"\]/,
  );
});

test("a workbook and a picture are stored once, stay out of requests, reopen, and are in downloads", async (t) => {
  const { page, model } = await chatWith(t, {
    "sales.xlsx": bytesOf("sales.xlsx"),
    "red.png": bytesOf("red.png"),
  });
  const widget_code = `<img id=i alt=""><p id=p></p><script>i.src = inlay.data.photo;
    i.onload = () => p.append(inlay.table("book")[1].Item, " ", i.naturalWidth)</script>`;
  const showing = call({ widget_code, data: { book: "sales.xlsx", photo: "red.png" } });
  model.script([showing, showing]);
  await page.send("Chart it");
  assert.match(JSON.stringify(model.requests.at(-1)), /a workbook of 3 sheets.*a picture of 48 by 32 px/);
  assert.doesNotMatch(JSON.stringify(model.requests), /base64/);
  assert.equal((await page.evaluate(() => sessionStorage.messages)).match(/;base64,/g).length, 2);
  await page.reload();
  await page.start();
  const card = page.card(1);
  await card.widget.getByText("咖啡 48").waitFor();

  const path = join(scratch(t), "widget.html");
  writeFileSync(path, (await card.download("Download HTML")).bytes);
  await page.goto(pathToFileURL(path).href);
  await page.frameLocator("iframe").frameLocator("iframe").getByText("咖啡 48").waitFor();
});

test("a card loads the tables module only for a widget that has a table to read", async () => {
  const page = await open();
  const loads = [];
  page.on("request", (request) => request.url().includes("tables") && loads.push(request.url()));
  const sources = [{ name: "rows", reference: "a.csv", text: "a\n1" }];
  for (const [index, [code, given, expected, count]] of [
    ["[inlay.csv(inlay.data.rows), 'table']", sources, [[{ a: "1" }], "table"], 0],
    ["tried(() => inlay.table('rows')).length > 0", [], true, 0],
    ["(({ table }) => table('rows'))(inlay)", sources, [{ a: 1 }], 1],
  ].entries()) {
    await page.evaluate(
      ([widget_code, sources]) => {
        const card = addCard();
        card.update({ title: "Rows", widget_code });
        card.accept({ sources });
      },
      [printing(code), given],
    );
    assert.deepEqual([await printed(page.card(index)), loads.length], [expected, count]);
  }
});

test("a workbook that asks for more memory than there is is refused, and the next file is read", async () => {
  const { createHost } = await import("../dist/host/host.js");
  const host = await createHost({ data: true });
  const receipt = async (name) => {
    const args = { title: "Rows", widget_code: "<p>a</p>", data: { rows: name } };
    return (await host.callWithData("c", "show_widget", args, () => new Uint8Array(bytesOf(name)))).text;
  };
  assert.match(await receipt("repeating.ods"), /could not be read.*too many cells/);
  assert.match(await receipt("sales.ods"), /has 2 rows and 3 columns/);
});
