// What the digest says of real layouts and charts. crates/core/tests/digest.rs has its limits.

import assert from "node:assert/strict";
import { testEach, useChat } from "./support/browser.ts";

const open = useChat();
const library = (name) => `<script src="https://cdn.jsdelivr.net/npm/${name}"></script>`;
const PROSE = "<p>The model wrote this sentence, which says nothing of the result.</p>".repeat(40);

testEach(
  open,
  "the digest gives a widget's results",
  {
    "a computed figure after much prose": [
      `${PROSE}<div><div>Total interest</div><div id=t></div></div><script>t.textContent = "£" + (196e3 + 529).toLocaleString("en")</script>`,
      /^[^|]*\| Total interest · £196,529 \|.* \d+ more left out$/,
    ],
    "pairs in one grid": [
      "<dl><dt>Rent<dd>$900<dt>Food<dd>$350<dt>Bus<dd>$40</dl>",
      /Rent · \$900 \| Food · \$350 \| Bus · \$40/,
    ],
    "a figure in pieces": ["<p>Rent is $<b>900</b>, or <i>less</i></p>", /Rent is \$900, or less$/],
    "a table": ["<table><tr><th>Plan<th>Cost<tr><td>Basic<td>$5</table>", /2 rows: Plan · Cost; Basic · \$5/],
    "Chart.js": [
      `<canvas id=c></canvas>${library("chart.js")}<script>new Chart(c, { type: "line", options: { animation: false }, data: { labels: [...Array(40).keys()], datasets: [{ label: "Use", data: [...Array(40).keys()].map((n) => n % 30) }] } })</script>`,
      /“Use”: 40 points from 0 = 0 to 39 = 9, lowest 0 = 0, highest 29 = 29/,
    ],
    Plotly: [
      `<div id=p></div>${library("plotly.js-dist-min")}<script>Plotly.newPlot(p, [{ type: "bar", name: "Sales", x: ["A", "B"], y: [120, 190] }])</script>`,
      /“Sales”: A = 120; B = 190/,
    ],
    "raised digits and an empty cell": [
      "<p>$19<sup>99</sup></p><table><tr><td>Free<td><td>1</table>",
      /\$19\^99 \| .*Free · · 1/,
    ],
    "an ECharts dataset": [
      `<div id=c style="height:200px"></div>${library("echarts")}<script>echarts.init(c).setOption({ animation: false, dataset: { source: [["of", "A", "B"], ["Tea", 43, 85]] }, xAxis: { type: "category" }, yAxis: {}, series: [{ type: "bar" }, { type: "bar" }] })</script>`,
      /Tea = 43 \|.*Tea = 85$/,
    ],
    "the back of a card": [
      '<p style="backface-visibility:hidden">Front</p><p style="backface-visibility:hidden;rotate:y 180deg">Back</p>',
      /\| Front$/,
    ],
    "a formula": [
      `<p>It is <span id=f></span> here.</p>${library("katex")}<script>katex.render("x^2", f)</script>`,
      /It is x\^2 here\.$/,
    ],
    "a box that scrolls": [
      '<div style="width:200px;overflow:auto"><p style="width:500px;font-size:10px">Wide</p></div>',
      /smallest text 10 px; 60% of a box is out of view to the side/,
    ],
    "an opening screen": [
      '<p style="position:absolute">Score 0</p><div style="position:fixed;inset:0;background:#fff;color:#000">Press Start</div>',
      /^[1-9]\d* px high[^|]*\| Press Start$/,
    ],
  },
  async (page, [source, expected]) => {
    await page.show(source);
    assert.match(await page.evaluate(() => card.seen.digest), expected);
  },
);
