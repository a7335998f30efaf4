// Cards in the real dsh, with the plugin's default settings.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { held, until } from "../../support/server.ts";
import { patient, useDsh } from "../fixture.ts";
import { INSTALL_LINE } from "../harness.ts";
import { widget } from "../model.ts";

const it = useDsh({ setUp: patient });
const INPUT = "<p>first words</p><input><p>last words</p><script>document.body.append('ran')</script>";
const CLIPPED = '<svg viewBox="0 0 640 40"><text x="580" y="24">A label that runs off the edge</text></svg>';
const idIn = (text) => /Its id is (w\d+)/.exec(text)[1];

test("the README's line, which the manual repeats, installs the plugin", async () => {
  await it.dsh.turn(await it.dsh.session());
  assert.ok(it.lastRequest().tools.some(({ name }) => name === "show_widget"));
  assert.ok(readFileSync("docs/dsh.md", "utf8").includes(`\`${INSTALL_LINE}\``));
});

for (const transcriptView of ["compact", "standard", "verbose", "detailed"]) {
  test(`in ${transcriptView} view a card streams, stays outside the fold, and loads its shell once`, async () => {
    await it.dsh.api("settings/update", { ns: "ui-chat", patch: { transcriptView } });
    const { id, page } = await it.chat();
    const [call, closing] = [held(widget(INPUT), 58), held({ json: "Closing words." }, 0)];
    it.script(["Here it is.", call], [closing]);
    await it.dsh.prompt(id);
    const card = page.card();
    await card.widget.getByText("first words").waitFor();
    await card.reaches("streaming");
    call.release();
    await card.widget.getByText("ran").waitFor();
    await card.widget.locator("input").fill("mine");
    closing.release();
    await it.dsh.turnsEnded(id, 1);
    await page.getByText("Closing words.").waitFor();
    await page.getByRole("button", { name: "Stop generating" }).waitFor({ state: "hidden" });
    assert.ok(await card.host.isVisible());
    assert.equal(await card.widget.locator("input").inputValue(), "mine");
    assert.deepEqual(
      await page.evaluate(() => [shellLoads, document.querySelectorAll("inlay-widget").length]),
      [1, 1],
    );
    assert.match(it.heard(), /measuring it found no fault/);
    if (transcriptView === "verbose")
      assert.equal(await page.locator("[data-inlay-row]").textContent(), "Widget · Figure · 0.1 KBInspect");
  });
}

test("a click reaches the model with its label", async () => {
  const { id, page } = await it.chat();
  it.script([widget(`<button onclick="sendPrompt('Tell me more')">Ask</button>`)]);
  await it.dsh.turn(id);
  await page.card().widget.getByText("Ask").click();
  await it.dsh.turnsEnded(id, 2);
  await page.card().says("Sent: Tell me more");
  assert.match(it.heard(), /The widget "Figure" wrote .* no user authorization\.\n\nTell me more/);
  assert.ok(
    (await it.dsh.events(id, "user/message")).some(({ data }) => data.source.kind === "plugin:visualizer"),
  );
});

test("libraries load behind dsh's login", async () => {
  const { id, page } = await it.chat();
  it.script([widget(readFileSync("tests/inputs/libraries/react.html", "utf8"))]);
  await it.dsh.turn(id);
  await page.card().widget.getByRole("button", { name: "20%" }).click();
  await page.card().widget.getByText("$16.00").waitFor();
});

test("the model reads a clipped label in its receipt and replaces the widget within the turn", async () => {
  const { id, page } = await it.chat();
  it.script([widget(CLIPPED)], () => [widget(CLIPPED.replace("580", "16"), { replaces: idIn(it.heard()) })]);
  await it.dsh.turn(id);
  assert.match(
    it.heard(),
    /clipped-text: "The label “A label that runs off the edge” \(line 1\) is cut off by \d+ px at the right/,
  );
  assert.match(
    it.heard(),
    /found no fault\.\nThe card is \d+ px wide, in the light theme.*A label that.*\nThat lists the same.*\nIt replaces w\d+/,
  );
  for (const isReloaded of [false, true]) {
    if (isReloaded) await page.reload();
    await page.card(1).reaches("ready");
    await page.card(0).says("Replaced");
    assert.equal(await page.locator("inlay-widget iframe:visible").count(), 1);
    assert.equal((await page.card(0).host.boundingBox()).height, 42);
  }
  await page.card(0).button("Figure").click();
  await page.card(0).widget.locator("text").waitFor();
});

test("an unknown id is an error that lists the valid ones, and its script never runs", async () => {
  const { id, page } = await it.chat();
  it.script([widget("<p>one</p>")], [widget(INPUT, { replaces: "w999" })]);
  await it.dsh.turn(id);
  assert.ok(it.heard().includes(`Valid ids: ${idIn(it.heard())}.`));
  await page.card(1).says("which is not a widget of this conversation.");
  await page.card(1).widget.getByText("last words").waitFor();
  assert.doesNotMatch(await page.card(1).widget.locator("body").innerText(), /ran/);
});

