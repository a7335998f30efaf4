// Chromium has the same, in more detail, in tests/slow/.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { libraryWidgets } from "../support/browser.ts";
import { INLINE_ONLY, WAYS } from "../support/loading.ts";

const SAYS_SUM =
  "<p>sum <b id=o></b></p><script>new MutationObserver(()=>alert('sum '+o.textContent)).observe(o,{childList:true})</script>";

export function describeLibraries(it) {
  describe(`libraries in ${it.engine}`, () => {
    for (const [where, query] of [
      ["", ""],
      [", where data: and blob: scripts are forbidden", INLINE_ONLY.slice(1)],
    ]) {
      test(`every way of loading works${where}`, async () => {
        await it.open(query);
        for (const [way, source] of Object.entries(WAYS)) {
          await it.clear();
          assert.deepEqual(await it.show(SAYS_SUM + source), [], way);
          await it.says("sum 3").catch(() => assert.fail(way));
        }
      });
    }

    test("a module that imports has its error reported, and an observer's loop is no error", async () => {
      await it.open();
      const observing = (action) =>
        `<script>let n = 0; new ResizeObserver(() => ${action}).observe(p)</script>`;
      for (const [source, expected] of [
        ['<script type=module>import "d3"; boom()</script>', ["script-error"]],
        [observing("n++ < 3 && (p.style.width = 99 + n + 'px')"), []],
        [observing("boom()"), ["script-error"]],
      ]) {
        await it.show(`<p id=p>Text</p>${source}`);
        // An observer runs with the browser's first frame, which may come after the first report.
        const findings = await it.until(
          (least) => card.reports.flat().length >= least && card.reports.flat(),
          expected.length,
        );
        assert.deepEqual(
          findings.map(({ code }) => code),
          expected,
          source,
        );
      }
    });

    test("each library's widget draws with no fault", async () => {
      const faults = {};
      await it.open();
      // Firefox and WebKit have no WebGL on a machine with no GPU.
      for (const { name, source } of libraryWidgets.filter(({ source }) => !source.includes("WebGL"))) {
        await it.clear();
        const found = (await it.show(source)).filter(({ severity }) => severity === "fault");
        if (found.length > 0) faults[name] = found;
      }
      assert.deepEqual(faults, {});
    });
  });
}
