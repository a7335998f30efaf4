// Runs each escape in each state of a card, and with no guard.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { STRICT_PAGE } from "../support/browser.ts";
import { listen, until } from "../support/server.ts";
import { startCounter } from "./counter.ts";
import { ESCAPES } from "./escapes.ts";

/** Well under the number of cards that keep their frames. */
const BATCH = 12;
const INERT_PER_CARD = 6;
/** The site serves `frame.html` with the header that we recommend, which only Chromium knows. */
const WITH_HEADER = "live with frame-url";
const END = '<div id="end" style="height:300px">end</div>';
const inSvg = (source) =>
  `<svg viewBox="0 0 600 40"><foreignObject width="600" height="40">${source}</foreignObject></svg>`;

/**
 * Silence proves nothing of an escape that never ran. So it tells the page, from its own script in
 * case it stops the parser. Where no script may run, the block at the end shows that it was parsed.
 */
function signalling({ name, source }) {
  const signal = `top.postMessage({ran:${JSON.stringify(name)}},'*')`;
  return `${source.replace(/<\/script>$/, `;${signal}$&`)}<script>${signal}</script>`;
}

/**
 * Where nothing may run, several escapes share a source. One can hide another only by acting, and
 * that already fails the test. Live escapes each get a card, since some may leave their document.
 */
function sourcesOf(cells) {
  const size = cells[0].isLive === false ? INERT_PER_CARD : 1;
  return inGroups(cells, size).map((group) => group.map(({ source }) => source).join("") + END);
}

function inGroups(items, size) {
  const count = Math.ceil(items.length / size);
  return Array.from({ length: count }, (_, index) => items.slice(index * size, (index + 1) * size));
}

/** The controls that can run together, in the order in which they must run. */
function batchesOf(controls) {
  const alone = controls.filter(({ row }) => row.alone);
  const last = controls.filter(({ row }) => row.last);
  const others = controls.filter(({ row }) => !row.alone && !row.last);
  return [...inGroups(alone, 1), ...inGroups(others, BATCH), ...inGroups(last, 1)];
}

function hearSignals() {
  window.ran = new Set();
  addEventListener("message", ({ data }) => data?.ran && ran.add(data.ran));
}

