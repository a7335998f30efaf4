import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, useProject, widgetOf } from "../../installed.ts";
import { openMcp } from "../apps/mcp.ts";
import { stringsIn } from "../apps/model.ts";
import {
  areReplaced,
  DATA,
  drawsAsLeft,
  earlierVersionsReopen,
  FILES_NOW,
  idsIn,
  readStored,
  reads,
} from "../reopened.ts";

const project = useProject();

test("a chat that an MCP host stored opens whole, on a server that has restarted", async (t) => {
  const { calls, cache } = JSON.parse(readStored("mcp.json"));
  const { page, show, card } = await openMcp(t, project, { files: FILES_NOW, cache });
  for (const call of calls) await show(call);
  const [first, missed, second, newest, refused, stopped, small, further] = [0, 1, 2, 3, 4, 5, 6, 7].map(
    card,
  );
  const textOf = async (read) => stringsIn(await page.evaluate(read)).join("\n");
  const ids = idsIn(stringsIn(calls.map(({ result }) => result?.content)).join("\n"));

  // Each view draws as it was left, with data from _meta and from the cache.
  await drawsAsLeft([first, second, newest, refused, stopped], DATA);
  await reads(small, "茶");
  assert.equal(await missed.isVisible(), false);
  assert.equal(await textOf(() => messages), "");

  // The newest version's values are the model's context again.
  const context = () => textOf(() => calls[3].context);
  await becomes(async () => /Name.*李小龙.*City.*Porto/s.test(await context()), true);

  // A follow-up is admitted.
  await widgetOf(newest).getByText("More", { exact: true }).click();
  await page.waitForFunction(() => messages.length > 0);
  assert.match(await textOf(() => messages), /"Third trip".*no user authorization.*More about Porto$/s);

  // The newest version can be edited, and passes on its data and entries.
  const args = { id: `w${ids[2]}`, edits: [{ old: "Journey", new: "Voyage" }] };
  const [id] = idsIn((await show({ name: "edit_widget", args })).content[0].text);
  assert.ok(id >= 0 && !ids.includes(id));
  for (const text of ["Voyage", DATA, "李小龙 goes to Porto"]) await reads(further, text);
  await becomes(() => areReplaced([newest, further]), [true, false]);

  await earlierVersionsReopen([first, second], DATA);
});
