// A widget's versions, in a chat. crates/card/tests/card/versions.rs has the rules.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useChat } from "./support/browser.ts";
import { chatPage } from "./support/chat.ts";
import { call, edit } from "./support/completions.ts";
import { until } from "./support/server.ts";

const open = useChat();
const FORM = "<h3>Plan</h3><label>Name <input></label><p id=o></p><script>o.append(6 * 7, ' days')</script>";
const hasName = (card, name) =>
  until(
    async () =>
      (await card.widget
        .getByLabel("Name")
        .inputValue()
        .catch(() => "")) === name,
  );

async function drawn(t) {
  const { page, model } = await chatPage(t, open);
  model.script([call({ widget_code: FORM })]);
  await page.send("Draw it.");
  await page.card(0).enter("Name", "Ada");
  return { page, model };
}

test("an edit that breaks a widget leaves the working card open, also after a reload, and the model is told", async (t) => {
  const { page, model } = await drawn(t);
  model.script([edit("w0", "o.append", "oo.append")]);
  await page.send("Change it.");
  assert.match(model.lastMessage().content, /script-error.*worse-version.*stays open for the user/s);
  for (const isReloaded of [false, true]) {
    if (isReloaded) await page.reload().then(() => page.start());
    await page.card(1).says("Not used");
    await page.card(0).host.getByText("Version 1 of 2").waitFor();
    await hasName(page.card(0), "Ada");
  }
});

test("an edit says what changed, and the user can step back with their work, which the model hears", async (t) => {
  const { page, model } = await drawn(t);
  model.script([edit("w0", "6 * 7", "6 * 8")], [edit("w2", "<h3>Plan", "<h3>Route")]);
  await page.send("Change it.");
  const receipts = model.requests.at(-1).messages.filter(({ role }) => role === "tool");
  assert.match(
    receipts[1].content,
    /Changed since the report on w0\. Newly listed: ".*48 days.*No longer listed: ".*42 days/,
  );
  await page.card(2).host.getByText("“Plan” is now “Route”.").waitFor();

  await page.card(2).enter("Name", "Bea");
  await page.card(2).button("Previous version").click();
  await page.card(1).host.getByText("Version 2 of 3").waitFor();
  await hasName(page.card(1), "Bea");
  assert.deepEqual(await page.card(1).call("values"), [{ label: "Name", value: "Bea" }]);
  await page.send("Go on.");
  assert.match(model.requests.at(-1).messages.at(-2).content, /now has w2 on show.*"Name": "Bea"/s);
});

test("the model's own sentence leads what changed, as text", async (t) => {
  const { page, model } = await drawn(t);
  const [summary, block] = ["A <b>longer</b> trip.", edit("w0", "6 * 7", "6 * 8")];
  model.script([{ ...block, json: JSON.stringify({ ...JSON.parse(block.json), summary }) }]);
  await page.send("Change it.");
  await page.card(1).host.getByText(summary).waitFor();
});