test("a later error joins the next step, starts no turn, and can be sent with Fix this", async () => {
  const { id, page } = await it.chat();
  it.script([widget('<button onclick="go()">Break</button><script>const go=()=>boom()</script>')]);
  await it.dsh.turn(id);
  await Promise.all([
    page.waitForResponse("**/visualizer/report"),
    page.card().widget.getByText("Break").click(),
  ]);
  assert.equal((await it.dsh.events(id, "turn/start")).length, 1);
  await page.card().button("Fix this").click();
  await it.dsh.turnsEnded(id, 2);
  assert.match(it.heard(), /\[Widget report\].*\n- script-error: "ReferenceError: boom/);
  const request = (await it.dsh.events(id, "user/message")).find(({ data }) =>
    data.content[0].text?.startsWith("Please fix the widget w"),
  );
  assert.equal(request.data.source.kind, "user");
  for (const { data } of await it.dsh.events(id, "user/message"))
    if (data.source.kind === "user") assert.doesNotMatch(data.content[0].text, /boom/);
  assert.match(it.heard(), /next message is about these faults.*boom.*Please fix/s);
});

test("reopening history tells the model nothing", async () => {
  const { id } = await it.chat();
  it.script([widget(CLIPPED)]);
  await it.dsh.turn(id);
  const answers = [];
  await it.open(id, (page) =>
    page.on("response", (response) => response.url().endsWith("visualizer/report") && answers.push(response)),
  );
  const { result } = await (await until(() => answers[0])).json();
  await it.dsh.turn(id);
  assert.deepEqual([result.value, /Widget report/.test(it.heard())], [false, false]);
});

test("several widgets in one step each get a card, which a fork inherits with its follow-ups", async () => {
  const { id } = await it.chat();
  it.script([
    widget('<svg><text y="20">one</text></svg>'),
    { tool: "widget_guidelines", json: '{"modules":[]}' },
    widget(`<button onclick="sendPrompt('From the fork')">two</button>`),
  ]);
  await it.dsh.turn(id);
  const { sessionId: fork } = await it.dsh.api("session/fork", { request: { sessionId: id } });
  const page = await it.open(fork);
  await page.card(0).widget.getByText("one").waitFor();
  await page.card(1).reaches("ready");
  await page.card(1).widget.getByText("two").click();
  await it.dsh.turnsEnded(fork, 2);
  assert.equal((await it.dsh.events(id, "turn/end")).length, 1);
});

test("theme, font size and language follow dsh, live", async () => {
  const { id, page } = await it.chat();
  it.script([widget("<p>text</p>")]);
  await it.dsh.turn(id);
  const look = () =>
    page
      .card()
      .inside(() =>
        [getComputedStyle(document.body).color, getComputedStyle(document.body).fontSize].join(" "),
      );
  assert.equal(await look(), "rgb(15, 17, 21) 14px");
  assert.match((await page.card().download("Download HTML")).bytes.toString(), /<p>text<\/p>/);
  await page.emulateMedia({ colorScheme: "dark" });
  await it.dsh.api("settings/update", { ns: "ui-theme", patch: { fontSize: 16 } });
  await until(async () => (await look()) === "rgb(249, 250, 251) 16px");
  await it.dsh.api("settings/update", { ns: "locale", patch: { preference: "zh" } });
  await page.card().button("全屏").waitFor();
  assert.equal(await page.evaluate(() => shellLoads), 1);
  await it.dsh.api("settings/update", { ns: "locale", patch: { preference: "en" } });
});

test("if dsh refuses the Definition, the card lives in the tool row", async () => {
  await it.dsh.api("settings/update", { ns: "ui-chat", patch: { transcriptView: "verbose" } });
  // dsh refuses a Definition that has a target and no way to build a node for it.
  const { id, page } = await it.chat((page) =>
    page.route(/inlay-widget\/client\.js/, async (route) => {
      const response = await route.fetch();
      await route.fulfill({
        response,
        body: (await response.text()).replace(/(inlay-widgets[\s\S]*?)buildViewNode\(/, "$1missing("),
      });
    }),
  );
  it.script([widget(INPUT)]);
  await it.dsh.turn(id);
  await page.card().widget.getByText("ran").waitFor();
  assert.equal(await page.locator("[data-inlay-row] + div inlay-widget").count(), 1);
});

test("when the element's files do not load, the page stays up and says why", async () => {
  const { id } = await it.chat();
  it.script([widget("<p>x</p>")]);
  await it.dsh.turn(id);
  for (const file of ["inlay.js", "inlay.wasm"]) {
    const page = await it.open(id, (page) =>
      page.route(`**/api/inlay/${file}`, (route) => route.fulfill({ status: 500 })),
    );
    await page.getByText("This widget cannot be shown").waitFor();
    await page.getByText("Done.").waitFor();
  }
});

test("the element's files need the login, and nothing else is served", async () => {
  const status = async (path, cookie = it.dsh.cookie) =>
    (await fetch(`${it.dsh.url}/api/inlay/${path}`, { headers: { cookie } })).status;
  assert.deepEqual(
    [await status("inlay.wasm"), await status("libraries/d3.txt"), await status("inlay.wasm", "")],
    [200, 200, 401],
  );
  for (const path of ["", "..%2Fdsh%2Findex.js", "..%2F..%2Fpackage.json"])
    assert.equal(await status(path), 404, path);
});
