// What changes while dsh runs and a tab is open.

import assert from "node:assert/strict";
import { test } from "node:test";
import { held, until } from "../../support/server.ts";
import { useDsh } from "../fixture.ts";
import { widget } from "../model.ts";

const configure = (config) => it.dsh.patch([{ id: "inlay", config: { reportWaitMs: 60_000, ...config } }]);
const it = useDsh({ setUp: () => configure({}) });
const BROKEN = "<p>text</p><script>boom()</script>";
const prints = (pattern) => until(() => pattern.test(it.dsh.output));

test("text between and after widgets is drawn once, in its place, live and after a reload", async () => {
  await it.dsh.api("settings/update", { ns: "ui-chat", patch: { transcriptView: "verbose" } });
  const { id, page } = await it.chat();
  const second = held(widget("<p>two</p>"), 20);
  it.script(["Before.", widget("<p>one</p>"), "**Between**.", second, "After."]);
  await it.dsh.prompt(id);
  const isInOrder = async (...texts) => {
    const shown = (text) => page.getByText(text).filter({ visible: true });
    const parts = [
      shown("Before."),
      page.card(0).host,
      shown("Between"),
      page.card(1).host,
      ...texts.map(shown),
    ];
    const tops = await Promise.all(
      parts.map(async (part) => (await part.count()) === 1 && (await part.boundingBox()).y),
    );
    return tops.every((top, index) => top && (index === 0 || top > tops[index - 1]));
  };
  await until(() => isInOrder());
  second.release();
  await it.dsh.turnsEnded(id, 1);
  await until(() => isInOrder("After."));
  assert.equal(await page.evaluate(() => shellLoads), 2);
  await page.reload();
  await until(() => isInOrder("After."));
  assert.equal(await page.locator("strong:visible", { hasText: "Between" }).count(), 1);
});

test("a replaced card does not offer Fix this", async () => {
  const { id, page } = await it.chat();
  it.script([widget(BROKEN)]);
  await it.dsh.turn(id);
  await page.card(0).button("Fix this").waitFor();
  it.script([widget("<p>mended</p>", { replaces: /Its id is (w\d+)/.exec(it.heard())[1] })]);
  await it.dsh.turn(id);
  await page.card(0).says("Replaced");
  await page.card(0).button("Figure").click();
  await page.card(0).says("boom");
  assert.equal(await page.card(0).button("Fix this").count(), 0);
});

test("values go only while the card says so, as `values` is turned off and on", async () => {
  const { id, page } = await it.chat();
  it.script([widget("<label>Name <input></label>")]);
  await it.dsh.turn(id);
  const line = page.card().host.getByText("to the model with your next message");
  const gives = (words) =>
    page.waitForResponse(
      (response) =>
        response.url().endsWith("/visualizer/values") && response.request().postData().includes(words),
    );
  await Promise.all([gives("Ada"), page.card().enter("Name", "Ada")]);
  await Promise.all([gives('"values":null'), configure({ values: false })]);
  assert.equal(await line.count(), 0);
  await page.card().enter("Name", "Grace");
  await it.dsh.turn(id);
  assert.doesNotMatch(it.heard(), /Ada|Grace/);

  await Promise.all([gives("Grace"), configure({})]);
  await line.waitFor();
  await it.dsh.turn(id);
  assert.match(it.heard(), /"Name": "Grace"/);
});

test("settings that are saved reach the cards of an open tab", async () => {
  const { id, page } = await it.chat();
  it.script([
    widget(`<button onclick="sendPrompt('More')">Ask</button><script>document.body.append("ran")</script>`),
  ]);
  await it.dsh.turn(id);
  configure({ followUps: "confirm" });
  await page.locator("inlay-widget[follow-ups=confirm]").waitFor();
  await page.card().widget.getByText("Ask").click();
  await page.card().button("Send").waitFor();
  configure({ scripts: "never" });
  await page.card().says("turned off");
  await until(
    async () =>
      (
        await page
          .card()
          .widget.locator("body")
          .innerText()
          .catch(() => "")
      ).trim() === "Ask",
  );
});

