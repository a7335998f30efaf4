import assert from "node:assert/strict";
import { test } from "node:test";
import { held, until } from "../../support/server.ts";
import { patient, useDsh } from "../fixture.ts";
import { widget } from "../model.ts";

const it = useDsh({ setUp: patient });
const CALL = widget("<p>first words</p><p>last words</p><script>document.body.append('ran')</script>");
const PART = { ...CALL, json: CALL.json.slice(0, 52) };
const stop = (page) => page.getByRole("button", { name: "Stop generating" }).click();

async function shows(page, states) {
  for (const [index, state] of states.entries()) {
    await page.card(index).reaches(state);
    await page.card(index).widget.getByText("first words").waitFor();
    assert.equal(/ran/.test(await page.card(index).widget.locator("body").innerText()), state === "ready");
  }
  assert.equal(await page.locator("inlay-widget").count(), states.length);
}

/** The page shows these cards once the turn has ended. Gives what must be seen after a restart too. */
async function expectCards({ id, page }, states, alsoExpect = () => undefined) {
  await it.dsh.turnsEnded(id, 1);
  await shows(page, states);
  await alsoExpect();
  return { id, states };
}

async function expectNotes(id, ...endings) {
  const notes = () => [...it.heard().matchAll(/widget "Figure" was (shown incomplete|whole|refused)/g)];
  for (let turn = 0; turn < 2; turn++) {
    await it.dsh.turn(id);
    assert.deepEqual(
      notes().map(([, ending]) => ending),
      endings,
    );
  }
}

async function stopAfter(before) {
  const chat = await it.chat();
  it.script([...before, held(CALL, 52)]);
  await it.dsh.prompt(chat.id);
  await shows(chat.page, ["streaming"]);
  await chat.page.reload();
  await shows(chat.page, ["streaming"]);
  await stop(chat.page);
  return expectCards(chat, ["cut"], () => expectNotes(chat.id, "shown incomplete"));
}

const INTERRUPTIONS = {
  "a length cut keeps both the whole call and the part, and the model is told once": async () => {
    const chat = await it.chat();
    it.script({ blocks: ["Here.", CALL, PART], stop: "max_tokens" });
    await it.dsh.prompt(chat.id);
    return expectCards(chat, ["cut", "cut"], () => expectNotes(chat.id, "whole", "shown incomplete"));
  },

  "Stop after some text keeps the part, which a reload in mid-stream also restores": () =>
    stopAfter(["Here."]),
  "Stop before any text does the same": () => stopAfter([]),

  "invalid JSON keeps the picture and names the cause": async () => {
    const chat = await it.chat();
    it.script([{ ...PART, json: `${PART.json}<a b="c">"}` }]);
    await it.dsh.prompt(chat.id);
    return expectCards(chat, ["failed"], async () => {
      await chat.page.card().says("follows a string at character");
      await expectNotes(chat.id, "refused");
      assert.match(it.heard(), /Escape each double quote/);
    });
  },

  "a whole widget with a raw newline is called refused, not cut": async () => {
    const chat = await it.chat();
    it.script([{ ...CALL, json: CALL.json.replace("</p>", "</p>\n") }]);
    await it.dsh.prompt(chat.id);
    return expectCards(chat, ["failed"], async () => {
      await chat.page.card().says("not valid JSON");
      await expectNotes(chat.id, "refused");
      assert.match(it.heard(), /Write each line break in a string as \\n/);
    });
  },

  "a retry supersedes the dropped attempt in the same frame": async () => {
    const chat = await it.chat();
    const dropped = { ...held(widget("<p>dropped attempt</p><p>more</p>"), 56), drop: true };
    it.script(["Here.", dropped], ["Again.", CALL]);
    await it.dsh.prompt(chat.id);
    await chat.page.card().widget.getByText("dropped attempt").waitFor();
    dropped.release();
    return expectCards(chat, ["ready"], async () => {
      assert.equal(await chat.page.evaluate(() => shellLoads), 1);
      await expectNotes(chat.id);
    });
  },

  "Stop while the call executes keeps the picture, with the error": async () => {
    const chat = await it.chat((page) => page.route("**/visualizer/report", (route) => route.abort()));
    it.script([CALL]);
    await it.dsh.prompt(chat.id);
    await chat.page.card().reaches("ready");
    await stop(chat.page);
    return expectCards(chat, ["failed"]);
  },
};

test("an interrupted call shows the same cards after dsh has restarted", async (t) => {
  const sessions = [];
  for (const [name, interrupt] of Object.entries(INTERRUPTIONS))
    await t.test(name, async () => void sessions.push({ name, ...(await interrupt()) }));
  await it.restart();
  for (const { name, id, states } of sessions)
    await t.test(`after the restart: ${name}`, async () => shows(await it.open(id), states));
});

test("after a kill, calls that were executing or not started show as failed, and a stream leaves nothing", async () => {
  const [executing, streaming] = [await it.dsh.session(), await it.dsh.session()];
  for (const id of [executing, streaming]) await it.dsh.turn(id);
  it.script([CALL, CALL], [held(CALL, 52)]);
  await it.dsh.prompt(executing);
  await until(async () => (await it.dsh.events(executing, "tool/call")).length > 0);
  await it.dsh.prompt(streaming);
  await shows(await it.open(streaming), ["streaming"]);
  await it.restart("SIGKILL");

  await shows(await it.open(executing), ["failed", "failed"]);
  const results = await it.dsh.events(executing, "tool/result");
  assert.deepEqual(
    results.map(({ data }) => data.error.code),
    ["TOOL_OUTCOME_UNKNOWN", "TOOL_NOT_STARTED"],
  );
  const page = await it.open(streaming);
  await page.getByText("Done.").waitFor();
  await shows(page, []);
});
