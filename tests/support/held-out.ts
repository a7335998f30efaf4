// The pages that play no part in tuning the report, and faults to plant in them. Tuning to these would spoil the figures.

import { pages } from "./browser.ts";

export const heldOut = pages.filter((_, index) => index % 2 === 1);

/** Runs in the widget. The page's own one-line labels that are in plain sight, in reading order. */
function labels() {
  return [...document.querySelectorAll("body :not(script,style,option,textarea,svg *)")].filter((element) => {
    const own = [...element.childNodes].filter((node) => node.nodeType === 3 && node.data.trim());
    if (own.length !== 1 || !/\w{3}/.test(own[0].data) || element.closest(":disabled")) return false;
    const range = document.createRange();
    range.selectNode(own[0]);
    const { left, top, width, height } = range.getBoundingClientRect();
    return (
      range.getClientRects().length === 1 &&
      width > 30 &&
      height > 10 &&
      element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
      (top + height > innerHeight ||
        document.elementFromPoint(left + width / 2, top + height / 2) === element)
    );
  });
}

/** Runs in the widget. Moves a block under the page's title, since the end of a body is often out of sight. */
function place(block) {
  const stacks = (element) => {
    const { display, flexDirection } = getComputedStyle(element);
    return (
      element.offsetWidth > 400 && (display === "block" || (display === "flex" && flexDirection === "column"))
    );
  };
  let anchor = [...document.querySelectorAll("h1,h2")].find((title) => title.offsetWidth > 30);
  while (anchor && anchor.parentElement !== document.body && !stacks(anchor.parentElement))
    anchor = anchor.parentElement;
  if (anchor) anchor.after(block);
  else document.body.prepend(block);
  // Beside the page's own content, it would push that out of the card.
  if (block.parentElement === document.body) document.body.style.flexDirection = "column";
  const { left, top, width } = block.getBoundingClientRect();
  const cover = document.elementFromPoint(left + width / 2, top + 20);
  if (cover && !block.contains(cover)) block.style.marginTop = "90px";
}

function append(source, markup) {
  const end = source.lastIndexOf("</body>");
  return end < 0 ? source + markup : source.slice(0, end) + markup + source.slice(end);
}

const styled = (css) => (source) => append(source, `<style>${css}</style>`);

/**
 * Runs the code with `label` as one of the page's own, and `all` as all of them. There may be none until a
 * framework has drawn or the frame has its height. An entrance keeps the card from measuring before then.
 */
const onLabel = (code) => (source) =>
  append(
    source,
    `<script>
addEventListener("load", function update() {
  const all = (${labels})();
  if (all.length === 0) {
    if (document.head.getAnimations().length === 0) document.head.animate({ opacity: [0, 1] }, 1100);
    return requestAnimationFrame(update);
  }
  const label = all[Math.min(1, all.length - 1)];
  ${code}
});
</script>`,
  );

/** Adds a panel with colours of its own, so that it reads on any page. */
const panel =
  (markup, scripts = "") =>
  (source) =>
    append(
      source,
      `<div id="extra" style="position:relative;z-index:5;flex:none;box-sizing:border-box;width:100%;margin:8px 0;padding:12px;border-radius:8px;background:#fff;color:#222;font:14px/1.4 sans-serif;text-align:left">${markup}</div>
<script>(${place})(document.getElementById("extra"))</script>
${scripts}`,
    );

const library = (path) => `<script src="https://cdn.jsdelivr.net/npm/${path}"></script>`;

/** The block keeps these names apart from the page's own. */
const script = (code) => `<script>{\n${code}\n}</script>`;

const chartJs = (code) =>
  panel(
    '<b>Use by month</b><div style="position:relative;height:200px"><canvas id="usage"></canvas></div>',
    library("chart.js@4") + script(code),
  );

const eCharts = (code, style = "height:200px") =>
  panel(
    `<b>Use by month</b><div id="usage" style="${style}"></div>`,
    library("echarts@5/dist/echarts.min.js") +
      script(`const chart = echarts.init(document.getElementById("usage"));\n${code}`),
  );

