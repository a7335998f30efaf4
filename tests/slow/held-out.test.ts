// The report's recall, on pages that played no part in tuning it. `ONLY` narrows the files.

import assert from "node:assert/strict";
import { test } from "node:test";
import { needsPages, useChat } from "../support/browser.ts";
import { draw, faults, heldOut, plantersFor } from "../support/held-out.ts";

const open = useChat();
const misses = [];
let total = 0;

for (const [index, { name, source }] of heldOut.entries()) {
  if (!name.match(process.env.ONLY ?? "")) continue;
  test(`${name} is measured, as written and with each planted fault`, needsPages, async () => {
    const page = await open();
    // A fault that the page already had says nothing about the plant.
    const known = new Set((await draw(page, source)).findings.map(({ message }) => message));
    for (const { name: planter, codes, plant } of plantersFor(index)) {
      const found = faults(await draw(page, plant(source))).some(
        ({ code, message }) => codes.includes(code) && !known.has(message),
      );
      total++;
      if (!found) misses.push(`${name}: ${planter}`);
    }
  });
}

test("nine in ten planted faults are found", needsPages, (t) => {
  const found = total - misses.length;
  t.diagnostic(`found ${found} of ${total}`);
  for (const miss of misses) t.diagnostic(`missed in ${miss}`);
  assert.ok(found >= 0.9 * total && found > 0, `found ${found} of ${total}`);
});
