import assert from "node:assert/strict";
import { test } from "node:test";
import { sample, useChat } from "../support/browser.ts";
import { HARMLESS, PLANTED } from "../support/planted.ts";

const open = useChat();

test("every planted fault is found, but for the known misses", async (t) => {
  const [page, surprises] = [await open(), []];
  for (const [name, code, text, faulty, isMissed = false] of PLANTED) {
    assert.ok(sample(name).includes(text), text);
    const { findings } = await page.show(
      sample(name).replace(text, () => faulty),
      { external: "never" },
    );
    if (findings.some((finding) => finding.code === code) === isMissed)
      surprises.push(`${isMissed ? "now found" : "missed"}: ${code} in ${name}, ${faulty}`);
    await page.clear();
  }
  assert.deepEqual(surprises, []);
  t.diagnostic(`found ${PLANTED.filter(([, , , , isMissed]) => !isMissed).length} of ${PLANTED.length}`);
});

test("what a reader would not notice is no finding", async () => {
  const [page, alarms] = [await open(), []];
  for (const [name, source] of Object.entries(HARMLESS)) {
    alarms.push(...(await page.show(source)).findings.map(({ message }) => `${name}: ${message}`));
    await page.clear();
  }
  assert.deepEqual(alarms, []);
});
