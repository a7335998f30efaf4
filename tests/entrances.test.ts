// A widget that is still coming in is measured as it will be.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useChat } from "./support/browser.ts";

const open = useChat();
const digestOf = (card) => card.host.evaluate(({ seen }) => seen.digest);

const chart = (options, plugin) => `<div style="height:200px"><canvas id=c></canvas></div>
<script src="https://cdn.jsdelivr.net/npm/chart.js@4"></script><script>
var heights = [];
const chart = new Chart(c, {
  type: "bar",
  data: { labels: ["Tea", "Milk"], datasets: [{ label: "Cups", data: [9, 9] }] },
  options: { maintainAspectRatio: false, ${options} },
  plugins: [{ afterDraw(chart) { const [bar] = chart.getDatasetMeta(0).data; heights.push(bar.base - bar.y); ${plugin} } }],
})</script>`;

test("text that has yet to fade in is in the digest, and its animation goes on undisturbed", async () => {
  const card = await (
    await open()
  ).show(`<style>@keyframes f{from,50%{opacity:0}}p{animation:f 1s both paused}</style><p id=p>Total: 42</p><script>var heard = [];
    const [fade] = p.getAnimations();
    fade.play();
    fade.playbackRate = 0.001;
    fade.onfinish = () => heard.push("event");
    fade.finished.then(() => heard.push("promise"))</script>`);
  assert.deepEqual(card.findings, []);
  assert.match(await digestOf(card), /Total: 42/);
  const after = await card.inside(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return [fade.playState, getComputedStyle(p).opacity, heard];
  });
  assert.deepEqual(after, ["running", "0", []]);
});

test("a chart is measured with its bars at their full height, and they then grow as before", async () => {
  const card = await (await open()).show(chart("animation: { duration: 1e8 }", ""));
  assert.deepEqual(card.findings, []);
  const [tallest, last] = await card.inside(() => [Math.max(...heights), heights.at(-1)]);
  assert.ok(tallest > 100 && last < 10, `${tallest}, ${last}`);
});

test("labels that collide only once a chart has grown are a fault", async () => {
  const labels = `chart.ctx.font = "14px sans-serif"; chart.ctx.fillStyle = "#000";
    chart.ctx.fillText("Best seller", 200, bar.y + 20); chart.ctx.fillText("Target met", 200, chart.chartArea.top + 20)`;
  const card = await (await open()).show(
    chart("animation: { duration: 500 }, scales: { y: { max: 9 } }", labels),
  );
  assert.deepEqual(
    card.findings.map(({ code }) => code),
    ["overlapping-text"],
  );
});

test("what a script does when an entrance ends is in the report", async () => {
  const page = await open();
  for (const script of [
    'addEventListener("animationend", spoil)',
    'p.style.animation = "none"; p.animate({ opacity: [0, 1] }, 1100).finished.then(spoil)',
  ]) {
    const { findings } = await page.show(`<style>@keyframes f{from{opacity:0}}p{animation:f 1.1s both}</style>
      <p id=p>Total</p><script>const spoil = () => p.textContent = +"x"; ${script}</script>`);
    assert.deepEqual(
      findings.map(({ code }) => code),
      ["bad-value"],
      script,
    );
  }
});
