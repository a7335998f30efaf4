// What it costs to stream one widget.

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

/** Each delta is its own microtask, as it is when a stream is read. */
function inlay(source: string, perFrame: number) {
  return inFreshBrowser(async (page, meter) => {
    const card = await streamingCard(page);
    const start = await meter.cpu();
    await page.evaluate(
      async ([deltas, perFrame]) => {
        for (const [index, delta] of deltas.entries()) {
          card.push(delta);
          await ((index + 1) % perFrame === 0 && nextFrame());
        }
      },
      [deltasOf(source).map(encoded), perFrame],
    );
    const elements = source.match(/<(g|b)>/g).length;
    await card.inside(async (_, elements) => {
      do await new Promise(requestAnimationFrame);
      while (document.querySelectorAll("g,b").length < elements);
    }, elements);
    return { cpu: (await meter.cpu()) - start };
  });
}

function baseline(name: string, source: string, perFrame: number) {
  return inFreshBrowser(async (page, meter) => {
    await page.evaluate(async (srcdoc) => {
      const frame = await addBareFrame(srcdoc, 4000);
      const { port1, port2 } = new MessageChannel();
      frame.contentWindow.postMessage(null, "*", [port2]);
      window.port = port1;
    }, BASELINES[name].srcdoc);
    const start = await meter.cpu();
    await page.evaluate(
      async ([deltas, perFrame, whole]) => {
        let text = "";
        for (const [index, delta] of deltas.entries()) {
          text += delta;
          const isDue = (index + 1) % perFrame === 0 || index === deltas.length - 1;
          if (isDue) port.postMessage(text);
          if (isDue && !whole) text = "";
          await (isDue && nextFrame());
        }
        port.postMessage(null);
        await new Promise((resolve) => Object.assign(port, { onmessage: resolve }));
      },
      [deltasOf(source), perFrame, BASELINES[name].whole],
    );
    return { cpu: (await meter.cpu()) - start };
  });
}

async function compare(source: string, perFrame: number, names: string[]) {
  const chosen = names.filter((name) => (process.env.BASELINES ?? name).includes(name));
  const others = chosen.map((name) => [name, () => baseline(name, source, perFrame)]);
  return medians({ inlay: () => inlay(source, perFrame), ...Object.fromEntries(others) });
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
