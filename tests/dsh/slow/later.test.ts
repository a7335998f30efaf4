// The plugin in a dsh that imitates later versions, and that started with a wrong setting.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { isStored } from "../../conversation/stored.ts";
import { startCounter } from "../../engines/counter.ts";
import { held, until } from "../../support/server.ts";
import { useDsh } from "../fixture.ts";
import { widget } from "../model.ts";

const inWorktree = (name) => join(it.dsh.home, "worktree", name);
const it = useDsh({
  setUp(dsh) {
    const [later, other] = ["later-dsh", "other-plugin"].map((name) => {
      copyFileSync(`tests/dsh/${name}.js`, join(dsh.home, `${name}.mjs`));
      return join(dsh.home, `${name}.mjs`);
    });
    mkdirSync(inWorktree(""));
    const insert = [
      { id: "later", name: later, config: { worktree: inWorktree("") } },
      { id: "other", name: other, config: { secret: inWorktree("guarded.csv") } },
    ];
    dsh.patch([{ insert }, { id: "inlay", config: { reportWaitMs: 60_000, frameless: "yes" } }]);
  },
});
const asking = (text) => widget(`<button onclick="sendPrompt('${text}')">Ask</button>`);

test("data comes from the worktree through a batch, and an answer that cannot be read refuses", async () => {
  assert.match(it.dsh.output, /a setting was not applied: frameless must be/);
  const paths = [
    ...["open.csv", "guarded.csv", "unreadable.csv"].map(inWorktree),
    join(it.dsh.home, "outside.csv"),
  ];
  for (const path of paths) writeFileSync(path, "a\n1");
  const { id, page } = await it.chat();
  it.script(
    [...paths, inWorktree("none.csv")].map((rows, index) =>
      widget(`<p>${index}</p>`, { title: `File ${index}`, data: { rows } }),
    ),
  );
  await it.dsh.turn(id);
  assert.match(
    it.heard(),
    /found no fault.*is 3 bytes.*off limits.*did not say.*outside the workspace.*Call again/s,
  );
  await page.card(4).says("could not be read");
  assert.doesNotMatch(await page.card(4).host.locator(".notices").textContent(), /Call again|tell the user/);
});

test("a fork that names no parent starts from the work in the session that was on screen", async () => {
  const { id, page } = await it.chat();
  it.script([widget("<label>Note <input></label>")]);
  await it.dsh.turn(id);
  await page.card().enter("Note", "before the fork");
  await until(() => isStored(page, "before the fork"));
  const { sessionId } = await it.dsh.api("session/fork", { request: { sessionId: id } });
  await page.addInitScript((sessionId) => {
    if (window === top) localStorage.setItem("dsh.sessions.current", JSON.stringify({ sessionId }));
  }, sessionId);
  await page.reload();
  await page.card().reaches("ready");
  assert.match(await page.card().host.getAttribute("widget-id"), new RegExp(sessionId));
  assert.equal(await page.card().widget.getByLabel("Note").inputValue(), "before the fork");
});

test("an Agent that is closing refuses a follow-up, and a registry that is away does not end dsh", async () => {
  const { id, page } = await it.chat();
  it.script([asking("while closing")]);
  await it.dsh.turn(id);
  await page.card().widget.getByText("Ask").click();
  await page.card().says("Not sent");
  await until(() => it.dsh.output.includes("failed (TOOL_REGISTRY_UNAVAILABLE)"));
  await it.dsh.turn(id);
});

test("a follow-up behind a running turn says that it waits, and after Stop goes with the next message", async () => {
  const { id, page } = await it.chat();
  it.script([asking("Why?")], ["Drawn."], [held(widget("<p>never</p>"), 20)]);
  await it.dsh.turn(id);
  await it.dsh.prompt(id);
  await page.card(1).host.waitFor();
  await page.card().widget.getByText("Ask").click();
  await page.card().says("Queued");
  await page.getByRole("button", { name: "Stop generating" }).click();
  await it.dsh.turnsEnded(id, 2);
  await it.dsh.prompt(id);
  await until(() => it.heard().includes("Why?"));
});

test("a widget's frame is served so that it can open no connection", async (t) => {
  const counter = await startCounter();
  t.after(counter.close);
  const { id, page } = await it.chat();
  it.script([widget(counter.aim("<p>a</p><script>location = 'URL'</script>"))]);
  await it.dsh.prompt(id);
  await page.card().says("tried to leave its frame");
  await it.dsh.turnsEnded(id, 1);
  assert.equal(counter.heard(), "-");
  const response = await fetch(`${it.dsh.url}/api/inlay/frame.html`, { headers: { cookie: it.dsh.cookie } });
  assert.equal(response.headers.get("connection-allowlist"), "()");
});
