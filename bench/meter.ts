// A fresh browser for one measurement, with the kernel's counters for its processes. Linux only.

import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { launch, openChat } from "../tests/support/browser.ts";
import { serveSite } from "../tests/support/server.ts";

const RUNS = Number(process.env.RUNS ?? 3);

/** A slowed browser runs for a part of each period, and is stopped for the rest. */
const PERIOD_MS = 18;

export async function inFreshBrowser(measure, { serve = serveSite, ...options } = {}) {
  const [browser, site] = [await launch(), await serve()];
  const session = await browser.newBrowserCDPSession();
  const processes = async () => (await session.send("SystemInfo.getProcessInfo")).processInfo;
  const sum = async (file, pattern, isCounted) => {
    const read = ({ id }) => Number(pattern.exec(readFileSync(`/proc/${id}/${file}`, "utf8"))[1]);
    return (await processes()).filter(isCounted).reduce((total, each) => total + read(each), 0);
  };
  /** Seconds on the main threads of the page and of every frame. */
  const cpu = async () => (await sum("schedstat", /^(\d+)/, ({ type }) => type === "renderer")) / 1e9;
  /** Megabytes of proportional set size over all processes, once that has stopped moving. */
  const memory = async () => {
    for (let last = 0; ; await setTimeout(500)) {
      const now = (await sum("smaps_rollup", /^Pss:\s+(\d+)/m, () => true)) / 1024;
      if (Math.abs(now - last) < 1) return now;
      last = now;
    }
  };
  /** Waits until the renderers have finished what they were given, or for a minute. */
  const quiet = async () => {
    for (let [last, tries] = [await cpu(), 0]; tries < 120; tries++) {
      await setTimeout(500);
      const now = await cpu();
      if (now - last < 0.1) return;
      last = now;
    }
  };
  // DevTools can slow only the page's own process, and the frames have another.
  const group = -(await processes()).find(({ type }) => type === "browser").id;
  let [share, slowing] = [1, Promise.resolve()];
  const keepSlow = async () => {
    while (share < 1) {
      process.kill(group, "SIGSTOP");
      await setTimeout(PERIOD_MS * (1 - share));
      process.kill(group, "SIGCONT");
      await setTimeout(PERIOD_MS * share);
    }
  };
  const slowTo = (wanted: number): void => {
    share = wanted;
    slowing = slowing.then(keepSlow);
  };
  try {
    const page = await openChat(browser, site, options);
    // The browser's own start-up must be over.
    await memory();
    return await measure(page, { cpu, memory, quiet, slowTo }, site);
  } finally {
    slowTo(1);
    await slowing;
    await browser.close();
    site.close();
  }
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
}

/** Takes each measurement in turn, several times, so that a slow spell falls on all of them alike. */
export async function medians(measures: Record<string, () => Promise<Record<string, number>>>) {
  const runs = Object.fromEntries(Object.keys(measures).map((name) => [name, []]));
  for (let run = 0; run < RUNS; run++) {
    for (const [name, measure] of Object.entries(measures)) runs[name].push(await measure());
  }
  const median = (results) =>
    Object.fromEntries(
      Object.keys(results[0]).map((key) => [
        key,
        percentile(
          results.map((each) => each[key]),
          0.5,
        ),
      ]),
    );
  return Object.fromEntries(Object.entries(runs).map(([name, results]) => [name, median(results)]));
}
