// The ways of inserting markup, in a Firefox that has no Trusted Types, as before version 148.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inEngine } from "../drivers.ts";
import { MARKUP_ESCAPES } from "../escapes.ts";
import { describeEscapes } from "../network.ts";

inEngine(
  "firefox",
  (it) => {
    test("it has none", async () => assert.equal(await it.run(() => "trustedTypes" in window), false));
    describeEscapes(it, (state) => state === "live", MARKUP_ESCAPES);
  },
  { preferences: { "dom.security.trusted_types.enabled": false } },
);
