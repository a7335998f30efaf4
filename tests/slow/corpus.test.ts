// What models wrote elsewhere, against a plain page. Each file is drawn once, for all the checks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { corpus, isChosen, needsCorpus, needsPages, onRequest, pages, useChat } from "../support/browser.ts";
import { compareWithPlainPage, openFixedChat } from "../support/plain-page.ts";
import { until } from "../support/server.ts";
import { json, streamWithFiveCuts } from "../support/streaming.ts";

const open = useChat();
const BROKEN = ["script-error", "blocked-resource", "blank"];
/** The only files that may differ from a plain page, each with its difference and the finding that explains it. */
const KNOWN_DIFFERENCES = {
  "simonw-tools/opfs-pyodide.html": {
    difference:
      /^"yes" became "no"\n"usage [^"]*" became "error: A widget cannot use navigator.storage.estimate."$/,
    finding: /^denied-feature: .*navigator\.storage/m,
  },
};

function countColours(canvas) {
  const small = new OffscreenCanvas(64, 64).getContext("2d");
  small.drawImage(canvas, 0, 0, 64, 64);
  return new Set(new Uint32Array(small.getImageData(0, 0, 64, 64).data.buffer)).size;
}

async function assertDrawn(card, source) {
  const faults = card.findings.filter(({ code }) => BROKEN.includes(code));
  assert.deepEqual([faults, await card.host.locator(".notice").count()], [[], 0]);
  if (/three\.min|Chart\.js/.test(source))
    await until(async () => (await card.widget.locator("canvas").first().evaluate(countColours)) > 10);
}

function assertAgrees(name, { differences, findings }) {
  const known = KNOWN_DIFFERENCES[name];
  if (!known) return assert.deepEqual(differences, []);
  assert.match(differences.join("\n"), known.difference);
  assert.match(findings.map(({ code, message }) => `${code}: ${message}`).join("\n"), known.finding);
}

/** Makes a subtest of each file, and then prints the figures that `docs/libraries.md` gives. */
async function compareEach(t, files, compare) {
  const results = [];
  for (const file of files.filter(isChosen)) {
    await t.test(file.name, async () => {
      results.push(await compare(file));
      assertAgrees(file.name, results.at(-1));
    });
  }
  const agreeing = results.filter(({ differences }) => differences.length === 0);
  const count = (mark) => agreeing.filter((result) => result[mark]).length;
  t.diagnostic(`${agreeing.length} of ${results.length} agree.`);
  t.diagnostic(`In ${count("isForgiven")} of those, the page alone throws from an early onload.`);
  t.diagnostic(`In ${count("lacksScript")} of those, both lack a script whose package is not installed.`);
}

test(
  "each corpus widget streams, survives cuts, draws offline and matches a plain page",
  { ...needsCorpus, timeout: 1_800_000 },
  (t) =>
    compareEach(t, corpus, async (widget) => {
      const card = await streamWithFiveCuts(await openFixedChat(open), widget);
      return compareWithPlainPage(open, card, widget.source, () => assertDrawn(card, widget.source));
    }),
);

test("each whole page matches a plain page", onRequest(needsPages), (t) =>
  compareEach(t, pages, async ({ source }) => {
    const card = await (await openFixedChat(open)).add({ external: "never" });
    await card.call("push", json(source));
    return compareWithPlainPage(open, card, source);
  }),
);
