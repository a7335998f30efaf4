import assert from "node:assert/strict";
import { test } from "node:test";
import { patient, useDsh } from "../fixture.ts";
import { widget } from "../model.ts";

const it = useDsh({ setUp: patient });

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
