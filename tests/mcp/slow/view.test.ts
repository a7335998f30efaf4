// The view in the test host, under the specification's default policy.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { hasWork, storedIn } from "../../conversation/stored.ts";
import { pixel, useChat } from "../../support/browser.ts";
import { scratch } from "../../support/examples.ts";
import { CDN } from "../../support/loading.ts";
import { until } from "../../support/server.ts";
import { hostPage } from "../chat.ts";
import { cached, idIn, textOf } from "../command.ts";

const { shared } = useChat();
const open = (t, options) => hostPage(t, shared.browser, options);
const BROKEN = "<p>Sum</p><script>missing()</script>";
const FORM = `<h3>Loan</h3><label>Amount <input value=1></label><output></output>
<script>oninput = ({ target }) => document.querySelector("output").value = "owes " + target.value</script>`;
const stateOf = (page, index) =>
  page.evaluate((index) => host.calls[index].state?.["inlay/storage"] ?? {}, index);
const NOT_SAVED = /not being saved/;
const IN_CHAT = /drawn in the user's chat/;
const UNSEEN = /No view confirmed showing it.*server's own headless browser/;

test("the report is in the same call whenever the view is mounted, and the receipt says who measured", async (t) => {
  const page = await open(t);
  const orders = { after: UNSEEN, stream: IN_CHAT, held: IN_CHAT, during: IN_CHAT };
  for (const [index, [order, measuredBy]] of Object.entries(orders).entries()) {
    const { content } = await page.show(BROKEN, { order });
    assert.match(content[0].text, measuredBy, order);
    assert.match(content[0].text, /missing is not defined/, order);
    assert.equal(content.length, 1);
    await page.card(index).widget.getByText("Sum").waitFor();
    await page.card(index).button("Fix this").waitFor();
  }
  assert.deepEqual(await page.seen("updatemodelcontext"), []);
  await page.card(3).button("Fix this").click();
  await page.hears("message", /missing is not defined/);
});

test("a cancel is a cut, and neither it nor input that was never approved runs a script", async (t) => {
  const page = await open(t);
  const widget_code = "<p id=p>Drawn</p><script>p.append(' and ran')</script>";
  await page.show(widget_code, { order: "cancel" });
  await page.card(0).reaches("cut");
  await page.evaluate(
    async (args) => {
      const bridge = await host.mount({ name: "show_widget", options: {} });
      await bridge.sendToolInput({ arguments: args });
    },
    { title: "Waiting", widget_code },
  );
  await until(async () => (await page.seen("tool")).length > 4);
  for (const index of [0, 1]) assert.equal(await page.card(index).widget.locator("p").textContent(), "Drawn");
  const refused = await page.call("show_widget", { title: "x".repeat(300), widget_code });
  assert.equal(refused.isError, true);
  await page.card(2).reaches("failed");
});

test("it follows the host's theme, colours, locale, size and fullscreen", async (t) => {
  const page = await open(t);
  const styles = {
    variables: { "--color-background-secondary": "light-dark(rgb(250, 240, 230), rgb(40, 30, 20))" },
  };
  await page.show('<div style="height:300px;background:var(--color-background-secondary)">Box</div>', {
    context: { styles },
  });
  const card = page.card(0);
  const shows = (colour) => until(async () => `${pixel(await card.picture(), 300, 150)}` === colour);
  const change = (context) =>
    page.evaluate((context) => host.bridges[0].sendHostContextChange(context), context);
  await shows("250,240,230");
  await until(
    async () =>
      (await page.locator("iframe").boundingBox()).height === (await card.host.boundingBox()).height,
  );

  await card.button("Fullscreen").click();
  await page.hears("mode", /fullscreen/);
  await card.hasHeight((height) => height > 700);
  await change({ displayMode: "inline" });
  await card.hasHeight((height) => height < 400);
  await change({ theme: "dark", locale: "zh-CN" });
  await shows("40,30,20");
  await card.button("全屏").waitFor();

  await page.show("<p>Stays</p>", { lacks: ["fullscreen"] });
  await page.card(1).button("Fullscreen").click();
  await page.hears("mode", /inline/);
  await page.card(1).button("Fullscreen").waitFor();
});