test("a card offers a file from outside, the model hears how it came out, and a setting turns that off", async () => {
  configure({});
  const [body, headers] = ["var answer = 'Far away'", { "access-control-allow-origin": "*" }];
  const { id, page } = await it.chat((page) =>
    page.route("https://a.test/*", (route) => route.fulfill({ body, headers })),
  );
  const using = (name) =>
    widget(`<p id=o>-</p><script src="https://a.test/${name}.js"></script><script>o.append(answer)</script>`);
  await until(() => it.dsh.api("visualizer/settings", {}).then(({ scripts }) => scripts === "auto"));
  it.script([using("one")]);
  await it.dsh.turn(id);
  assert.match(it.heard(), /waits for the user to allow/);
  const isReport = (response) => response.request().postData()?.includes("Far away");
  await Promise.all([page.waitForResponse(isReport), page.card().button("Load").click()]);
  it.script([using("two")]);
  await it.dsh.turn(id);
  assert.match(it.heard(), /measured again.*found no fault/);
  await page.card(1).button("Load").waitFor();
  configure({ external: "never" });
  await page.card(1).says("Blocked");
});

test("a wrong value, a misspelt preset and ptc are each named when they are saved", async () => {
  configure({ reportWaitMs: "5s" });
  await prints(/not applied: reportWaitMs must be a whole number of milliseconds.*but was "5s"/);
  configure({ presets: ["standard", "cordys", "ptc"] });
  await prints(/"cordys", which dsh does not have. It has .*cordis/);
  await prints(/ptc, whose Agents call tools from code/);
  assert.doesNotMatch(it.dsh.output, /names "standard"/);
  await it.dsh.turn(await it.dsh.session("ptc"));
  assert.doesNotMatch(JSON.stringify(it.lastRequest()), /show_widget/);
});

test("a user who looked away gets the missed widget reported, and the next one repaired", async () => {
  configure({ reportWaitMs: 15_000, presets: ["standard", "cordys"] });
  await it.restart();
  await prints(/"cordys"/);
  assert.doesNotMatch(it.dsh.output, /names "standard"/);
  const id = await it.dsh.session();
  it.script([widget(BROKEN)]);
  await it.dsh.turn(id);
  assert.match(it.heard(), /none has confirmed/);

  const reports = [];
  await it.open(id, (page) => void reports.push(page.waitForResponse("**/visualizer/report")));
  await reports[0];
  it.script([widget(BROKEN.replace("boom", "bang"))]);
  await it.dsh.turn(id);
  assert.match(it.heard(), /after its receipt.*\n- script-error: "ReferenceError: boom/);
  assert.match(it.heard(), /bang[\s\S]*Fix them now/);
});

test("through the pi-ai adapter, a call that was cut keeps its picture and runs nothing", async () => {
  const provider = {
    api: "anthropic-messages",
    apiKeyEnv: "DEEPSEEK_API_KEY",
    baseURL: it.model.url,
    models: [{ id: "scripted" }],
  };
  it.dsh.patch([
    { id: "llm-pi-ai", config: { providers: { local: provider } } },
    { id: "agent-default-model", config: { provider: "local", model: "scripted" } },
  ]);
  await it.restart();
  const { id, page } = await it.chat();
  const { json } = widget("<p>first words</p><script>document.body.append('ran')</script><p>last words</p>");
  const cuts = [json.indexOf("last"), json.indexOf("last")].map(
    (at, index) => json.slice(0, at) + ["", "\\u12"][index],
  );
  it.script(cuts.map((json) => ({ tool: "show_widget", json })));
  await it.dsh.turn(id);
  assert.equal(it.lastRequest().model, "scripted");
  assert.equal(it.heard().match(/The arguments ended early/g).length, 2);
  for (const isReloaded of [false, true]) {
    if (isReloaded) await page.reload();
    for (const card of [page.card(0), page.card(1)]) {
      await card.says("ended early");
      await card.widget.getByText("first words").waitFor();
      assert.equal((await card.widget.locator("body").innerText()).trim(), "first words");
    }
  }
});
