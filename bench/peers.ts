// Inlay beside CopilotKit's renderer and a plain frame, on the same widgets and at each one's own cadence.

import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { corpus, isChosen, ownWidgets } from "../tests/support/browser.ts";
import { html } from "./inputs.ts";
import { inFreshBrowser, medians, percentile } from "./meter.ts";
import { marked, watchScreen } from "./screen.ts";
import { type Link, RENDERERS, serveRenderers } from "./site.ts";

const read = (path: string): string => readFileSync(path, "utf8");
/** With the entrance that Chart.js has by default, as most models leave it. */
const CHART = read("tests/inputs/widgets/dashboard.html").replace("animation: false, ", "");
const SCRIPT = read("tests/inputs/widgets/maze.html");
const TICKING = `<svg viewBox="0 0 600 100"><circle id=dot cy=50 r=20 /></svg><p id=count></p>
<script>let ticks = 0; setInterval(() => { dot.setAttribute("cx", ++ticks % 600); count.textContent = ticks }, 16)</script>`;

const BROADBAND: Link = { latencyMs: 150, bitsPerSecond: 100e6 };
const PHONE: Link = { latencyMs: 150, bitsPerSecond: 400e3 };
const PHONE_CPU_SHARE = 1 / 6;

/** One row for each renderer. `RENDERERS` narrows them. `measure` gets a page that has loaded the app's own scripts. */
async function compare(measure, link?: Link) {
  const run = (renderer: string, link?: Link) =>
    inFreshBrowser(
      (page, meter, site) => {
        site.connect(link);
        return measure({ page, meter, site, renderer, of: (source) => site.sourceFor(renderer, source) });
      },
      { path: `/${renderer}.html`, serve: serveRenderers },
    );
  const chosen = RENDERERS.filter((name) => (process.env.RENDERERS ?? name).includes(name));
  return medians(Object.fromEntries(chosen.map((name) => [name, () => run(name, link)])));
}

/** Streams one widget. Only Inlay measures it for the model. */
async function timeStream({ page, renderer, of }, waitFor, source: string) {
  const [first, last] = await page.evaluate(
    async (source) => {
      const [first, last] = [await stream(source), clock()];
      call.finish();
      return [first, last];
    },
    of(marked(source)),
  );
  const times = { visible: await waitFor("visible", first), painted: await waitFor("painted", last) };
  if (renderer !== "inlay") return times;
  const reported = await page.waitForFunction(() => place.reportedAt, null, { polling: 200 });
  return { ...times, report: (await reported.jsonValue()) - last };
}

/** Cold is a fresh browser's first widget, and warm is the same one again. */
function latency(source: string) {
  return compare(async (it) => {
    const waitFor = await watchScreen(it.page);
    const cold = await timeStream(it, waitFor, source);
    await it.meter.quiet();
    const warm = await timeStream(it, waitFor, source);
    return {
      ...cold,
      ...Object.fromEntries(Object.entries(warm).map(([name, ms]) => [`${name}, warm`, ms])),
    };
  });
}

export const chart = () => latency(CHART);
export const script = () => latency(SCRIPT);

/** The medians over what other models wrote, each widget with one earlier one on the page. */
export function wild() {
  const sources = corpus
    .filter(isChosen)
    .filter(({ name }, index) => name.endsWith(".html") && index % 3 === 1);
  return compare(async (it) => {
    const [waitFor, all] = [await watchScreen(it.page), []];
    await timeStream(it, waitFor, SCRIPT);
    for (const { source } of sources) {
      all.push(await timeStream(it, waitFor, source));
      await it.page.evaluate(() => place.remove());
    }
    const median = (name: string) => [
      name,
      percentile(
        all.map((times) => times[name]),
        0.5,
      ),
    ];
    return Object.fromEntries(Object.keys(all[0]).map(median));
  });
}

/** Counts the drawings that a card or the plain frame sends. CopilotKit's own limit is one a second. */
function countDrawings(): void {
  const { postMessage } = MessagePort.prototype;
  window.drawings = 0;
  MessagePort.prototype.postMessage = function (message, ...rest) {
    if (typeof message === "string" || message?.[0]?.includes?.('"type":"write"')) drawings++;
    postMessage.call(this, message, ...rest);
  };
}

