// What a widget's library costs: the wait once its source is complete, and memory.

import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { fileAt } from "../tests/support/cdn.ts";
import { listen } from "../tests/support/server.ts";
import { inFreshBrowser, medians } from "./meter.ts";

const CDN = "https://cdn.jsdelivr.net";
/** About 100 tokens a second. */
const [DELTA, DELTA_MS] = [16, 40];

/** The widget itself says when it has drawn, so that the word means the same in any frame. */
const widget = (markup: string, library: string, draw: string): string => `${markup}
${library && `<script src="${CDN}/npm/${library}"></script>`}
<script>
(async () => {
  ${draw}
  requestAnimationFrame(() => setTimeout(() => top.postMessage("painted", "*")));
})();
</script>`;

const DATA = `const months = ["Jan", "Feb", "Mar", "Apr", "May", "Jun"], sales = [12, 19, 14, 22, 27, 24];`;
const WIDGETS = {
  "no library": widget(
    "<p>Sales by month</p><div id=bars></div>",
    "",
    `${DATA}
  bars.innerHTML = months.map((month, at) =>
    '<p style="background:#8ab;width:' + 3 * sales[at] + '%">' + month + "</p>").join("");`,
  ),
  "Chart.js": widget(
    '<p>Sales by month</p><div style="position:relative;height:240px"><canvas id=chart></canvas></div>',
    "chart.js@4",
    `${DATA}
  new Chart(chart, {
    type: "bar",
    data: { labels: months, datasets: [{ label: "Sales", data: sales }] },
    options: { animation: false, maintainAspectRatio: false },
  });`,
  ),
  ECharts: widget(
    '<p>Sales by month</p><div id=chart style="height:240px"></div>',
    "echarts@6/dist/echarts.min.js",
    `${DATA}
  echarts.init(chart).setOption({
    animation: false,
    xAxis: { type: "category", data: months },
    yAxis: { type: "value" },
    series: [{ type: "bar", data: sales }],
  });`,
  ),
  Mermaid: widget(
    "<p>An order</p><pre class=mermaid>flowchart LR\n  Order --> Paid{Paid?}\n  Paid -->|yes| Ship\n  Paid -->|no| Remind</pre>",
    "mermaid/dist/mermaid.min.js",
    `mermaid.initialize({ startOnLoad: false });
  await mermaid.run({ querySelector: ".mermaid" });`,
  ),
};

/** A CDN at its best: on loopback, from memory, uncompressed and cacheable. */
async function withLoopbackCdn(measure) {
  const urls = Object.values(WIDGETS).flatMap((source) => source.match(/https:[^"]+/g) ?? []);
  const files = new Map(urls.map((url) => [url, readFileSync(fileAt(url))]));
  const cdn = await listen((request, response) => {
    const headers = { "content-type": "text/javascript; charset=utf-8", "cache-control": "max-age=3600" };
    response.writeHead(200, headers).end(files.get(CDN + request.url));
  });
  const asPlainPage = (source: string): string => `<!doctype html>${source.replace(CDN, cdn.url)}`;
  return measure(asPlainPage).finally(cdn.close);
}

function noteMessages() {
  window.heard = { painted: [], shown: [] };
  addEventListener("message", ({ data }) => heard[data]?.push(performance.now()));
}

/** Runs in the shell, which keeps a live frame transparent at first: until then nobody sees it. */
function sayWhenShown() {
  new MutationObserver((changes) => {
    const isShown = ({ target, oldValue }) => /opacity: ?0/.test(oldValue) && !target.style.opacity;
    if (changes.some(isShown)) top.postMessage("shown", "*");
  }).observe(document, { subtree: true, attributeFilter: ["style"], attributeOldValue: true });
}

/** Milliseconds from `start` until every one of `signs` has been heard. */
async function timeUntil(page, start: number, signs: string[]): Promise<number> {
  const last = ([start, signs]) =>
    signs.every((sign) => heard[sign].at(-1) > start) && Math.max(...signs.map((sign) => heard[sign].at(-1)));
  const end = await page.waitForFunction(last, [start, signs], { polling: 250 });
  return (await end.jsonValue()) - start;
}

async function inCard(page, source: string): Promise<number> {
  const card = await page.add();
  await card.call("push", '{"title":"Bench","widget_code":"');
  await card.host.frameLocator("iframe").locator(":root").evaluate(sayWhenShown);
  const rest = `${JSON.stringify(source).slice(1)}}`;
  const start = await page.evaluate(
    async ([deltas, ms]) => {
      for (const delta of deltas) {
        card.push(delta);
        await new Promise((resolve) => setTimeout(resolve, ms));
      }
      const start = performance.now();
      card.accept({ resultSeq: cards().length });
      return start;
    },
    [rest.match(new RegExp(`.{1,${DELTA}}`, "g")), DELTA_MS],
  );
  const ms = await timeUntil(page, start, ["painted", "shown"]);
  await card.report();
  return ms;
}

async function inPlainFrame(page, source: string): Promise<number> {
  await setTimeout((source.length / DELTA) * DELTA_MS);
  const start = await page.evaluate((source) => {
    const start = performance.now();
    addBareFrame(source, 300);
    return start;
  }, source);
  return timeUntil(page, start, ["painted"]);
}

/** Cold is a fresh browser's first widget. Warm is the same source again, below it. */
export function drawn() {
  const measure = (draw, source: string) => () =>
    inFreshBrowser(async (page) => {
      await page.evaluate(noteMessages);
      return { cold: await draw(page, source), warm: await draw(page, source) };
    });
  return withLoopbackCdn(async (asPlainPage) => {
    const rows = {};
    for (const [name, source] of Object.entries(WIDGETS)) {
      if (!new RegExp(process.env.ONLY ?? "").test(name)) continue;
      const { card, plain } = await medians({
        card: measure(inCard, source),
        plain: measure(inPlainFrame, asPlainPage(source)),
      });
      for (const start of ["cold", "warm"]) {
        const [cardMs, plainMs] = [card[start], plain[start]];
        rows[`${name}, ${start}`] = { cardMs, plainMs, ratio: cardMs / plainMs };
      }
    }
    return rows;
  });
}

/** The window is tall enough that all ten are in view, and so all have frames. */
export function mermaids() {
  const measure = (add, source: string) => () =>
    inFreshBrowser(
      async (page, meter) => {
        await page.evaluate(noteMessages);
        const before = await meter.memory();
        for (let count = 1; count <= 10; count++) {
          await page.evaluate(add, source);
          await page.waitForFunction((count) => heard.painted.length >= count, count);
        }
        return { megabytes: (await meter.memory()) - before, frames: page.frames().length - 1 };
      },
      { viewport: { width: 722, height: 4000 } },
    );
  return withLoopbackCdn((asPlainPage) =>
    medians({
      "ten cards": measure((source) => void show(source), WIDGETS.Mermaid),
      "ten plain frames": measure((source) => void addBareFrame(source, 300), asPlainPage(WIDGETS.Mermaid)),
    }),
  );
}