test("follow-ups and questions go as messages, labelled and limited", async (t) => {
  const page = await open(t);
  await page.show(
    `<p>Total</p><button onclick="sendPrompt('More ' + ++window.n)">Go</button><script>n = 0</script>`,
  );
  const card = page.card(0);
  await card.point(card.widget.getByText("Total"));
  await card.ask("Why?");
  const { role, content } = await page.hears("message");
  assert.deepEqual([role, content.length, content[1].text], ["user", 2, "Why?"]);
  assert.match(content[0].text, /^\[Widget part\].*"Total"/s);
  for (const count of [1, 2, 3, 4]) {
    await card.widget.getByText("Go").click();
    await page.hears("message", new RegExp(`\\[Widget follow-up\\].*More ${count}`));
  }
  await card.widget.getByText("Go").click();
  await card.host.locator(".notice.danger,.notice.warning").waitFor();
  assert.equal((await page.seen("message")).length, 5);
});

test("a host that takes a message without offering to is not said to have sent it on", async (t) => {
  const page = await open(t);
  await page.show(`<button onclick="sendPrompt('More')">Go</button>`, { lacks: ["message"] });
  await page.card(0).widget.getByText("Go").click();
  await page.view(0).getByText("send it from there").waitFor();
});

for (const isOpaque of [false, true]) {
  test(`values go as context until the user keeps them, through edits too, with ${isOpaque ? "opaque origins" : "one origin"}`, async (t) => {
    const page = await open(t);
    let result = await page.show(FORM, { isOpaque });
    await page.card(0).enter("Amount", "250");
    await page.hears("updatemodelcontext", /Widget values.*Amount.*250/);
    await page.card(0).host.locator("summary").click();
    await page.card(0).host.getByLabel("Send values to the model").uncheck();
    await page.hears("updatemodelcontext", /"content":\[\]/);
    await page.card(0).enter("Amount", "secret 0");
    await page.card(0).host.locator("dd", { hasText: "secret 0" }).waitFor();
    for (const index of [1, 2]) {
      result = await page.call(
        "edit_widget",
        { id: idIn(result), edits: [{ old: "<h3>", new: "<h3>+" }] },
        { isOpaque },
      );
      await (isOpaque
        ? page.view(index).getByText("could not be carried over")
        : page.card(index).widget.getByText(`owes secret ${index - 1}`)
      ).waitFor();
      await page.card(index).enter("Amount", `secret ${index}`);
      await page.card(index).host.locator("summary", { hasText: "kept from the model" }).click();
      await page
        .card(index)
        .host.locator("dd", { hasText: `secret ${index}` })
        .waitFor();
      await page.hears("tool", new RegExp(`"lend".*"resultSeq":${result._meta["inlay/widget"].resultSeq}`));
    }
    assert.doesNotMatch(
      JSON.stringify([await page.seen("tool"), await page.seen("updatemodelcontext")]),
      /secret/,
    );
  });
}

test("links and files go through the host, and the card says so where the host offers neither", async (t) => {
  const page = await open(t);
  const source = `<a href="https://example.com/a">Site</a> <a download=a.txt href="data:text/plain,张%20三">Text</a>
    <button onclick="const a = document.createElement('a'); a.download = 'b.csv'; a.href = window.URL.createObjectURL(new Blob(['1,2'])); a.click(); window.URL.revokeObjectURL(a.href)">Rows</button>
    <svg width=400 height=200><circle r=90 cx=100 cy=100 onclick="x()"/></svg>`;
  await page.show(source);
  const card = page.card(0);
  const saved = async (name) =>
    Buffer.from((await page.hears("downloadfile", name)).contents[0].resource.blob, "base64");
  await card.widget.getByText("Site").click();
  await card.host.locator(".notice a").click();
  assert.equal((await page.hears("openlink")).url, "https://example.com/a");
  for (const [label, name, text] of [
    ["Text", /a\.txt/, "张 三"],
    ["Rows", /b\.csv/, "1,2"],
  ]) {
    await card.widget.getByText(label).click();
    await card.button("Save").click();
    assert.equal(`${await saved(name)}`, text);
  }
  await card.fromMenu("Download PNG");
  assert.equal(`${(await saved(/Test\.png/)).subarray(1, 4)}`, "PNG");
  await card.fromMenu("Download SVG");
  assert.match(`${await saved(/Test\.svg/)}`, /^(?!.*onclick=).*<circle/s);
  await card.fromMenu("Download HTML");
  assert.match(`${await saved(/Test\.html/)}`, /Rows/);

  await page.show(source, { lacks: ["openLinks", "downloadFile"] });
  await page.card(1).widget.getByText("Site").click();
  await page.card(1).host.locator(".notice a").click();
  await page.view(1).getByText("The link was not opened").waitFor();
  await page.card(1).fromMenu("Download HTML");
  await page.card(1).says("does not offer");
});