/** From the first delta to the last, with an earlier widget on the page. */
function streamingCpu(source: string) {
  return compare(async ({ page, meter, of }) => {
    await page.evaluate(() => reopen(newPlace(), "<p>An earlier widget</p>"));
    await meter.quiet();
    await page.evaluate(countDrawings);
    const before = await meter.cpu();
    const perSecond = await page.evaluate(async (source) => {
      const start = await stream(source);
      return (1000 * drawings) / (clock() - start);
    }, of(source));
    return { cpuMs: 1000 * ((await meter.cpu()) - before), "drawings a second": perSecond };
  });
}

export const streaming = () => streamingCpu(html(15_000));
export const streamingLarge = () => streamingCpu(html(60_000));

function reopenAll(sources: string[]): number {
  const start = clock();
  for (const source of sources) reopen(document.body.appendChild(document.createElement("section")), source);
  return start;
}

function reopened(count: number) {
  const sources = Array.from({ length: count }, (_, index) =>
    marked(ownWidgets[index % ownWidgets.length].source),
  );
  return compare(async ({ page, meter, of }) => {
    const [waitFor, memory, cpu] = [await watchScreen(page), await meter.memory(), await meter.cpu()];
    const painted = await waitFor("painted", await page.evaluate(reopenAll, sources.map(of)));
    await meter.quiet();
    const cost = { cpuMs: 1000 * ((await meter.cpu()) - cpu), megabytes: (await meter.memory()) - memory };
    return { painted, ...cost, ...(count > 100 && (await page.evaluate(scrollThrough))) };
  });
}

/** Ten screens, at one a second. A place is empty while its card has yet to draw. */
async function scrollThrough() {
  const isEmpty = (place) =>
    place.querySelector("inlay-widget")?.shadowRoot.querySelector("iframe") === null ||
    place.querySelector("inlay-widget[data-state=streaming]") !== null;
  const [gaps, start] = [[], clock()];
  let emptyMs = 0;
  for (let last = start; last - start < 10_000; last += gaps.at(-1)) {
    await nextFrame();
    gaps.push(clock() - last);
    scrollBy(0, (innerHeight * gaps.at(-1)) / 1000);
    const place = document.elementFromPoint(innerWidth / 2, innerHeight / 2)?.closest("section");
    if (place && isEmpty(place)) emptyMs += gaps.at(-1);
  }
  return { "scrolling, frames a second": gaps.length / 10, "% of that time empty": emptyMs / 100 };
}

export const twenty = () => reopened(20);
export const twoHundred = () => reopened(200);

/** Ten widgets that a timer redraws, which the user has scrolled past. */
export function outOfView() {
  return compare(async ({ page, meter }) => {
    await page.evaluate(reopenAll, Array(10).fill(TICKING));
    await setTimeout(3000);
    await page.evaluate(() => {
      document.body.style.paddingBottom = "3000px";
      scrollTo(0, document.body.scrollHeight);
    });
    await setTimeout(2000);
    const before = await meter.cpu();
    await setTimeout(4000);
    return { "% of a core": 25 * ((await meter.cpu()) - before) };
  });
}

/** A stored Chart.js widget, with nothing fetched but the app's own scripts. */
function firstChart(link: Link, cpuShare = 1) {
  return compare(async ({ page, meter, site, of }) => {
    const waitFor = await watchScreen(page);
    meter.slowTo(cpuShare);
    const painted = await waitFor("painted", await page.evaluate(reopenAll, [of(marked(CHART))]));
    const kilobytes = site.downloads.reduce((sum, { bytes }) => sum + bytes, 0) / 1000;
    return { painted, kilobytes, "round trips": Math.max(...site.downloads.map(({ depth }) => depth)) };
  }, link);
}

export const download = () => firstChart(BROADBAND);
export const phone = () => firstChart(PHONE, PHONE_CPU_SHARE);

/** With the files in the browser's cache. */
export function phoneStreaming() {
  return compare(async (it) => {
    const waitFor = await watchScreen(it.page);
    await timeStream(it, waitFor, CHART);
    await it.meter.quiet();
    it.meter.slowTo(PHONE_CPU_SHARE);
    return timeStream(it, waitFor, CHART);
  });
}
