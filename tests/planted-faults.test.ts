// Each kind of fault that slow/held-out.test.ts plants in outside pages, planted in a widget of our own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ownWidgets, useChat } from "./support/browser.ts";
import { draw, findsPlanted, planters } from "./support/held-out.ts";

const open = useChat();
const widgets = ownWidgets.filter(({ name }) => /handshake|pendulum|task-board/.test(name));
/** An empty chart gets only a note in a widget whose controls could yet give it data. */
const KNOWN_MISSES = { "pendulum.html": ["Chart.js with no data"] };

for (const [index, { name, source }] of widgets.entries()) {
  test(`the faults planted in ${name} are found, but for a known miss`, async () => {
    const [page, misses] = [await open(), []];
    assert.deepEqual((await draw(page, source)).findings, []);
    for (const planter of planters.filter((_, at) => at % widgets.length === index))
      if (!(await findsPlanted(page, source, [], planter))) misses.push(planter.name);
    assert.deepEqual(misses, KNOWN_MISSES[name] ?? []);
  });
}
