// What it costs to stream one widget.

import assert from "node:assert/strict";
import { corpus } from "../tests/support/browser.ts";
import { until } from "../tests/support/server.ts";
import { BASELINES } from "./baselines.ts";
import { html, svg } from "./inputs.ts";
import { inFreshBrowser, medians, percentile } from "./meter.ts";

const DELTA = 16;
const FRAME_MS = 1000 / 60;

const deltasOf = (source: string): string[] => source.match(new RegExp(`.{1,${DELTA}}`, "gs"));
const encoded = (delta: string): string => JSON.stringify(delta).slice(1, -1);

async function streamingCard(page) {
  const card = await page.add();
  await card.call("push", '{"title":"Bench","widget_code":"');
  await card.inside(() => undefined);
  return card;
}

/** Notes how many deltas had arrived each time that the card sent its frame something to draw. */
function noteDrawings() {
  Object.assign(window, { arrived: 0, cadence: [] });
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (message, ...rest) {
    if (message?.[0]?.includes?.('"type":"write"')) cadence.push(arrived);
    postMessage.call(this, message, ...rest);
  };
}

/** Each delta is its own microtask, as it is when a stream is read. */
function inlay(source: string, perFrame: number) {
  return inFreshBrowser(async (page, meter) => {
    const card = await streamingCard(page);
    await page.evaluate(noteDrawings);
    const start = await meter.cpu();
    await page.evaluate(
      async ([deltas, perFrame]) => {
        for (const delta of deltas) {
          card.push(delta);
          await (++window.arrived % perFrame === 0 && nextFrame());
        }
      },
      [deltasOf(source).map(encoded), perFrame],
    );
    const elements = source.match(/<(g|b)>/g).length;
    await card.inside(async (_, elements) => {
      do await new Promise(requestAnimationFrame);
      while (document.querySelectorAll("g,b").length < elements);
    }, elements);
    const cpu = (await meter.cpu()) - start;
    const cadence: number[] = await page.evaluate(() => window.cadence);
    assert.ok(cadence.length > 0, "The card drew by a message that the benchmark does not know.");
    return { cpu, cadence };
  });
}

/** The deltas arrive as they did for the card, and are drawn when it drew them. */
function baseline(name: string, source: string, perFrame: number, cadence: number[]) {
  return inFreshBrowser(async (page, meter) => {
    await page.evaluate(async (srcdoc) => {
      const frame = await addBareFrame(srcdoc, 4000);
      const { port1, port2 } = new MessageChannel();
      frame.contentWindow.postMessage(null, "*", [port2]);
      window.port = port1;
    }, BASELINES[name].srcdoc);
    const start = await meter.cpu();
    const drawings = await page.evaluate(
      async ([deltas, perFrame, cadence, whole]) => {
        const due = new Set([...cadence, deltas.length]);
        let [text, arrived, drawings] = ["", 0, 0];
        for (const delta of deltas) {
          text += delta;
          if (due.has(++arrived)) {
            port.postMessage(text);
            drawings++;
            if (!whole) text = "";
          }
          await (arrived % perFrame === 0 && nextFrame());
        }
        port.postMessage(null);
        await new Promise((resolve) => Object.assign(port, { onmessage: resolve }));
        return drawings;
      },
      [deltasOf(source), perFrame, cadence, BASELINES[name].whole],
    );
    return { cpu: (await meter.cpu()) - start, drawings };
  });
}

/** Drawing less often saves any renderer time, so in each round the baselines replay the card's cadence. */
async function compare(source: string, perFrame: number, names: string[]) {
  const chosen = names.filter((name) => (process.env.BASELINES ?? name).includes(name));
  let cadence: number[] = [];
  return medians({
    async inlay() {
      const run = await inlay(source, perFrame);
      cadence = run.cadence;
      return { cpu: run.cpu, drawings: cadence.length };
    },
    ...Object.fromEntries(chosen.map((name) => [name, () => baseline(name, source, perFrame, cadence)])),
  });
}

export const svg128 = () => compare(svg(131_072), 16, Object.keys(BASELINES));
export const html128 = () => compare(html(131_072), 16, Object.keys(BASELINES));
export const trickle = () => compare(svg(30_000), 1, ["floor", "morphdom"]);

/** From `push` to the node being in the widget's document, while a row arrives on each frame. */
export function latency() {
  const measure = (bytes) => async (page) => {
    const card = await streamingCard(page);
    await card.inside(() => {
      window.arrived = [];
      const rows = document.getElementsByTagName("b");
      new MutationObserver(() => {
        while (arrived.length < rows.length) arrived.push(performance.timeOrigin + performance.now());
      }).observe(document, { childList: true, subtree: true });
    });
    const pushed = await page.evaluate(async (rows) => {
      const times = [];
      for (const row of rows) {
        await nextFrame();
        times.push(performance.timeOrigin + performance.now());
        card.push(row);
      }
      return times;
    }, html(bytes).split("\n").slice(0, -1).map(encoded));
    const arrived = await until(() =>
      card.inside((_, count) => arrived.length === count && arrived, pushed.length),
    );
    const ms = percentile(
      arrived.map((time, index) => time - pushed[index]),
      0.95,
    );
    return { ms, frames: ms / FRAME_MS };
  };
  return medians({
    "30 KB": () => inFreshBrowser(measure(30_000)),
    "128 KiB": () => inFreshBrowser(measure(131_072)),
  });
}

/** All the page's work for a stream, taken sixteen deltas at a time. */
export function decoder() {
  const measure = (method) => async (page) => {
    await page.show("warm");
    const time = (source) =>
      page.evaluate(
        async ([method, source, deltas, size]) => {
          addCard();
          await nextFrame();
          const start = performance.now();
          if (method === "push") card.push('{"widget_code":"');
          for (const [index, delta] of deltas.entries()) {
            card[method](method === "push" ? delta : { widget_code: source.slice(0, (index + 1) * size) });
            // A cut is taken at once, so the clock does not run while a timer waits.
            await (index % 16 === 15 && card.cut());
          }
          const ms = performance.now() - start;
          card.remove();
          return ms;
        },
        [method, source, deltasOf(source).map(encoded), DELTA],
      );
    const [small, large] = [[], []];
    for (let run = 0; run < 9; run++) {
      small.push(await time(html(13_107)));
      large.push(await time(html(131_070)));
    }
    const [smallMs, largeMs] = [percentile(small, 0.5), percentile(large, 0.5)];
    return { smallMs, largeMs, ratio: largeMs / smallMs };
  };
  return medians({
    push: () => inFreshBrowser(measure("push")),
    update: () => inFreshBrowser(measure("update")),
  });
}

/** The render report's reading of a dense 30 KB widget, and of the slowest real one. */
export function report() {
  const measure = (sources) => () =>
    inFreshBrowser(async (page) => {
      let ms = 0;
      for (const source of sources) {
        const card = await page.show(source);
        ms = Math.max(ms, await card.inside(() => performance.getEntriesByName("inlay-measure")[0].duration));
        await page.clear();
      }
      return { ms };
    });
  const real = corpus.map(({ source }) => source);
  return medians({
    svg: measure([svg(30_000)]),
    html: measure([html(30_000)]),
    ...(real.length > 0 && { corpus: measure(real) }),
  });
}
