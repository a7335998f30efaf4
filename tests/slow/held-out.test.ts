// The share of planted faults that the report finds, on pages that played no part in tuning it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { isChosen, needsPages, useChat } from "../support/browser.ts";
import { limitWebGlFrameRate } from "../support/frame-rate.ts";
import { draw, faults, findsPlanted, heldOut, plantersFor } from "../support/held-out.ts";

const open = useChat();
/** Every other planted fault must be found. One that is found now must leave this list. */
const KNOWN_MISSES = {
  "gpt-5-coding-examples/color-match-challenge.html": ["Chart.js with no data"],
  "gpt-5-coding-examples/pomodoro.html": ["Chart.js with no data"],
  "gpt-5-coding-examples/solar-system-explorer.html": ["content cut off above"],
  "simonw-tools/link-extractor.html": ["Chart.js with no data"],
};

for (const [index, { name, source }] of heldOut.entries()) {
  if (!isChosen({ name })) continue;
  test(`the faults planted in ${name} are found, but for a known miss`, async () => {
    const [page, misses] = [await open({ init: limitWebGlFrameRate }), []];
    const { findings } = await draw(page, source);
    for (const planter of plantersFor(index))
      if (!(await findsPlanted(page, source, findings, planter))) misses.push(planter.name);
    assert.deepEqual(misses, KNOWN_MISSES[name] ?? []);
  });
}

test("the known misses leave nine in ten found, and the docs give that figure", needsPages, () => {
  const planted = heldOut.flatMap((_, index) => plantersFor(index)).length;
  const found = planted - Object.values(KNOWN_MISSES).flat().length;
  const percent = `${Math.round((100 * found) / planted)}%`;
  assert.ok(found >= 0.9 * planted, `${found} of ${planted}`);
  for (const [path, figure] of [
    ["docs/report.md", `${found} of ${planted}`],
    ["README.md", percent],
  ])
    assert.ok(readFileSync(path, "utf8").includes(figure), `${path} should say ${figure}`);
});

test("a fault under an entrance that ends later than it was due is found", async () => {
  // A busy browser is late by a frame or so. The lower rate makes it late every time.
  const source = `<p style="width:40px;overflow:hidden;white-space:nowrap">Quarterly revenue</p>
<script>document.body.animate({ opacity: [0.9, 1] }, 400).playbackRate = 0.5</script>`;
  const found = faults(await draw(await open(), source)).map(({ code }) => code);
  assert.deepEqual(found, ["clipped-text"]);
});
