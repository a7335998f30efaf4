// After random input, a widget comes back as it was left, or says that it restarted.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  corpus,
  isChosen,
  needsCorpus,
  needsPages,
  onRequest,
  ownWidgets,
  pages,
  useChat,
} from "../support/browser.ts";
import { isInteractive, outcomeOfRandomInput } from "../support/random-input.ts";

const open = useChat();
const OWN_OUTCOMES = {
  "dashboard.html": "no clock, identical",
  "handshake.html": "no clock, identical",
  "maze.html": "has a clock, at rest, identical",
  "pendulum.html": "no clock, identical",
  "recipe.html": "no clock, identical",
  "split-bill.html": "no clock, identical",
  "task-board.html": "no clock, identical",
  "timed-quiz.html": "moving, moving parts started again",
};

for (const widget of ownWidgets.filter(isInteractive).filter(isChosen)) {
  test(`${widget.name}: ${OWN_OUTCOMES[widget.name]}`, async () => {
    const { kind, reloaded } = await outcomeOfRandomInput(open, widget);
    assert.equal(`${kind}, ${reloaded}`, OWN_OUTCOMES[widget.name]);
  });
}

/** `shares` has the least share of each kind of widget that must come back identical. */
async function mostComeBack(t, files, shares) {
  const counts = {};
  for (const file of files.filter(isInteractive).filter(isChosen)) {
    await t.test(`${file.name} comes back identical, or labelled`, async (t) => {
      const { kind, reloaded, edited } = await outcomeOfRandomInput(open, file);
      for (const name of [kind, `${kind}, ${reloaded}`, `${kind}, edited: ${edited}`])
        counts[name] = (counts[name] ?? 0) + 1;
      t.diagnostic(`${kind}: ${reloaded}; edited: ${edited}`);
    });
  }
  t.diagnostic(JSON.stringify(counts));
  if (process.env.ONLY) return;
  for (const [kind, share] of Object.entries(shares)) {
    const identical = counts[`${kind}, identical`] ?? 0;
    assert.ok(identical > 0 && identical >= share * counts[kind], `${kind}: ${identical} of ${counts[kind]}`);
  }
}

test("most of the corpus comes back identical", { ...needsCorpus, timeout: 1_800_000 }, (t) =>
  mostComeBack(t, corpus, { "no clock": 0.9 }),
);

test("most whole pages come back identical", onRequest(needsPages), (t) =>
  mostComeBack(t, pages, { "no clock": 0.9, "has a clock, at rest": 0.6 }),
);
