// What it costs to decode one widget, and to measure it.

import { corpus } from "../tests/support/browser.ts";
import { html, svg } from "./inputs.ts";
import { inFreshBrowser, medians, percentile } from "./meter.ts";

const DELTA = 16;

const deltasOf = (source: string): string[] => source.match(new RegExp(`.{1,${DELTA}}`, "gs"));
const encoded = (delta: string): string => JSON.stringify(delta).slice(1, -1);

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
