import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { until } from "../../support/server.ts";
import { useDsh } from "../fixture.ts";
import { widget } from "../model.ts";

const QUICK = { id: "inlay", config: { reportWaitMs: 0 } };
const ALL = ["edit_widget", "show_widget", "widget_guidelines"];
const it = useDsh({ setUp: (dsh) => dsh.patch([QUICK]) });
/** It is copied out, because dsh would take a file in this checkout for part of Inlay's package. */
function other(config) {
  const name = join(it.dsh.home, "other-plugin.mjs");
  copyFileSync("tests/dsh/other-plugin.js", name);
  return { insert: [{ id: "other", name, config }] };
}
const GUIDELINES = { tool: "widget_guidelines", json: '{"modules":["chart"]}' };

/** What a new session's model is offered. */
async function offered(preset) {
  await it.dsh.turn(await it.dsh.session(preset));
  const { tools = [], system } = it.lastRequest();
  return {
    tools: tools
      .map(({ name }) => name)
      .filter((name) => name.includes("widget"))
      .sort(),
    section: JSON.stringify(system).includes("## Widgets"),
  };
}

async function patchAndWait(rows, tools) {
  it.dsh.patch(rows);
  await until(async () => String((await offered()).tools) === String(tools));
}

test("standard and cordis get the tools and the section; minimal and ptc get neither", async () => {
  for (const preset of ["minimal", "ptc"]) {
    assert.deepEqual(await offered(preset), { tools: [], section: false });
    assert.doesNotMatch(JSON.stringify(it.lastRequest()), /show_widget/);
  }
  for (const preset of ["standard", "cordis"])
    assert.deepEqual(await offered(preset), { tools: ALL, section: true });
  const { input_schema } = it.lastRequest().tools.find(({ name }) => name === "show_widget");
  assert.deepEqual(Object.keys(input_schema.properties), ["title", "widget_code", "replaces", "data"]);

  const agentId = await it.dsh.session("minimal");
  await it.dsh.api("agentPresets/select", { agentId, agentPreset: "standard" });
  await it.dsh.turn(agentId);
  assert.match(JSON.stringify(it.lastRequest().tools), /show_widget/);
});

test("follow-ups are refused for each stated cause, and a refusal uses no admission", async () => {
  const agentId = await it.dsh.session();
  it.script([widget("<svg></svg>"), GUIDELINES, widget("<p>x</p>"), widget("")]);
  await it.dsh.turn(agentId);
  const results = await it.dsh.events(agentId, "tool/result");
  const [svg, guidelines, html, failed] = results.map(({ seq }) => seq);
  assert.deepEqual([results[0].data.meta, results[2].data.meta], [{ kind: "svg" }, { kind: "html" }]);
  const send = async (resultSeq, text = "Hi") =>
    (await it.dsh.api("visualizer/sendPrompt", { agentId, request: { resultSeq, text } })).code ?? "queued";

  const codes = [
    await send(svg),
    await send(guidelines),
    await send(failed),
    await send(html - 1),
    await send(-1),
    await send(1.5),
    await send(html, " "),
  ];
  assert.deepEqual(codes, [
    "not-interactive",
    "not-a-widget-result",
    "no-such-result",
    "no-such-result",
    "invalid-seq",
    "invalid-seq",
    "blank",
  ]);
  assert.equal(await send(html, "MARK"), "queued");
  await it.dsh.turnsEnded(agentId, 2);
  const room = 4096 - Buffer.byteLength(/\[Widget follow-up\].*\n\n(?=MARK)/.exec(it.heard())[0]);
  assert.deepEqual(
    [await send(html, "x".repeat(room + 1)), await send(html, "x".repeat(room))],
    ["too-long", "queued"],
  );
  assert.deepEqual(
    [await send(html), await send(html), await send(html)],
    ["queued", "queued", "rate-limited"],
  );
  await it.dsh.turnsEnded(agentId, 5);

  await it.restart();
  assert.deepEqual([await send(html), await send(html)], ["agent-not-live", "agent-not-live"]);
});

