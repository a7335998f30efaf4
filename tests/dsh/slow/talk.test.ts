// Edits, values, questions and data in the real dsh.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { until } from "../../support/server.ts";
import { patient, share, useDsh } from "../fixture.ts";
import { edit, widget } from "../model.ts";

const it = useDsh({ setUp: patient });
const FORM = `<p id=total>Total</p><label>Name <input id=who></label><button onclick="sendPrompt('More')">Ask</button>`;
const READER = "<p id=p></p><script>p.append(JSON.stringify(inlay.csv(inlay.data.rows)))</script>";
const lastId = () => [...it.heard().matchAll(/Its id is (w\d+)/g)].at(-1)[1];
const inWorkspace = (name) => join(it.dsh.home, "workspace", name);
const reading = (rows) => widget(READER, { data: { rows } });
const errorsOf = async (id) =>
  (await it.dsh.events(id, "tool/result")).map(
    ({ data }) => data.message.isError && data.message.content[0].text,
  );

test("values go with the user's next message and only once, and a question has its part", async () => {
  const { id, page } = await it.chat();
  it.script([widget(FORM)]);
  await it.dsh.turn(id);
  await share(page.card(), "Name", "Ada");
  await page.card().host.getByText("Your entry goes to the model").waitFor();
  await page.card().widget.getByText("Ask").click();
  await it.dsh.turnsEnded(id, 2);
  assert.doesNotMatch(it.heard(), /Ada/);
  await it.dsh.turn(id, "Use it");
  assert.match(it.heard(), /\[Widget values\].*\n- "Name": "Ada"\nUse it/);

  await page.close();
  await it.restart();
  const later = await it.open(id);
  const card = later.card();
  await card.reaches("ready");
  await share(card, "Name", "Ada");
  await card.point(card.widget.getByText("Total"));
  await card.ask("Why so high?");
  await it.dsh.turnsEnded(id, 4);
  assert.match(
    it.heard(),
    /\[Widget part\].*w\d+.*\n- kind: "p"\n- text: "Total"[\s\S]*source line: 1\nWhy so high\?/,
  );
  assert.equal(it.heard().match(/"Ada"/g).length, 1);
  const asked = (await it.dsh.events(id, "user/message")).find(
    ({ data }) => data.content[0].text === "Why so high?",
  );
  assert.equal(asked.data.source.kind, "user");
});

test("an edit keeps entries and data when its original is not loaded, in a fork, and after compaction", async () => {
  writeFileSync(inWorkspace("a.csv"), "\ufeffa;b\r\n1;2\r\n");
  const { id, page } = await it.chat();
  it.script([widget(FORM + READER, { data: { rows: "a.csv" } })]);
  await it.dsh.turn(id);
  assert.match(it.heard(), /found no fault[\s\S]*is 13 bytes of CSV\.\n.*"a,b"/);
  await share(page.card(), "Name", "Ada");
  const original = lastId();
  writeFileSync(inWorkspace("a.csv"), "changed");
  await page.goto("about:blank");
  for (let turn = 0; turn < 32; turn++) await it.dsh.turn(id);
  await it.dsh.api("commands/execute", { agentId: id, line: "/compact", submittedAttachments: [] });
  await until(async () => (await it.dsh.events(id, "compaction/end")).length > 0);
  await page.goto(it.dsh.loginUrl);
  await page.getByRole("button", { name: "Load earlier" }).waitFor();

  it.script([edit(original, "Totl", "Sum")], [edit(original, ">Total<", ">Sum<")]);
  await it.dsh.turn(id);
  assert.doesNotMatch(JSON.stringify(it.lastRequest().messages), /widget_code/);
  assert.match(it.heard(), new RegExp(`0 matches[\\s\\S]*found no fault[\\s\\S]*It replaces ${original}`));
  const shows = async (page, text) => {
    const card = page.card(-1);
    await card.widget.getByText(text).waitFor();
    await card.widget.getByText('[{"a":"1","b":"2"}]').waitFor();
    return card;
  };
  const card = await shows(page, "Sum");
  assert.equal(await page.locator("inlay-widget:visible").count(), 1);
  await until(async () => (await card.widget.getByLabel("Name").inputValue()) === "Ada");
  await card.widget.getByText("Ask").click();
  await until(() => it.heard().includes('The widget "Figure" wrote'));
  await it.dsh.turnsEnded(id, 35);

  const { sessionId: fork } = await it.dsh.api("session/fork", { request: { sessionId: id } });
  const forked = await it.open(fork);
  await shows(forked, "Sum");
  it.script([edit(lastId(), ">Sum<", ">Net<")]);
  await it.dsh.turn(fork);
  await shows(forked, "Net");
  await forked.card(1).says("Replaced");
});

