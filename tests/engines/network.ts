// Runs each escape in each state of a card, and with no guard. Prints the table in `docs/security.md`.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { STRICT_PAGE } from "../../support/browser.ts";
import { listen, until } from "../../support/server.ts";
import { startCounter } from "../counter.ts";
import { engines, useEngine } from "../drivers.ts";
import { ESCAPES } from "../escapes.ts";

/** Well under the number of cards that keep their frames. */
const BATCH = 12;
const inSvg = (source) =>
  `<svg viewBox="0 0 600 40"><foreignObject width="600" height="40">${source}</foreignObject></svg>`;

for (const engine of engines) {
  describe(`what reaches a server from ${engine}`, () => {
    const it = useEngine(engine);
    /** Every counter stays open to the end, so that a late arrival still counts. */
    const cells = [];
    after(() => cells.map(({ counter }) => counter.close()));

    async function* batches(state, escapes = ESCAPES, size = BATCH) {
      for (let first = 0; first < escapes.length; first += size) {
        const batch = [];
        for (const row of escapes.slice(first, first + size))
          batch.push({ row, state, counter: await startCounter() });
        cells.push(...batch);
        // The height shows that the parser has passed the escape.
        yield batch.map(({ row, counter }) => `${counter.aim(row.source)}<div style="height:30px">end</div>`);
      }
    }

    async function showAll(sources, attributes = {}, query = "") {
      await it.open(query);
      await it.run(
        ([sources, attributes]) => sources.map((source) => show(source, attributes)).length,
        [sources, attributes],
      );
      await it.until(() => cards().every((card) => card.reports.length > 0));
    }

    /** Opens each file in a frame with no sandbox and no policy. */
    async function openFiles(files, type = "text/html") {
      const server = await listen(({ url }, response) => {
        const page = files.map((_, index) => `<iframe src="/${index}"></iframe>`).join("");
        response.writeHead(200, { "content-type": url === "/" ? "text/html" : type });
        response.end(url === "/" ? page : files[url.slice(1)]);
      });
      after(server.close);
      // A control may take the page away while it loads.
      await it.goto(server.url).catch(() => undefined);
    }

    async function exportAndOpen(label, type) {
      await it.run(() => {
        window.saved = [];
        HTMLAnchorElement.prototype.click = async function () {
          saved.push(await (await fetch(this.href)).text());
        };
        for (const card of cards()) part("[aria-label='More actions']", card).click();
      });
      await it.until(() => cards().every((card) => part(".menu button", card)));
      await it.run((label) => {
        for (const card of cards())
          [...part(".menu", card).children].find((item) => item.textContent === label).click();
      }, label);
      const files = await it.until(() => saved.length === cards().length && saved);
      await openFiles(files, type);
      const isLoaded = (count) =>
        document.readyState === "complete" && window.length === count && !window.card;
      await until(() => it.run(isLoaded, files.length).catch(() => false));
    }

    test("while inert", async () => {
      for await (const sources of batches("inert")) {
        await it.open();
        await it.run(async (sources) => {
          while (cards().length < sources.length) addCard();
          for (let at = 0; sources.some((source) => at < json(source).length); at += 7) {
            for (const [index, card] of cards().entries()) card.push(json(sources[index]).slice(at, at + 7));
            await nextFrame();
          }
        }, sources);
        await it.until(() =>
          cards().every(
            (card) => part(".stage", card).style.height && part(".stage", card).offsetHeight >= 30,
          ),
        );
      }
    });

    test("while live", async () => {
      for await (const sources of batches("live")) await showAll(sources);
    });

    test("with frame-url on a strict page", async () => {
      for await (const sources of batches("frame-url"))
        await showAll(sources, { "frame-url": "/element/frame.html" }, STRICT_PAGE);
    });

    test("from an exported interactive file", async () => {
      for await (const sources of batches("interactive file")) {
        // The card itself runs nothing, so the counter hears from the file alone.
        await showAll(
          sources.map((source) => `${source}<script></script>`),
          { scripts: "ask" },
        );
        await exportAndOpen("Download HTML");
      }
    });

    test("from an exported static file", async () => {
      for await (const sources of batches("static file")) {
        await showAll(sources, { scripts: "never" });
        await exportAndOpen("Download HTML");
      }
    });

    test("from an exported SVG", async () => {
      for await (const sources of batches("SVG file")) {
        await showAll(sources.map(inSvg));
        await exportAndOpen("Download SVG", "image/svg+xml");
      }
    });

    test("each escape works with no guard", async () => {
      const able = ESCAPES.filter(({ absent }) => !absent?.includes(engine));
      const silent = () =>
        cells.filter(({ state, counter }) => state === "control" && counter.heard() === "-");
      for (const [alone, size] of [
        [undefined, BATCH],
        [true, 1],
      ]) {
        for await (const sources of batches(
          "control",
          able.filter((row) => row.alone === alone),
          size,
        )) {
          await openFiles(sources);
          const isHeard = ({ counter }) => counter.heard() !== "-";
          await until(() => cells.slice(-sources.length).every(isHeard)).catch(() => undefined);
        }
      }
      assert.deepEqual(
        silent().map(({ row }) => row.name),
        [],
      );
    });

    test("no widget made a request, and only a live one may have connected", (t) => {
      assert.equal(cells.filter(({ state }) => state !== "control").length, 6 * ESCAPES.length);
      const heard = cells.filter(({ state, counter }) => state !== "control" && counter.heard() !== "-");
      const describeCell = ({ row, state, counter }) => `${row.name} (${state}): ${counter.heard()}`;
      t.diagnostic(`${engine} ${it.version}: ${heard.map(describeCell).join("; ") || "nothing arrived"}`);
      const isKnown = ({ row, state, counter }) =>
        row.connects && /live|frame-url|interactive/.test(state) && counter.heard() === "connection";
      assert.deepEqual(heard.filter((cell) => !isKnown(cell)).map(describeCell), []);
    });
  });
}
