// `createChat` in a page: Regenerate, disposal, bubbles and retries. tests/slow/chat.test.ts has the rest.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useChat } from "./support/browser.ts";
import { chatPage } from "./support/chat.ts";
import { call, edit } from "./support/completions.ts";
import { held, until } from "./support/server.ts";

const open = useChat();
const FORM = `<h3>Plan</h3><label>Name <input></label><button onclick="sendPrompt('Why?')">Ask</button>`;

test("Regenerate takes back an edit, and the next try starts from the version before it, with the user's work", async (t) => {
  const { page, model } = await chatPage(t, open);
  model.script([call({ widget_code: FORM })], ["One"], [edit("w0", "Plan", "Route")], ["Two"]);
  await page.send("Draw it.");
  await page.card(0).enter("Name", "Ada");
  await page.send("Rename it.");
  await page.card(0).says("Replaced");
  const asked = model.requests.at(-2).messages;

  model.script(["No."]);
  await page.evaluate(() => chat.regenerate());
  assert.deepEqual(model.requests.at(-1).messages, asked);
  assert.deepEqual(await page.outline(), ["Draw it.", "ready", "ONE", "Rename it.", "NO."]);
  await until(async () => (await page.card(0).widget.getByLabel("Name").inputValue()) === "Ada");

  await page.reload();
  await page.start();
  model.script([edit("w2", "Route", "Way")], [edit("w0", "Plan", "Way")]);
  await page.evaluate(() => chat.regenerate());
  assert.match(model.requests.at(-2).messages.at(-1).content, /Valid ids: w0\./);
  await page.card(1).widget.getByText("Way").waitFor();
  assert.equal(await page.card(1).widget.getByLabel("Name").inputValue(), "Ada");
});

test("a chat that is disposed of in the middle of a reply stores it, leaves only the app's own elements, and takes no more", async (t) => {
  const { page, model } = await chatPage(t, open);
  model.script(["Here.", held(call({ widget_code: FORM }), 50)]);
  await page.evaluate(
    () => document.querySelector("main").append(document.createElement("hr")) ?? void chat.send("Draw it."),
  );
  await page.card(0).widget.getByText("Plan").waitFor();
  await page.evaluate(() => Promise.all([chat.dispose(), chat.dispose(), chat.stop()]));
  assert.deepEqual([await page.outline(), model.requests.length], [[""], 1]);
  await assert.rejects(page.send("More."), /disposed/);
  await page.start();
  await page.card(0).reaches("cut");
});

test("a follow-up's bubble has its question and its widget, and no label, also after a reload", async (t) => {
  const { page, model } = await chatPage(t, open);
  model.script([call({ widget_code: FORM })]);
  await page.send("Draw it.");
  await page.card(0).widget.getByText("Ask").click();
  await until(() => page.evaluate(() => sessionStorage.messages.includes("no user authorization")));
  for (const isReloaded of [false, true]) {
    if (isReloaded) await page.reload().then(() => page.start());
    assert.equal(await page.locator("p.user.widget").textContent(), "From the widget “Figure”: Why?");
  }
});

test("a refused call shrinks beside its retry, and two calls that arrive as one are both drawn", async (t) => {
  const { page, model } = await chatPage(t, open);
  const json = ["One", "Two"].map((text) => call({ widget_code: `<p>${text}</p>` }).json).join("");
  model.script([call({ title: undefined, widget_code: "<p>One</p>" })], [{ name: "show_widget", json }]);
  await page.send("Draw it.");
  await page.card(0).says("Replaced");
  assert.doesNotMatch(await page.card(0).host.locator(".notices").textContent(), /Call again/);
  await page.card(2).widget.getByText("Two").waitFor();
  assert.equal(JSON.stringify(model.requests.at(-1).messages).match(/found no fault/g).length, 2);
});

test("on a phone the model hears the width before it draws, once, and the prompt is the same", async (t) => {
  const { page, model } = await chatPage(t, open);
  await page.send("Wide.");
  await page.setViewportSize({ width: 380, height: 700 });
  await page.send("Narrow.");
  await page.reload();
  await page.start();
  await page.send("Again.");
  const [first, last] = [model.requests[0], model.requests.at(-1)];
  const said = last.messages.filter(({ role }) => role === "user").map(({ content }) => content);
  assert.match(said.join("|"), /^Wide\.\|\[Widget width\][^|]* 3\d\d px wide[^|]*\|Narrow\.\|Again\.$/);
  assert.deepEqual([last.messages[0], last.tools], [first.messages[0], first.tools]);
  assert.doesNotMatch((await page.outline()).join(), /width/i);
});