test("data is a tool's result or a file of the workspace, and nothing outside it", async () => {
  const outside = join(it.dsh.home, "secret.csv");
  writeFileSync(outside, "secret");
  mkdirSync(inWorkspace("in"));
  writeFileSync(inWorkspace("in/ok.csv"), "a\n1");
  writeFileSync(inWorkspace("big.csv"), Buffer.alloc((16 << 20) + 1, "x"));
  writeFileSync(inWorkspace("picture.png"), Buffer.from([0x89, 0x50, 0, 0xff]));
  symlinkSync(outside, inWorkspace("link.csv"));
  symlinkSync(it.dsh.home, inWorkspace("up"));
  const { id } = await it.chat();
  const [refused, allowed] = [
    ["../secret.csv", outside, "link.csv", "up/secret.csv"],
    ["in/../in/ok.csv", inWorkspace("in/ok.csv"), "glob"],
  ];
  it.script(
    [{ tool: "glob", json: '{"pattern":"in/*"}' }],
    [...refused, ...allowed, "big.csv", "picture.png", "none.csv"].map(reading),
  );
  await it.dsh.turn(id);
  const [, ...errors] = await errorsOf(id);
  for (const error of errors.slice(0, 4)) assert.match(error, /outside the workspace/);
  assert.deepEqual(errors.slice(4, 7), [false, false, false]);
  for (const [index, reason] of [/16 MiB/, /a binary file/, /no such file.*in\/ok.csv/].entries())
    assert.match(errors[7 + index], reason);
});

test("the model hears before it draws that the user is at a narrow page, and when they no longer are", async () => {
  const { id, page } = await it.chat();
  for (const [width, note] of [
    [400, /at most 400 px wide.*\nDraw\b/],
    [1100, /no longer narrow.*\nDraw\b/],
  ]) {
    await page.setViewportSize({ width, height: 900 });
    await page.waitForFunction((width) => innerWidth === width, width);
    // dsh shows its composer before it has loaded the plugin, so the first keys may go unheard.
    let isTold = false;
    page.on("response", (response) => {
      isTold ||= response.url().endsWith("visualizer/pageWidth");
    });
    await until(() => page.keyboard.press("Shift").then(() => isTold));
    await it.dsh.turn(id, "Draw");
    assert.match(it.heard(), note);
  }
});

test("a workbook and a picture are read, and the log holds each once", async () => {
  for (const name of ["sales.xlsx", "red.png"]) copyFileSync(`tests/inputs/data/${name}`, inWorkspace(name));
  const source = `<img id=i alt=""><p id=p></p><script>i.src = inlay.data.photo;
    i.onload = () => p.append(inlay.table("book")[1].Item, " ", i.naturalWidth)</script>`;
  const showing = (title) => widget(source, { title, data: { book: "sales.xlsx", photo: "red.png" } });
  const { id, page } = await it.chat();
  it.script([showing("One"), showing("Two")]);
  await it.dsh.turn(id);
  for (const index of [0, 1]) await page.card(index).widget.getByText("咖啡 48").waitFor();
  assert.equal(JSON.stringify(await it.dsh.events(id, "tool/result")).match(/;base64,/g).length, 2);
  assert.doesNotMatch(it.heard(), /base64/);
});

test("an Agent that is denied file tools, or a file that a plugin guards, gives no data", async () => {
  const name = join(it.dsh.home, "other-plugin.mjs");
  copyFileSync("tests/dsh/other-plugin.js", name);
  writeFileSync(inWorkspace("b.csv"), "a\n1");
  for (const [config, reason] of [
    [{ deny: ["read"] }, /may not read files/],
    [{ secret: "b.csv" }, /off limits/],
  ]) {
    it.dsh.patch([{ insert: [{ id: "other", name, config }] }]);
    await it.restart();
    const id = await it.dsh.session();
    it.script([reading("b.csv")]);
    await it.dsh.turn(id);
    assert.match((await errorsOf(id))[0], reason);
  }
  writeFileSync(inWorkspace(".B.csv"), "a\n1");
  const id = await it.dsh.session();
  it.script([reading("B.csv")]);
  await it.dsh.turn(id);
  const [, offered] = /nearest names are: ([^"]*)/.exec((await errorsOf(id))[0]);
  assert.deepEqual(
    ["a.csv", "b.csv", ".B.csv"].map((name) => offered.split(", ").includes(name)),
    [true, false, false],
  );
});

// It comes last, since it leaves dsh without the plugin.
test("a conversation with an edit, data and values is readable with the plugin removed", async () => {
  patient(it.dsh);
  await it.restart();
  const { id, page } = await it.chat();
  it.script([widget(FORM, { data: { rows: "b.csv" } })], () => [edit(lastId(), ">Total<", ">Sum<")], [
    "All drawn.",
  ]);
  await it.dsh.turn(id);
  await share(page.card(1), "Name", "Ada");
  await it.dsh.turn(id);
  await it.dsh.stop();
  await it.dsh.plugin("remove", "inlay-widget");
  it.dsh.patch([]);
  await it.dsh.start();
  await (await it.open(id)).getByText("All drawn.").waitFor();
  await it.dsh.turn(id);
  assert.match(it.heard(), /It replaces[\s\S]*"Ada"/);
});
