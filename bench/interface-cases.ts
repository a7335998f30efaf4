// A table for tests/conversation/hosts.ts. Each case prints how long its host took.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { html } from "./inputs.ts";
import { percentile } from "./meter.ts";

const CALLS = 5;
const read = (path: string): string => readFileSync(path, "utf8");
const show = (widget_code: string, more?: object) => ({
  tool: "show_widget",
  args: { title: "Bench", widget_code, ...more },
});

export const SOURCES = {
  "3 KB, a script": read("tests/inputs/widgets/maze.html"),
  "Chart.js": read("tests/inputs/widgets/dashboard.html").replace("animation: false, ", ""),
  Parts: read("crates/playground/samples/with-parts/loan.html"),
  "100 KB of HTML": html(100_000),
};

/** From the model's whole call until it is asked again, with the report. */
async function timeCall(chat, call): Promise<{ ms: number; heard: string }> {
  const times: number[] = [];
  const reply = (blocks) => () => {
    times.push(performance.now());
    return blocks;
  };
  // Only a call keeps the turn going, and an empty one costs nothing.
  const heard = await chat.turn(reply([call]), reply([show("")]));
  assert.match(heard, /What it shows/);
  return { ms: times[1] - times[0], heard };
}

function timed(name: string, callAfter: (heard: string, count: number) => object) {
  async function run(chat): Promise<void> {
    const times: number[] = [];
    for (let [count, last] = [0, ""]; count <= CALLS; count++) {
      const { ms, heard } = await timeCall(chat, callAfter(last, count));
      times.push(ms);
      last = heard;
    }
    console.log(`figure ${JSON.stringify([name, percentile(times.slice(1), 0.5)])}`);
  }
  return { name, run };
}

const edit = (heard: string, count: number) => ({
  tool: "edit_widget",
  args: {
    id: [...heard.matchAll(/id is (w\w+)/g)].at(-1)[1],
    edits: [{ old: `Version ${count - 1}`, new: `Version ${count}` }],
  },
});

export const CASES = [
  ...Object.entries(SOURCES).map(([name, source]) => timed(name, () => show(source))),
  timed("An edit to 15 KB", (heard, count) =>
    count === 0 ? show(`<h3>Version 0</h3>${html(15_000)}`) : edit(heard, count),
  ),
  timed("A table from a file", () =>
    show('<viz-chart type="bar" data="rows"></viz-chart>', { data: { rows: "prices.csv" } }),
  ),
];
