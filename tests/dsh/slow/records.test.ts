// A conversation opens again with its cards. Each keeps its own entries, and a fork starts from a copy.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isStored } from "../../conversation/stored.ts";
import { until } from "../../support/server.ts";
import { patient, share, useDsh } from "../fixture.ts";
import { edit, widget } from "../model.ts";

const it = useDsh({ setUp: patient });
const form = { ...widget("<label>Note <input id=note></label><script></script>"), id: "call_0" };

async function draw(sessionId) {
  it.script([form]);
  await it.dsh.turn(sessionId);
}

const fork = async (sessionId) => (await it.dsh.api("session/fork", { request: { sessionId } })).sessionId;

async function type(page, index, text) {
  await page.card(index).reaches("ready");
  await page.card(index).widget.getByLabel("Note").fill(text);
  await until(() => isStored(page, text));
}

/** Opens the session in the same browser, and expects its cards to hold these texts. */
async function shows(page, sessionId, expected) {
  await page.addInitScript((sessionId) => {
    if (window === top) localStorage.setItem("dsh.sessions.current", JSON.stringify({ sessionId }));
  }, sessionId);
  await page.reload();
  const texts = [];
  for (const index of expected.keys()) {
    await page.card(index).host.scrollIntoViewIfNeeded();
    await page.card(index).reaches("ready");
    texts.push(await page.card(index).widget.getByLabel("Note").inputValue());
  }
  assert.deepEqual(texts, expected);
}

test("widgets whose calls share an id keep their own entries", async () => {
  const { id, page } = await it.chat();
  await draw(id);
  await type(page, 0, "first note");
  await draw(id);
  await shows(page, id, ["first note", ""]);
  await type(page, 1, "second note");
  await shows(page, id, ["first note", "second note"]);
});

test("a fork inherits entries, and then neither it nor its parent changes the other's", async () => {
  const { id, page } = await it.chat();
  await draw(id);
  await type(page, 0, "before the fork");
  const child = await fork(id);
  const grandchild = await fork(child);
  await draw(id);
  await type(page, 1, "after the fork");

  await shows(page, grandchild, ["before the fork"]);
  await shows(page, child, ["before the fork"]);
  await type(page, 0, "in the fork");
  await draw(child);
  await shows(page, child, ["in the fork", ""]);
  await shows(page, id, ["before the fork", "after the fork"]);
  await shows(page, await fork(child), ["in the fork", ""]);
});

test("an edit in a fork starts from the parent's work, though the first card is not loaded", async () => {
  const { id, page } = await it.chat();
  await draw(id);
  const [, original] = /Its id is (w\d+)/.exec(it.heard());
  await type(page, 0, "long ago");
  await page.goto("about:blank");
  for (let turn = 0; turn < 32; turn++) await it.dsh.turn(id);
  const child = await fork(id);
  await page.goto(it.dsh.loginUrl);
  await shows(page, child, []);
  await page.getByRole("button", { name: "Load earlier" }).waitFor();
  it.script([edit(original, "<script>", "<p>Edited</p><script>")]);
  assert.equal(await page.locator("inlay-widget").count(), 0);
  await it.dsh.turn(child);
  await page.card().widget.getByText("Edited").waitFor();
  await shows(page, child, ["long ago"]);
});

test("an edit that repeats its original's call id has the work, even if the page goes as soon as it is drawn", async () => {
  const { id, page } = await it.chat();
  await draw(id);
  await type(page, 0, "carried");
  const busy =
    "note.oninput = () => setTimeout(() => { for (const end = Date.now() + 1400; Date.now() < end; ); })";
  it.script([
    { ...edit(/Its id is (w\d+)/.exec(it.heard())[1], "<script>", `<script>${busy}`), id: form.id },
  ]);
  const turn = it.dsh.turn(id);
  await page.card(1).reaches("ready");
  await page.reload();
  await turn;
  await page.card(1).reaches("ready");
  assert.equal(await page.card(1).widget.getByLabel("Note").inputValue(), "carried");
});

test("values that a restart lost are given again by a page that stayed open", async () => {
  let isRestarted = false;
  const { id, page } = await it.chat((page) =>
    page.routeWebSocket(/./, (socket) => (isRestarted ? socket.close() : socket.connectToServer())),
  );
  await draw(id);
  await share(page.card(), "Note", "waiting");
  // dsh's whole page sometimes goes blank as it reconnects, so only the plugin's own requests get through.
  isRestarted = true;
  let isUp = false;
  await page.route(/./, (route) =>
    isUp && route.request().url().includes("/visualizer/") ? route.continue() : route.abort(),
  );
  await it.dsh.stop();
  await it.dsh.start(it.dsh.url);
  const given = page.waitForResponse("**/visualizer/values");
  isUp = true;
  await given;
  await it.dsh.turn(id);
  assert.match(it.heard(), /"Note": "waiting"/);
});

test("a record under a call id goes to the call that wrote it, if that is known, and to its forks", async () => {
  for (const [usedS, text] of [
    [1, "old note"],
    [2 ** 31, ""],
  ]) {
    const { id, page } = await it.chat();
    await draw(id);
    await draw(id);
    const widget = JSON.stringify({ controls: [["#note 0", "old note"]], local: [], session: [] });
    const record = JSON.stringify({ version: 1, used: usedS, height: 40, collapsed: false, widget });
    const key = `inlay:widget:dsh/${id}/call_0`;
    const later = await it.open(await fork(id), (page) =>
      page.addInitScript(
        ([key, record]) => window === top && localStorage.setItem(key, record),
        [key, record],
      ),
    );
    await page.close();
    await later.card(1).reaches("ready");
    await shows(later, await fork(id), [text, ""]);
    await shows(later, id, [text, ""]);
  }
});

test("a conversation with a follow-up opens after a restart, and sends another", async () => {
  const { id, page } = await it.chat();
  it.script([widget(`<button onclick="sendPrompt('Tell me more')">Ask</button>`)]);
  await it.dsh.turn(id);
  await page.card().widget.getByText("Ask").click();
  await it.dsh.turnsEnded(id, 2);

  await it.restart();
  await (await it.open(id)).card().widget.getByText("Ask").click();
  await it.dsh.turnsEnded(id, 3);
  assert.equal(it.heard().match(/no user authorization\.\n\nTell me more/g).length, 2);
});

test("Load earlier brings in an old card", async () => {
  const { id, page } = await it.chat();
  it.script([widget("<p>oldest</p>")]);
  await it.dsh.turn(id);
  await page.close();
  for (let turn = 0; turn < 32; turn++) await it.dsh.turn(id);
  const later = await it.open(id);
  await later.getByRole("button", { name: "Load earlier" }).waitFor();
  assert.equal(await later.locator("inlay-widget").count(), 0);
  await later.getByRole("button", { name: "Load earlier" }).dispatchEvent("click");
  await later.card().widget.getByText("oldest").waitFor();
});
