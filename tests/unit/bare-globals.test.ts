import assert from "node:assert/strict";
import { test } from "node:test";
import { bareGlobals } from "../../scripts/bare-globals.ts";

test("the lint finds a global, and passes over what is declared, imported or only a type", () => {
  const source = `import { Map } from "x"; const a: Node = new Map(performance.now()); if (a) window.b = { c: Set }`;
  assert.deepEqual(bareGlobals(source), ["performance", "window", "Set"]);
});
