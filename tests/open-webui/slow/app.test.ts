// What is particular to Open WebUI. tests/conversation/slow/open-webui.test.ts has the rules of every host.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";
import { PNG } from "pngjs";
import { Card } from "../../support/browser.ts";
import { call, edit, scriptedModel } from "../../support/completions.ts";
import { held, until } from "../../support/server.ts";
import { reachesStore } from "../../support/store.ts";
import { MODEL } from "../app.ts";
import { useOpenWebUi } from "../fixture.ts";

const it = useOpenWebUi();
let model: ReturnType<typeof scriptedModel>;
beforeEach(() => {
  model = scriptedModel();
  it.handle = model.handle;
});

const FORM = `<h3>Plan</h3><label>Name <input></label><button onclick="sendPrompt('Tell me more')">More</button>`;
const shows = (card, text) => card.widget.getByText(text, { exact: true }).waitFor();
const holds = (card, text) => until(async () => (await card.call("values"))[0]?.value === text);
const heard = () => JSON.stringify(model.requests.at(-1).messages);

async function turn(page, ...replies) {
  const closing = `Done ${model.requests.length}.`;
  model.script(...replies, [closing]);
  await page.send("Go on.");
  await page.getByText(closing).waitFor();
  await page.isIdle();
}

async function filledIn(options) {
  const page = await it.open(options);
  await turn(page, [call({ widget_code: FORM })]);
  await page.card().enter("Name", "Ada");
  await reachesStore(page, "Ada");
  return page;
}

test("a card streams in place, follows the theme, and is repaired in the same turn", async () => {
  const page = await it.open();
  // As a local model writes it, with a raw line break.
  const json = `{"title":"Trip","widget_code":"<h3>Plan</h3>\n<p>Day one</p><script>missing()</script>"}`;
  const first = held({ name: "show_widget", json }, json.indexOf("<script>"));
  model.script(["Before.", first], [edit("w0", "missing()", "")], ["After."]);
  await page.send("Draw it.");
  await shows(page.card(), "Day one");
  await page.card().reaches("streaming");
  first.release();
  await page.getByText("After.").waitFor();
  assert.match(model.requests[1].messages.at(-1).content, /missing is not defined/);
  assert.match(model.lastMessage().content, /found no fault/);
  const card = page.card(1);
  await shows(card, "Day one");
  const tops = [page.getByText("Before."), page.card().host, card.host, page.getByText("After.")];
  const places = await Promise.all(tops.map(async (each) => (await each.boundingBox()).y));
  assert.deepEqual(
    places,
    places.toSorted((a, b) => a - b),
  );
  assert.equal(await page.locator("iframe[srcdoc*='inlay-call']").count(), 0);
  await page.evaluate(() => document.documentElement.classList.replace("light", "dark"));
  await until(
    async () => (await card.inside(() => getComputedStyle(document.documentElement).colorScheme)) === "dark",
  );
});

test("a stopped card keeps what it has, also after a reload", async () => {
  const page = await it.open();
  const whole = call({ widget_code: "<h3>Half a map</h3><p>The rest</p>" });
  const stopped = held(whole, whole.json.indexOf("<p>"));
  model.script([stopped]);
  await page.send("Draw it.");
  await shows(page.card(), "Half a map");
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await page.card().reaches("cut");
  await page.isIdle();
  await page.reload();
  await page.card().reaches("cut");
  await shows(page.card(), "Half a map");
  stopped.release();
});

test("a follow-up spares the draft and takes no file, and a question names its part", async () => {
  const page = await filledIn();
  await page.locator("#chat-input").fill("My own draft");
  model.script(["More it is."]);
  await page.card().widget.getByText("More").click();
  await page.getByText("More it is.").waitFor();
  assert.match(model.lastMessage().content, /^\[Widget follow-up\].*Tell me more$/s);
  await until(async () => (await page.locator("#chat-input").innerText()).trim() === "My own draft");
  await page.isIdle();

  model.script(["It is a heading."]);
  await page.card().point(page.card().widget.getByText("Plan"));
  await page.card().ask("What is this?");
  await page.getByText("It is a heading.").waitFor();
  assert.match(model.lastMessage().content, /"Ada".*\[Widget part\].*"Plan".*What is this\?$/s);
  await page.isIdle();

  await page.attach({ "private.csv": "a,b\n1,2\n" });
  await page.getByText("private.csv").waitFor();
  await page.card().widget.getByText("More").click();
  await page.card().says("files in your draft");
});

test("each branch has its own card and work, which a restart keeps", async () => {
  const page = await filledIn();
  model.script([call({ widget_code: FORM.replace("Plan", "Other") })], ["Again."]);
  await page.getByRole("button", { name: "Regenerate" }).last().click();
  await page.getByText("Try Again").click();
  await page.getByText("Again.", { exact: true }).waitFor();
  await page.isIdle();
  await shows(page.card(), "Other");
  assert.deepEqual([await page.locator("inlay-widget").count(), await page.card().call("values")], [1, []]);
  await page.card().enter("Name", "Grace");
  await reachesStore(page, "Grace");

  await it.app.stop();
  await it.app.start();
  await page.reload();
  await holds(page.card(), "Grace");
  await page.getByRole("button", { name: "Previous message" }).click();
  await shows(page.card(), "Plan");
  await holds(page.card(), "Ada");
});

