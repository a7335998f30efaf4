// What the MCP server and its view cost.

import assert from "node:assert/strict";
import { connect, textOf } from "../tests/mcp/command.ts";
import { startHost } from "../tests/mcp/host.ts";
import { Card, sample } from "../tests/support/browser.ts";
import { CDN } from "../tests/support/loading.ts";
import { html, svg } from "./inputs.ts";
import { inFreshBrowser, medians, percentile } from "./meter.ts";

const CALLS = 5;
/** What the card gets in one frame of the other streaming benchmarks. */
const BYTES_PER_FRAME = 256;
const CHART = `<canvas id=c></canvas><script src="${CDN}/chart.js"></script><script>new Chart(c,{type:'bar',options:{animation:false},data:{labels:['a','b'],datasets:[{label:'n',data:[1,2]}]}})</script>`;

/** A server's first call launches its browser, and the rest find it open. */
export function warm() {
  const measure = (widget_code: string) => async () => {
    const client = await connect();
    const times: number[] = [];
    for (let call = 0; call <= CALLS; call++) {
      const start = performance.now();
      const result = await client.use("show_widget", { title: "Bench", widget_code });
      times.push(performance.now() - start);
      assert.match(textOf(result), /It was drawn/);
    }
    await client.close();
    const [launchingMs, warmMs] = [times[0], percentile(times.slice(1), 0.5)];
    return { launchingMs, warmMs, ratio: launchingMs / warmMs };
  };
  return medians({ table: measure(sample("costs.html")), svg: measure(svg(3000)), chart: measure(CHART) });
}

/** Both cards get the same snapshots, one a frame. The view's come from the host, through its proxy. */
export function view() {
  const measure = (source: string, isView: boolean) => () =>
    inFreshBrowser(async (page, meter) => {
      const served = isView && (await startHost());
      if (served) await page.goto(served.url);
      await page.evaluate(async (isView) => {
        // The bridge logs every message.
        console.debug = () => undefined;
        const bridge = isView && (await host.mount({ name: "show_widget", options: {} }));
        if (!isView) addCard();
        window.give = (widget_code) =>
          isView ? bridge.sendToolInputPartial({ arguments: { widget_code } }) : card.update({ widget_code });
        give("");
      }, isView);
      const root = isView ? page.frameLocator("iframe").frameLocator("iframe") : page;
      const card = new Card(page, root.locator("inlay-widget"));
      await page.evaluate((start) => give(start), source.slice(0, BYTES_PER_FRAME));
      await card.inside(() => undefined);
      const start = await meter.cpu();
      await page.evaluate(
        async ([source, step]) => {
          for (let end = 2 * step; end < source.length + step; end += step) {
            give(source.slice(0, end));
            await new Promise(requestAnimationFrame);
          }
        },
        [source, BYTES_PER_FRAME],
      );
      await card.inside(
        async (_, elements) => {
          while (document.querySelectorAll("g,b").length < elements)
            await new Promise((go) => setTimeout(go, 10));
        },
        source.match(/<(g|b)>/g).length,
      );
      const cpu = (await meter.cpu()) - start;
      if (served) await served.close();
      return { cpu };
    });
  const sources = { "SVG, 30 KB": svg(30_000), "HTML, 30 KB": html(30_000), "HTML, 128 KiB": html(131_072) };
  return medians(
    Object.fromEntries(
      Object.entries(sources).flatMap(([name, source]) => [
        [`${name}, WASM`, measure(source, false)],
        [`${name}, view`, measure(source, true)],
      ]),
    ),
  );
}