test("with no browser, only the first call waits, and no receipt claims that it was seen", async () => {
  it.dsh.patch([{ id: "inlay", config: { reportWaitMs: 4000 } }]);
  await it.restart();
  const [id, stranger] = [await it.dsh.session(), await it.dsh.session()];
  it.script([widget("<p>1</p>"), widget("<p>2</p>")]);
  await it.dsh.turn(id);
  const [calls, results] = [await it.dsh.events(id, "tool/call"), await it.dsh.events(id, "tool/result")];
  assert.deepEqual(
    results.map(({ time }, index) => time - calls[index].time >= 3900),
    [true, false],
  );
  assert.equal(it.heard().match(/none has confirmed/g).length, 2);

  const report = (agentId, callId) =>
    it.dsh.api("visualizer/report", {
      agentId,
      request: { callId, findings: [{ code: "blank", message: "x" }] },
    });
  const { callId } = calls[0].data;
  assert.deepEqual(
    [await report(stranger, callId), await report(id, "made-up"), await report(id, callId)],
    [false, false, true],
  );
});

test("the report can be switched off, and render_widget offered in place of show_widget", async () => {
  await patchAndWait(
    [{ id: "inlay", config: { tool: "render_widget", report: false, reportWaitMs: 60_000 } }],
    ["render_widget", "widget_guidelines"],
  );
  const id = await it.dsh.session();
  it.script([
    {
      tool: "render_widget",
      json: JSON.stringify({
        html: "<p id=p></p><script>p.append('ran')</script>",
        height: 99,
        allowScripts: true,
      }),
    },
  ]);
  await it.dsh.turn(id);
  assert.match(it.heard(), /none has confirmed/);

  await patchAndWait([QUICK], ALL);
  const card = (await it.open(id)).card();
  await card.widget.getByText("ran").waitFor();
  assert.equal(await card.height(), 99);
});

test("the tools withdraw with the root and return, and presets still hold", async () => {
  for (let round = 0; round < 2; round++) {
    await patchAndWait([{ id: "inlay", disabled: true }], []);
    assert.equal((await offered()).section, false);
    const minimal = await it.dsh.session("minimal");
    await patchAndWait([QUICK], ALL);
    await it.dsh.turn(minimal);
    assert.doesNotMatch(JSON.stringify(it.lastRequest()), /show_widget/);
  }
});

test("a bad configuration is refused by name", async () => {
  it.dsh.patch([{ id: "inlay", config: { scripts: "sometimes" } }]);
  await it.restart().catch((error) => assert.match(error.message, /did not activate/));
  assert.match(it.dsh.output, /scripts must be auto, ask or never, but was "sometimes"/);
});

test("an Agent that is denied show_widget keeps the guidelines, without the section or Delivery", async () => {
  it.dsh.patch([QUICK, other({ deny: ["show_widget"] })]);
  await it.restart();
  it.script([GUIDELINES]);
  assert.deepEqual(await offered(), { tools: ["widget_guidelines"], section: false });
  assert.deepEqual(it.heard().match(/^# (Delivery|Foundation|Chart)/gm), ["# Foundation", "# Chart"]);
});

test("when another plugin owns show_widget, Inlay says so once and still draws its calls", async () => {
  it.dsh.patch([{ id: "inlay", disabled: true }, other({})]);
  await it.restart();
  it.dsh.patch([QUICK, other({})]);
  await until(() => it.dsh.output.includes("another plugin owns show_widget"));
  assert.deepEqual(await offered(), { tools: ["show_widget"], section: false });
  const { id, page } = await it.chat();
  it.script([widget("<p>theirs</p>")]);
  await it.dsh.turn(id);
  await page.card().reaches("ready");
  assert.match(it.heard(), /Their receipt/);
  assert.equal(it.dsh.output.match(/another plugin owns/g).length, 1);
});