test("a shared chat shows its card with nobody's work, and another account finds neither work nor files", async () => {
  const page = await filledIn();
  const picture = PNG.sync.write(new PNG({ width: 7, height: 5 }));
  await page.attach({
    "photo.png": picture,
    "sales.xlsx": readFileSync("tests/inputs/data/sales.xlsx"),
    "prices.csv": "item,price\nTea,3\n",
  });
  const data = { photo: "photo.png", rows: "prices.csv", book: "sales.xlsx" };
  const widget_code = `<img id=i><p id=p></p><script>i.onload = () => p.textContent = inlay.table("rows")[0].item + " " + i.naturalWidth; i.src = inlay.data.photo</script>`;
  await turn(page, [call({ widget_code, data })]);
  await shows(page.card(1), "Tea 7");
  assert.match(heard(), /Ada.*a workbook of 3 sheets/);

  const chatId = page.chatId();
  const { share_id } = await it.app.api(`/v1/chats/${chatId}/share`, {});
  const other = await it.app.addUser("other");
  const everyone = { principal_type: "user", principal_id: "*", permission: "read" };
  await it.app.api(`/v1/chats/shared/${chatId}/access/update`, { access_grants: [everyone] });
  const shared = await it.app.api(`/v1/chats/share/${share_id}`, undefined, other);
  assert.doesNotMatch(JSON.stringify(shared), /Ada/);
  await page.close();
  const visitor = await it.open({ user: other, path: `/s/${share_id}`, beside: page });
  await shows(visitor.card(1), "Tea 7");
  await shows(visitor.card(), "Plan");
  assert.deepEqual(await visitor.card().call("values"), []);

  // A copy names the owner's files, and the chat in which their work was kept.
  const copy = await it.app.api("/v1/chats/new", { chat: shared.chat }, other);
  await visitor.close();
  const own = await it.open({ user: other, path: `/c/${copy.id}`, beside: page });
  await shows(own.card(), "Plan");
  assert.deepEqual(await own.card().call("values"), []);
  await turn(own, [call({ widget_code, data: { rows: "prices.csv" } })]);
  assert.match(model.lastMessage().content, /"prices.csv", which could not be read/);
  const body = JSON.stringify({
    chatId,
    messageId: copy.chat.history.currentId,
    request: { resultSeq: 1, text: "Hi" },
  });
  const headers = { "content-type": "application/json", authorization: `Bearer ${other.token}` };
  assert.equal(
    (await fetch(`${it.app.url}/inlay/admit/follow_up`, { method: "POST", headers, body })).status,
    403,
  );
});

test("a plain API request gets no tools, and a turn ends though its tab has closed", async () => {
  const headers = { "content-type": "application/json", authorization: `Bearer ${it.app.admin.token}` };
  const body = JSON.stringify({ model: MODEL, stream: true, messages: [{ role: "user", content: "Hi" }] });
  await (await fetch(`${it.app.url}/api/chat/completions`, { method: "POST", headers, body })).text();
  assert.doesNotMatch(JSON.stringify(model.requests), /widget/i);
  assert.equal(model.requests.length, 1);

  const page = await it.open();
  const late = held(call({ widget_code: FORM }), 60);
  model.script([late]);
  await page.send("Draw it.");
  await page.card().reaches("streaming");
  const path = `/c/${await until(page.chatId)}`;
  await page.close();
  late.release();
  await until(() => model.requests.length === 3);
  assert.doesNotMatch(model.lastMessage().content, /found no fault/);
  await shows((await it.open({ path })).card(), "Plan");
});

test("a temporary chat has edits, values and follow-ups", async () => {
  const page = await it.open({ path: `/?model=${MODEL}&temporary-chat=true` });
  const idle = (text) =>
    page
      .getByText(text)
      .waitFor()
      .then(() => page.getByRole("button", { name: "Stop", exact: true }).waitFor({ state: "detached" }));
  model.script(
    [call({ widget_code: FORM })],
    ["First."],
    [edit("w0", "Plan", "Route")],
    ["Second."],
    ["Third."],
  );
  await page.send("Draw it.");
  await idle("First.");
  await page.card().enter("Name", "Ada");
  await page.send("Rename it.");
  await idle("Second.");
  assert.match(heard(), /Widget values.*Ada.*Rename it/);
  await holds(page.card(1), "Ada");
  await page.card(1).widget.getByText("More").click();
  await idle("Third.");
});

test("where the page has no place for a card, the embed draws it, and the log says so", async () => {
  const page = await it.open();
  // As if a later release named its rows differently.
  await page.evaluate(() =>
    new MutationObserver(() => {
      for (const row of document.querySelectorAll('[id*="-detail-"]'))
        row.id = row.id.replace("-detail-", "-row-");
    }).observe(document.body, { childList: true, subtree: true }),
  );
  await turn(page, [call({ widget_code: FORM })]);
  await shows(
    new Card(page, page.frameLocator("iframe[srcdoc*='inlay-call']").locator("inlay-widget")),
    "Plan",
  );
  assert.match(it.app.log, /Inlay falls back to an embed/);
});

test("without the function, a chat can still be read and continued", async () => {
  const page = await filledIn();
  const path = `/c/${page.chatId()}`;
  await page.close();
  await it.app.api("/v1/functions/id/inlay/delete", undefined, undefined, "DELETE");
  await it.app.stop();
  await it.app.start();
  const later = await it.open({ path });
  await later.frameLocator("iframe[srcdoc*='inlay-call']").getByText("Figure (a widget").waitFor();
  await turn(later);
  assert.deepEqual(await it.app.api("/v1/functions/"), []);
  assert.equal(
    model.requests.at(-1).tools?.some(({ function: { name } }) => name === "show_widget") ?? false,
    false,
  );
});