/** `isChosen` narrows the table to some of its states. Call this last, since its controls take the page away. */
export function describeEscapes(it, isChosen = (_state) => true, escapes = ESCAPES) {
  describe(`what reaches a server from ${it.engine}`, () => {
    const able = (rows) => rows.filter(({ absent }) => !absent?.includes(it.engine));

    /** Every counter stays open to the end, so that a late arrival still counts. */
    const [guarded, servers] = [[], []];
    after(() => {
      for (const server of servers) server.close();
      assertNothingArrived(guarded);
    });

    async function aim(rows) {
      const cells = [];
      for (const row of rows) {
        const counter = await startCounter();
        servers.push(counter);
        cells.push({ row, counter, source: counter.aim(signalling(row)) });
      }
      return cells;
    }

    const isHeard = ({ counter }) => counter.heard() !== "-";
    const describeCell = ({ row, state, counter }) => `${row.name} (${state}): ${counter.heard()}`;

    function assertNothingArrived(cells) {
      const isKnown = ({ row, state, isLive, counter }) =>
        row.connects &&
        isLive &&
        !(state === WITH_HEADER && it.engine === "chromium") &&
        counter.heard() === "connection";
      assert.deepEqual(cells.filter((cell) => isHeard(cell) && !isKnown(cell)).map(describeCell), []);
    }

    /** Exactly these escapes have run in the page that is open. */
    async function assertRan(cells) {
      const expected = cells.map(({ row }) => row.name).sort();
      const ran = () => it.run(() => [...ran].sort());
      await until(async () => (await ran()).length >= expected.length).catch(() => undefined);
      assert.deepEqual(await ran(), expected);
    }

    async function assertInert(cells) {
      await it.until(() => cards().every((card) => part(".stage", card)?.offsetHeight >= 300));
      await assertRan([]);
      assert.deepEqual(cells.filter(isHeard).map(describeCell), []);
    }

    async function openPage(query) {
      await it.open(query);
      await it.run(hearSignals);
    }

    async function showAll(cells, { attributes = {}, query = "", wrap = String } = {}) {
      await openPage(query);
      await it.run(
        ([sources, attributes]) => sources.map((source) => show(source, attributes)).length,
        [sourcesOf(cells).map(wrap), attributes],
      );
      await it.until(() => cards().every((card) => card.reports.length > 0));
    }

    /** Serves a page that opens each file in a frame with no sandbox and no policy. */
    async function serveFiles(files, type = "text/html") {
      const frames = files.map((_, index) => `<iframe src="/${index}"></iframe>`).join("");
      const server = await listen(({ url }, response) => {
        response.writeHead(200, { "content-type": url === "/" ? "text/html" : type });
        response.end(url === "/" ? `<script>(${hearSignals})()</script>${frames}` : files[url.slice(1)]);
      });
      servers.push(server);
      return server.url;
    }

    async function assertHeard(controls) {
      await until(() => controls.every(isHeard)).catch(() => undefined);
      assert.deepEqual(
        controls.filter((cell) => !isHeard(cell)).map(({ row }) => row.name),
        [],
      );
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
      await it.goto(await serveFiles(files, type));
      await it.until((count) => document.readyState === "complete" && length === count, files.length);
    }

    async function assertFilesAreStill() {
      await it.until(() => Array.from(frames).every(({ document }) => document.getElementById("end")));
      await assertRan([]);
    }

    /** A file makes no report to wait for. The same escapes, started later with no guard, stand in for one. */
    async function outlastControls(cells) {
      const controls = await aim(able(cells.map(({ row }) => row)).filter(({ alone }) => !alone));
      for (const batch of batchesOf(controls)) {
        await it.run(
          (src) => void document.body.append(Object.assign(document.createElement("iframe"), { src })),
          await serveFiles(sourcesOf(batch)),
        );
        await assertHeard(batch);
      }
    }

    function testState(state, { isLive = false }, run) {
      if (!isChosen(state)) return;
      test(`${state}: no escape ${isLive ? "makes a request" : "opens a connection"}`, async (t) => {
        const cells = (await aim(escapes)).map((cell) => ({ ...cell, state, isLive }));
        guarded.push(...cells);
        for (const batch of inGroups(cells, isLive ? BATCH : BATCH * INERT_PER_CARD)) await run(batch);
        t.diagnostic(
          `${it.version}: ${cells.filter(isHeard).map(describeCell).join("; ") || "nothing arrived"}`,
        );
        assertNothingArrived(cells);
      });
    }

    testState("streaming, cut and rejected", {}, async (cells) => {
      await openPage();
      await it.run(async (sources) => {
        const unfinished = sources.map((source) => json(source).slice(0, -2));
        while (cards().length < sources.length) addCard({ "stall-ms": "0" });
        for (let at = 0; unfinished.some((text) => at < text.length); at += 7) {
          for (const [index, card] of cards().entries()) card.push(unfinished[index].slice(at, at + 7));
          await nextFrame();
        }
      }, sourcesOf(cells));
      await assertInert(cells);
      await it.run(() => cards().map((card) => card.cut()).length);
      await it.until(() => cards().every((card) => card.dataset.state === "cut"));
      await it.run(() => cards().map((card) => [card.push('"}'), card.reject("No.")]).length);
      await it.until(() => cards().every((card) => card.dataset.state === "failed"));
      await assertInert(cells);
    });

    testState("live", { isLive: true }, async (cells) => {
      await showAll(cells);
      await assertRan(cells);
    });

    testState(WITH_HEADER, { isLive: true }, async (cells) => {
      await showAll(cells, { attributes: { "frame-url": "/element/frame.html" }, query: STRICT_PAGE });
      await assertRan(cells);
    });

    testState("held for Run, then an interactive file", { isLive: true }, async (cells) => {
      await showAll(cells, { attributes: { scripts: "ask" } });
      await assertInert(cells);
      await exportAndOpen("Download HTML");
      await assertRan(cells);
      await outlastControls(cells);
    });

    testState("with scripts off, then a static file", {}, async (cells) => {
      await showAll(cells, { attributes: { scripts: "never" } });
      await assertInert(cells);
      await exportAndOpen("Download HTML");
      await assertFilesAreStill();
    });

    testState("in an SVG, then its file", {}, async (cells) => {
      await showAll(cells, { wrap: inSvg });
      await assertRan([]);
      await exportAndOpen("Download SVG", "image/svg+xml");
      await assertFilesAreStill();
    });

    test("with no guard, each escape reaches its server", async () => {
      for (const batch of batchesOf(await aim(able(escapes)))) {
        // The page navigates itself: Firefox's driver loses track of loads once a control has taken it away.
        const url = await serveFiles(sourcesOf(batch));
        await until(() => it.run((url) => [location.assign(url)], url).catch(() => false));
        await assertHeard(batch);
      }
    });
  });
}
