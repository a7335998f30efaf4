// The comparison with a plain page forgives only the words that vary between plain pages.

import assert from "node:assert/strict";
import { test } from "node:test";
import { unexplainedChanges } from "../support/differences.ts";

const RUNS = ["Time 1 s, score 5", "Time 2 s, score 5"].map((text) => text.split(" "));

for (const [card, expected] of [
  ["Time 9 s, score 5", []],
  ["Time 9 s, score 6", ['"5" became "6"']],
  ["Time 1 s,", ['"score 5" became ""']],
  ["Time 1 s, score 5 NaN", ['"" became "NaN"']],
]) {
  test(`“${card}” has ${expected.length} unexplained changes`, () => {
    assert.deepEqual(unexplainedChanges(RUNS, card.split(" ")), expected);
  });
}
