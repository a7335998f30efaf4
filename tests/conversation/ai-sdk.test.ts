import assert from "node:assert/strict";
import { test } from "node:test";
import { openAiSdk } from "../released/46e83bb/apps/ai-sdk.ts";
import { enter, reads } from "../released/46e83bb/reopened.ts";
import { becomes, useProject } from "../released/installed.ts";
import { FILES } from "./cases.ts";
import { chatOver, runCases } from "./hosts.ts";

const project = useProject();
const open = (messages, storage) => openAiSdk(project, { messages, storage, files: FILES });
const stored = (page) => page.evaluate(() => JSON.parse(JSON.stringify(chat.messages)));

runCases(async () =>
  chatOver(await open(), async ({ page }, trim, work) => open(trim(await stored(page)), work)),
);

const FORM = `<label>Name <input oninput="p.textContent = 'For ' + value"></label><p id=p></p>`;

async function filledIn() {
  const app = await open();
  const chat = chatOver(app);
  await chat.turn([{ tool: "show_widget", args: { title: "Trip", widget_code: FORM } }]);
  await enter(await chat.newest(), "Name", "Ada");
  await becomes(async () => JSON.stringify(await stored(app.page)).includes("Ada"), true);
  return { page: app.page, chat, work: await chat.workWith("Ada") };
}

test("a fork starts from the work in the chat where its call was made", async () => {
  const { page, work } = await filledIn();
  const messages = JSON.stringify(await stored(page)).replace('"chat":"trip"', '"chat":"parent"');
  const parents = JSON.stringify(work).replaceAll(":trip/", ":parent/");
  const fork = chatOver(await open(JSON.parse(messages), JSON.parse(parents)));
  await reads(await fork.newest(), "For Ada");
});

test("values that are waiting in stored messages are taken back if sharing has since been switched off", async () => {
  const { page, chat } = await filledIn();
  const messages = await stored(page);
  await page.getByText("to the model with your next message").click();
  await page.getByLabel("Send values to the model").uncheck();
  await becomes(async () => Object.values(await chat.workWith("Ada")).includes("off"), true);
  const later = await open(messages, await chat.workWith("Ada"));
  await later.page.getByText("kept from the model").waitFor();
  assert.doesNotMatch(await chatOver(later).turn(), /Ada/);
});

test("an edit whose source is no longer stored is made again, or says that it cannot be", async () => {
  const app = await open();
  const chat = chatOver(app);
  await chat.turn([{ tool: "show_widget", args: { title: "Trip", widget_code: "<p>Day 0</p>" } }]);
  for (const day of [0, 1, 2])
    await chat.turn([
      { tool: "edit_widget", args: { id: `w${2 * day}`, edits: [{ old: `${day}`, new: `${day + 1}` }] } },
    ]);
  await becomes(async () => JSON.stringify(await stored(app.page)).includes("<p>Day 1</p>"), false);
  const messages = await stored(app.page);
  for (const [from, index, check] of [
    [0, 1, (card) => reads(card, "Day 1")],
    [2, 0, (card) => card.getByText("cannot be drawn").waitFor()],
  ]) {
    const card = (await open(messages.slice(from))).page.locator("inlay-widget").nth(index);
    await card.locator(".toggle").click();
    await check(card);
  }
});