for (const [where, options] of Object.entries({
  "the host's state": { isOpaque: true },
  "the view's own storage": { lacks: ["viewState"] },
})) {
  test(`a chat reopens after a restart with its edits, data and entries, from ${where}`, async (t) => {
    const folder = scratch(t);
    writeFileSync(join(folder, "rows.csv"), `\ufeffn\n${"😀\n".repeat(400_000)}`);
    const page = await open(t, { args: ["--data", folder] });
    const widget_code = `${FORM}<p id=p></p><script>p.append(inlay.data.rows.length + " units")</script>`;
    const first = await page.call(
      "show_widget",
      { title: "Loan", widget_code, data: { rows: "rows.csv" } },
      options,
    );
    await page.card(0).enter("Amount", "250");
    await page.hears("tool", /"lend".*250/);
    const change = (result, old, fresh) =>
      page.call("edit_widget", { id: idIn(result), edits: [{ old, new: fresh }] }, options);
    const second = await change(first, "Loan", "Debt");
    assert.match(textOf(second), IN_CHAT);
    await page.card(1).widget.getByText("owes 250").waitFor();
    await page.card(1).enter("Amount", "300");
    await until(async () => {
      const stored = await (options.isOpaque ? stateOf(page, 1) : storedIn(page.view(1)));
      return hasWork(stored, '"300"');
    });
    writeFileSync(join(folder, "rows.csv"), "changed");

    await page.reopen();
    for (const text of ["Debt", "owes 300", /120000\d units/])
      await page.card(1).widget.getByText(text).waitFor();
    await page.hears("tool", /"lend".*300/);
    await change(second, "Debt", "Mortgage");
    for (const text of ["Mortgage", "owes 300", /120000\d units/])
      await page.card(2).widget.getByText(text).waitFor();
    if (!options.isOpaque) await page.card(0).says("Replaced");
  });
}

test("an edit keeps the work when the server restarts under a view that stays open", async (t) => {
  const page = await open(t);
  const first = await page.show(FORM, { isOpaque: true });
  await page.card(0).enter("Amount", "250");
  await until(() => cached(idIn(first)).includes('"250\\'));
  await page.restart();
  await page.call(
    "edit_widget",
    { id: idIn(first), edits: [{ old: "Loan", new: "Debt" }] },
    { isOpaque: true },
  );
  for (const text of ["Debt", "owes 250"]) await page.card(1).widget.getByText(text).waitFor();
});

test("the server is lent no deleted text, and keeps no work once sharing is off", async (t) => {
  const page = await open(t);
  const id = idIn(await page.show(FORM));
  await page.card(0).enter("Amount", "erased");
  await page.card(0).enter("Amount", "standing");
  await until(() => cached(id).includes("standing"));
  assert.doesNotMatch(cached(id), /erased/);
  await page.card(0).host.locator("summary").click();
  await page.card(0).host.getByLabel("Send values to the model").uncheck();
  await until(() => !cached(id).includes("standing"));
});

test("views that share an origin and have view state do not take each other for hung", async (t) => {
  const page = await open(t);
  await page.show(FORM);
  await page.card(0).enter("Amount", "250");
  await page.show(BROKEN);
  await page.card(1).reaches("ready");
  await page.reopen();
  await page.card(0).host.scrollIntoViewIfNeeded();
  await page.card(0).widget.getByText("owes 250").waitFor();
  assert.equal(
    await page
      .view(0)
      .locator(":root")
      .evaluate(() => localStorage.getItem("inlay:hung")),
    null,
  );
});

test("a view state with no room for the journal still keeps the fields", async (t) => {
  const page = await open(t);
  await page.show(FORM, { isOpaque: true, maxBytes: 2000 });
  await page.card(0).enter("Amount", "");
  await page.keyboard.type(`${"1234567 ".repeat(6)}end`);
  await until(async () => hasWork(await stateOf(page, 0), "567 end"));
  assert.ok(JSON.stringify(await stateOf(page, 0)).length <= 2000);
  await page.reopen();
  await page
    .card(0)
    .widget.getByText(/^owes 1234567 .* end$/)
    .waitFor();
});

test("a host that keeps nothing is said to, and one that offers no reads or _meta still draws", async (t) => {
  const page = await open(t);
  const options = { isOpaque: true, order: "after", lacks: ["viewState", "serverResources", "meta"] };
  const first = await page.show(
    `${FORM}<script src="${CDN}/d3@7"></script><script>d3.select("h3").append("i").text("d3")</script>`,
    options,
  );
  await page.card(0).widget.getByText("d3").waitFor();
  assert.equal(await page.view(0).getByText(NOT_SAVED).count(), 0);
  await page.card(0).enter("Amount", "2");
  await page.view(0).getByText(NOT_SAVED).waitFor();
  await page.call("edit_widget", { id: idIn(first), edits: [{ old: "Loan", new: "Debt" }] }, options);
  await page.card(1).widget.getByText("Debt").waitFor();
  await page.reopen();
  await page.card(0).widget.getByText("d3").waitFor();
  await page.view(1).getByText("cannot be drawn again").waitFor();
});

