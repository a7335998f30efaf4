// The main job from end to end, on widgets of our own, so that it needs no corpus.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ownWidgets, useChat } from "./support/browser.ts";
import { compareWithPlainPage, openFixedChat } from "./support/plain-page.ts";
import { streamWithFiveCuts } from "./support/streaming.ts";

const open = useChat();
const shows = (card, text) => card.widget.getByText(text).first().waitFor();
const press = (card, name) => card.widget.getByRole("button", { name }).first().click();

async function sends(card, button, text) {
  await press(card, button);
  await card.says(`Sent: ${text}`);
  assert.deepEqual(await card.page.sent(), [{ resultSeq: 1, text }]);
}

/** What a user does with each, and what they must then see. */
const USES = {
  "architecture.svg": (card) => shows(card, "search & prices"),
  async "dashboard.html"(card) {
    await shows(card, "£106,950");
    await press(card, "First half");
    await shows(card, "26,255");
    assert.equal(await card.inside(() => Chart.getChart("chart").getDatasetMeta(0).data.length), 6);
    await sends(card, "Explain the peak", "Why is Jun the busiest month?");
  },
  async "handshake.html"(card) {
    await press(card, "Next");
    await shows(card, "The server picks a suite");
  },
  async "maze.html"(card) {
    await press(card, "Solve");
    await shows(card, /Route of \d+ cells/);
  },
  async "pendulum.html"(card) {
    await card.widget.locator("math msqrt").waitFor();
    await card.widget.getByLabel("Release angle").fill("90");
    await shows(card, "The real period is 2.37 s, 18.0% longer.");
  },
  async "recipe.html"(card) {
    await card.widget.getByRole("slider").fill("4");
    await shows(card, "600 g");
    await sends(card, "Suggest a side dish", "What goes with tomato and egg for 4?");
  },
  async "split-bill.html"(card) {
    await press(card, "25%");
    await shows(card, "Each pays 62.50 USD");
  },
  async "task-board.html"(card) {
    await card.enter("New task", "Return the keys");
    await press(card, "Add");
    await shows(card, "To do 4");
  },
  async "timed-quiz.html"(card) {
    await card.widget
      .getByText(/^(Paris|4|Jupiter|Water|Falcon)$/)
      .and(card.widget.locator(".o"))
      .click();
    await shows(card, "Score 1 / 1");
  },
};

for (const widget of ownWidgets) {
  test(`${widget.name} streams, survives cuts, runs, has no finding and matches a plain page`, async () => {
    const card = await streamWithFiveCuts(await openFixedChat(open), widget);
    const { differences, findings } = await compareWithPlainPage(open, card, widget.source, async () => {
      // It may offer to load a web font.
      assert.equal(await card.host.locator(".notice", { hasNotText: "can load fonts from" }).count(), 0);
      await USES[widget.name](card);
    });
    assert.deepEqual({ differences, findings }, { differences: [], findings: [] });
  });
}

test("control: the comparison sees other text, and an error that only the card has", async () => {
  const source =
    "<p id=p>Shown in a </p><script>p.append(top === self ? 'page' : 'frame'); top === self || boom()</script>";
  const card = await (await openFixedChat(open)).add();
  await card.call("update", { title: "Test", widget_code: source });
  const { differences } = await compareWithPlainPage(open, card, source);
  assert.match(differences.join("\n"), /only the card threw: .*boom.*"page" became "frame"/s);
});