/** The name, the codes that count as finding it, and what plants it. The order decides which pages get each. */
export const planters = [
  [
    "tiny text",
    ["tiny-text"],
    onLabel('for (const each of all.slice(0, 3)) each.style.fontSize = "0.4rem";'),
  ],
  [
    "[object Object]",
    ["bad-value"],
    onLabel('const owner = { name: "Ada" };\nlabel.textContent = "By " + owner;'),
  ],
  [
    "Mermaid error",
    ["library-error"],
    panel(
      '<pre class="mermaid">flowchart LR\n  A[Open] --> B[Edit (optional)]\n  B --> C[Save]</pre>',
      library("mermaid@11/dist/mermaid.min.js") + script("mermaid.initialize({ startOnLoad: true });"),
    ),
  ],
  [
    "invalid SVG attribute",
    ["bad-attribute"],
    panel(
      '<b>Last five days</b><svg viewBox="0 0 400 90" style="display:block;width:400px;height:90px"><path d="M10 5V85H390" fill="none" stroke="#888"/><path id="trend" fill="none" stroke="#26c" stroke-width="2"/></svg>',
      script(`const days = [3, 5, 4, 8, 6].map((count) => ({ count }));
const points = days.map((day, index) => [20 + index * 90, 85 - day.value * 9]);
document.getElementById("trend").setAttribute("d", "M" + points.join("L"));`),
    ),
  ],
  [
    "Chart.js with no data",
    ["empty-chart"],
    chartJs(`const rows = [{ year: 2024, month: "Jan", count: 4 }, { year: 2024, month: "Feb", count: 7 }];
const data = rows.filter((row) => row.year === "2024").map((row) => row.count);
new Chart("usage", {
  type: "bar",
  data: { labels: ["Jan", "Feb"], datasets: [{ label: "Visits", data }] },
  options: { maintainAspectRatio: false },
});`),
  ],
  [
    "connector through a label",
    ["crossed-text"],
    panel(`<svg viewBox="0 0 420 70" style="display:block;width:420px;height:70px" font-size="14" text-anchor="middle">
<g fill="#e6f1fb" stroke="#26c"><rect x="5" y="15" width="90" height="40" rx="6"/><rect x="165" y="15" width="90" height="40" rx="6"/><rect x="325" y="15" width="90" height="40" rx="6"/></g>
<g fill="#123"><text x="50" y="40">Choose</text><text x="210" y="40">Review</text><text x="370" y="40">Finish</text></g>
<line x1="95" y1="35" x2="325" y2="35" stroke="#333" stroke-width="2"/></svg>`),
  ],
  [
    "KaTeX error",
    ["library-error"],
    panel(
      'The score is <span id="formula"></span>',
      `<link rel="stylesheet" href="https://cdn.jsdelivr.net/npm/katex@0.16.9/dist/katex.min.css">${library("katex@0.16.9/dist/katex.min.js")}${script(
        String.raw`katex.render("\\frac{\\sum_{i=1}^{n} x_i{n}", document.getElementById("formula"), { throwOnError: false });`,
      )}`,
    ),
  ],
  [
    "overflow",
    // A page that hides its overflow cuts the row off instead.
    ["overflow", "clipped-text"],
    panel(
      `<div style="display:flex;gap:12px">${["Today", "This week", "This month", "This quarter", "This year"]
        .map((span) => `<div style="flex:0 0 200px;padding:12px;background:#eef">${span}: 12 visits</div>`)
        .join("")}</div>`,
    ),
  ],
  [
    "NaN",
    ["bad-value"],
    onLabel(`const scores = [];
const shown = all.slice(0, 6).find((each) => each.children.length === 0 && /\\d/.test(each.textContent));
const mean = (scores.reduce((sum, score) => sum + score, 0) / scores.length).toFixed(1);
if (shown) shown.textContent = shown.textContent.replace(/\\d+/, mean);
else label.textContent = "Mean: " + mean;`),
  ],
  [
    "content cut off above",
    ["clipped-text"],
    onLabel(`const { top, height } = all[0].getBoundingClientRect();
document.body.style.position = "relative";
document.body.style.top = -(top + height * 0.8) + "px";`),
  ],
  [
    "clipped label",
    ["clipped-text"],
    onLabel(`const longest = all.slice(0, 4).sort((a, b) => b.textContent.trim().length - a.textContent.trim().length)[0];
const range = document.createRange();
range.selectNodeContents(longest);
const scale = longest.getBoundingClientRect().width / longest.offsetWidth;
const width = (range.getBoundingClientRect().width / scale) * 0.55 + "px";
Object.assign(longest.style, { display: "block", flex: "none", width, minWidth: 0, overflow: "hidden", whiteSpace: "nowrap", textOverflow: "clip" });`),
  ],
  [
    "overlapping labels",
    ["overlapping-text"],
    onLabel(`const range = document.createRange();
range.selectNode([...all[0].childNodes].find((node) => node.nodeType === 3 && node.data.trim()));
const { left, top, height } = range.getBoundingClientRect();
const hint = document.body.appendChild(document.createElement("div"));
hint.textContent = "New this week";
Object.assign(hint.style, { position: "absolute", left: 0, top: 0, zIndex: 99, font: "bold 16px/20px sans-serif", color: "#e8590c" });
const from = hint.getBoundingClientRect();
Object.assign(hint.style, { left: left - from.left + 4 + "px", top: top + height / 2 - 10 - from.top + "px" });`),
  ],
  [
    "ECharts error",
    // It is also an uncaught error.
    ["library-error", "script-error"],
    eCharts(`chart.setOption({
  xAxis: { data: ["Jan", "Feb", "Mar"] },
  series: [{ type: "bar", data: [4, 7, 5] }],
});`),
  ],
  [
    "low contrast",
    ["low-contrast"],
    onLabel(
      'Object.assign(label.style, { background: "#f3f4f6", color: "#d1d5db", webkitTextFillColor: "currentColor", textShadow: "none" });',
    ),
  ],
  ["script never closed", ["script-error"], (source) => source.slice(0, source.lastIndexOf("</script>"))],
  [
    "undefined",
    ["bad-value"],
    onLabel('const level = { title: "Easy" };\nlabel.textContent = "Level: " + level.name;'),
  ],
  [
    "uncaught error",
    ["script-error"],
    onLabel(
      'label.textContent = "Loading…";\nlabel.textContent = document.getElementById("chosen-preset").value;',
    ),
  ],
  [
    "caught and logged error",
    ["script-error"],
    onLabel(`label.textContent = "Loading…";
try {
  label.textContent = JSON.parse("{ title: 'Ready' }").title;
} catch (error) {
  console.error("Could not read the settings:", error);
}`),
  ],
  [
    "labels colliding on a canvas",
    ["overlapping-text"],
    chartJs(`const labels = ["North", "South", "East", "West", "Central", "Coastal", "Upland", "Island", "Border", "Capital"].map((name) => name + " regional office");
new Chart("usage", {
  type: "bar",
  data: { labels, datasets: [{ label: "Visits", data: [4, 7, 5, 8, 3, 6, 9, 2, 5, 7] }] },
  options: { maintainAspectRatio: false, scales: { x: { ticks: { autoSkip: false, maxRotation: 0 } } } },
});`),
  ],
  [
    "handler naming no function",
    ["script-error"],
    panel(
      '<button onclick="startOver()" style="padding:6px 14px;background:#26c;color:#fff">Start over</button>',
      script("function startAgain() { for (const form of document.forms) form.reset(); }"),
    ),
  ],
  [
    "chart with no height",
    ["empty-chart"],
    eCharts(
      'chart.setOption({ xAxis: { data: ["Jan", "Feb", "Mar"] }, yAxis: {}, series: [{ type: "bar", data: [4, 7, 5] }] });',
      "width:100%",
    ),
  ],
  [
    "Invalid Date",
    ["bad-value"],
    onLabel('label.textContent = "Updated " + new Date("31/01/2025").toLocaleDateString();'),
  ],
  [
    "Vega error",
    // It is also a logged error.
    ["library-error", "script-error"],
    panel(
      '<b>Use by month</b><div id="usage"></div>',
      ["vega@5", "vega-lite@5", "vega-embed@6"].map(library).join("") +
        script(`vegaEmbed("#usage", {
  data: { values: [{ month: "Jan", count: 4 }, { month: "Feb", count: 7 }] },
  transform: [{ filter: "datum.count > 1 and datum.count < 9" }],
  mark: "bar",
  encoding: { x: { field: "month", type: "nominal" }, y: { field: "count", type: "quantitative" } },
}).catch(console.error);`),
    ),
  ],
  [
    "blocked library",
    ["blocked-resource"],
    panel(
      '<b>Use by month</b><div id="usage" style="height:120px"></div>',
      `<script src="https://cdn.invalid/apexcharts.min.js"></script>${script(
        'new ApexCharts(document.getElementById("usage"), { chart: { type: "bar" }, series: [{ data: [4, 7, 5] }] }).render();',
      )}`,
    ),
  ],
  [
    "ECharts with no data",
    ["empty-chart"],
    eCharts(`const rows = [{ month: "Jan", count: 4 }, { month: "Feb", count: 7 }, { month: "Mar", count: 5 }];
chart.setOption({
  xAxis: { data: rows.map((row) => row.month) },
  yAxis: {},
  series: [{ type: "line", data: rows.map((row) => row.total) }],
});`),
  ],
  // A fade-in that waits for a class which nothing adds.
  ["blank", ["blank"], styled("body:not(.faded-in) > * { opacity: 0 !important }")],
].map(([name, codes, plant]) => ({ name, codes, plant }));

/** The two planters of the held-out page at this index. */
export const plantersFor = (index) => [0, 1].map((turn) => planters[(index * 2 + turn) % planters.length]);

/** Draws the source as the chat's only card. */
export async function draw(page, source) {
  await page.clear();
  return page.show(source, { external: "never" });
}

/** Those of the first report, which is the one that reaches the model's receipt. */
export const faults = (card) => card.findings.filter(({ severity }) => severity === "fault");

/** Whether the report names the planted fault. A fault among the `known` findings was there before. */
export async function findsPlanted(page, source, known, { codes, plant }) {
  const isNew = ({ message }) => !known.some((finding) => finding.message === message);
  return faults(await draw(page, plant(source))).some((fault) => codes.includes(fault.code) && isNew(fault));
}

/** The whole card. A frame paints only what is in the viewport, so that grows for the moment. */
export async function photograph(card, path) {
  const size = card.page.viewportSize();
  await card.page.setViewportSize({
    ...size,
    height: Math.max(size.height, Math.ceil(await card.height()) + 400),
  });
  await card.host.screenshot({ path });
  await card.page.setViewportSize(size);
}