test("a view, which has no WASM, gets the rows of small and large tables, and a picture", async (t) => {
  const folder = scratch(t);
  writeFileSync(
    join(folder, "large.csv"),
    Buffer.from(`\ufeffn\tm\n${"1,5\t€\n".repeat(50_000)}`, "utf16le"),
  );
  for (const name of ["sales.xlsx", "red.png"])
    writeFileSync(join(folder, name), readFileSync(`tests/inputs/data/${name}`));
  const page = await open(t, { args: ["--data", folder] });
  const widget_code = `<img id=i alt=""><p id=p></p><script>i.src = inlay.data.photo; const rows = inlay.table("rows");
    i.onload = () => p.append([rows.length, Object.values(rows[1]).at(-1), i.naturalWidth].join(" "))</script>`;
  for (const [index, [rows, shown]] of Object.entries({
    "large.csv": "50000 € 48",
    "sales.xlsx": "2 -123.45 48",
  }).entries()) {
    const result = await page.call("show_widget", {
      title: "Rows",
      widget_code,
      data: { rows, photo: "red.png" },
    });
    assert.doesNotMatch(textOf(result), /base64/);
    await page.card(index).widget.getByText(shown).waitFor();
  }
});

test("what the host's policy forbids is a finding", async (t) => {
  const page = await open(t);
  const picture = `<img width=50 src="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E">`;
  for (const [source, lacked, policy] of [
    ["<script>try { eval('1') } catch {}</script>", "script-src 'unsafe-eval'"],
    [
      "<script>WebAssembly.compile(new Uint8Array([0,97,115,109,1,0,0,0])).catch(() => {})</script>",
      "script-src 'wasm-unsafe-eval'",
    ],
    ["<script>new Worker(URL.createObjectURL(new Blob([''])))</script>", "worker-src blob:"],
    [picture, "img-src data:", "pictureless"],
  ])
    assert.match(
      textOf(await page.show(`<p>Text</p>${source}`, { policy })),
      new RegExp(`blocked-resource.*lacks ${lacked}`),
    );
  assert.match(textOf(await page.show(`<p>Text</p>${picture}`)), /found no fault/);
});

test("where frames are refused there is a still picture, and the widget never runs in the view", async (t) => {
  const page = await open(t);
  const source = `<div id=d style="height:200px">Box</div><script>d.style.background = "#00f"</script>`;
  assert.match(textOf(await page.show(source, { policy: "nonce" })), UNSEEN);
  await page
    .view(0)
    .getByText(/sandbox start.*still picture/)
    .waitFor();
  const colour = await page
    .view(0)
    .getByRole("img", { name: "Test" })
    .evaluate((canvas) => [...canvas.getContext("2d").getImageData(300, 100, 1, 1).data]);
  assert.deepEqual([colour, await page.view(0).locator("#d,inlay-widget").count()], [[0, 0, 255, 255], 0]);
});

test("where the user confirms each tool call, the view makes none without a gesture", async (t) => {
  const folder = scratch(t);
  writeFileSync(join(folder, "prices.csv"), "item,price\nTea,3\n");
  const page = await open(t, { args: ["--data", folder] });
  const options = { name: "Open WebUI", order: "after", isOpaque: true, lacks: ["viewState", "meta"] };
  const widget_code = `${FORM}<p id=p></p><button onclick="sendPrompt('Why?')">Ask</button><script src="${CDN}/d3"></script>
    <script>p.textContent = "Sum " + d3.sum(inlay.table("rows"), (row) => row.price)</script>${BROKEN}`;
  const use = (name, args) => page.evaluate((given) => host.call(...given), [name, args, options]);
  const first = await use("show_widget", { title: "Loan", widget_code, data: { rows: "prices.csv" } });
  await page.card(0).widget.getByText("Sum 3").waitFor();
  await page.card(0).enter("Amount", "7");
  await use("edit_widget", { id: idIn(first), edits: [{ old: "<h3>Loan", new: "<h3>Debt" }] });
  await page.card(1).button("Fix this").waitFor();
  assert.deepEqual(await page.seen("tool"), []);
  await page.card(1).widget.getByText("Ask").click();
  await page.hears("message", /no user authorization.*Why\?/s);
  assert.equal((await page.seen("tool")).length, 1);
});
