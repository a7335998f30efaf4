// After random input, a widget that declares its state comes back as it was left, with no notice.

import assert from "node:assert/strict";
import { test } from "node:test";
import { declaringWidgets, isChosen, useChat } from "../support/browser.ts";
import { outcomeOfRandomInput } from "../support/random-input.ts";

const open = useChat();

/** It keeps this message in its page alone, and not in its state. */
const KNOWN_MISS = { name: "trip-wizard.html", lost: /Choose both dates|Enter a destination/ };

test(`${KNOWN_MISS.name} has the same state and no notice, but loses its validation message`, async (t) => {
  if (!isChosen(KNOWN_MISS)) return t.skip();
  const widget = declaringWidgets.find(({ name }) => name === KNOWN_MISS.name);
  await assert.rejects(outcomeOfRandomInput(open, widget), ({ actual, expected }) => {
    assert.deepEqual(Object.keys(actual), ["text"]);
    return KNOWN_MISS.lost.test(expected.text);
  });
});

for (const widget of declaringWidgets.filter(({ name }) => name !== KNOWN_MISS.name).filter(isChosen)) {
  test(`${widget.name} has the same state and no notice, after a reload and after an edit`, async (t) => {
    const { kind, reloaded, edited } = await outcomeOfRandomInput(open, widget);
    t.diagnostic(kind);
    assert.deepEqual([reloaded, edited], ["identical", "identical"]);
  });
}
