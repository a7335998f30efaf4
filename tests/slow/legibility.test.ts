// A widget reads on a phone and in the dark.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pixel, samples, share, useChat } from "../support/browser.ts";
import { tag } from "../support/cases.ts";
import { openFile } from "../support/files.ts";
import { until } from "../support/server.ts";

const open = useChat();
const PHONE = { width: 360 };
const NODE = readFileSync("tests/inputs/report/guideline-node.svg", "utf8");
const mermaid = (text) => `<pre class=mermaid>${text}</pre>${tag("mermaid")}`;
const DRAWINGS = {
  "an SVG": [NODE, "text to tokens"],
  "a wrapped SVG": [
    `<p>Steps</p><div style="display:flex;justify-content:center">${NODE}</div><script></script>`,
    "text to tokens",
  ],
  "an SVG with no viewBox": [
    '<svg width="680" height="90"><text x="9" y="40" font-size="12">far</text></svg>',
    "far",
  ],
  Mermaid: [mermaid("graph LR\nRequest-->Gateway-->Service-->Queue-->Worker-->Store"), "Request"],
};

const label = (card, text) => card.widget.getByText(text, { exact: true });
const fontSize = (card, text) =>
  label(card, text).evaluate((label) => {
    const { c, d } = label.closest("text,foreignObject").getScreenCTM();
    return Number.parseFloat(getComputedStyle(label).fontSize) * Math.hypot(c, d);
  });
const leftOf = async (card, text) => (await label(card, text).boundingBox()).x;

for (const [name, [source, text]] of Object.entries(DRAWINGS)) {
  test(`on a phone, ${name} opens whole, enlarges to 10 px text, pans, zooms and downloads`, async (t) => {
    const page = await open(PHONE);
    const card = await page.show(source);
    assert.deepEqual(
      card.findings.map(({ code, severity }) => [code, severity]),
      [["tiny-text", "note"]],
    );
    const isWhole = async () => (await card.widget.locator("svg").boundingBox()).width <= 320;
    assert.ok(await isWhole());
    await card.button("Enlarge").click();
    await until(async () => (await fontSize(card, text)) >= 10);
    await card.host.getByText("Scroll sideways").waitFor();
    const { x, y, height } = await card.widget.locator("svg").boundingBox();
    await until(async () => (await card.button("Show whole").boundingBox()).y >= y + height);
    const before = await leftOf(card, text);

    await page.mouse.move(Math.max(x, 0) + 250, y + 4);
    await page.mouse.down();
    await page.mouse.move(Math.max(x, 0) + 200, y + 4, { steps: 5 });
    await page.mouse.up();
    await until(async () => (await leftOf(card, text)) < before - 30);

    await card.button("Show whole").click();
    await until(isWhole);
    await card.button("Enlarge").click();
    await until(async () => (await fontSize(card, text)) >= 10);
    await card.button("Zoom in").click();
    await until(async () => (await fontSize(card, text)) >= 15);
    const file = await openFile(t, page, await card.download("Download SVG"));
    await file.getByText(text, { exact: true }).waitFor();
  });
}

test("on a phone, the text beside a wide drawing starts in view", async () => {
  const card = await (await open(PHONE)).show(`<p>Steps</p>${NODE}`);
  await card.button("Enlarge").waitFor();
  assert.ok((await leftOf(card, "Steps")) > 0);
});

test("a drawing that fits has no hint, and an icon is no drawing", async () => {
  const page = await open();
  assert.equal(await (await page.show(NODE)).button("Enlarge").count(), 0);
  const icon = await page.show('<p><svg width="16" height="16"><circle r="8"/></svg> Done</p>');
  assert.equal(await icon.button("Zoom in").count(), 0);
});

test("a drawing keeps its middle on leaving fullscreen", async () => {
  const page = await open();
  const card = await page.show(
    '<svg viewBox="0 0 640 300"><rect width="640" height="300" class="box"/></svg>',
  );
  const middle = () =>
    card.inside(() => {
      const toDrawing = document.querySelector("svg").getScreenCTM().inverse();
      const { x, y } = new DOMPoint(innerWidth / 2, innerHeight / 2).matrixTransform(toDrawing);
      return [x, y];
    });
  await card.button("Fullscreen").click();
  await card.button("Zoom in").click({ clickCount: 3 });
  await until(() => card.inside(() => scrollX > 600));
  await card.inside(() =>
    new Promise((resolve) => addEventListener("scroll", resolve) ?? scrollBy(300, 100)).then(() => 0),
  );
  const [x, y] = await middle();
  assert.ok(x > 380 && y > 170, `${x}, ${y}`);
  await card.button("Exit fullscreen").click();
  await until(async () => (await card.inside(() => innerHeight)) < 400);
  await until(async () => (await middle()).every((value, axis) => Math.abs(value - [x, y][axis]) < 3));
});

test("a wide table and a wide formula scroll by themselves", async () => {
  const page = await open(PHONE);
  const table = `<table><tr>${"<th>Quarterly</th>".repeat(9)}</tr></table>`;
  for (const [source, selector] of [
    [`<p>Sales</p>${table}`, "table"],
    [`<div style="display:grid"><div style="padding:9px">${table}</div></div>`, "table"],
    [
      `<div id=f></div><link rel=stylesheet href="https://cdn.jsdelivr.net/npm/katex/dist/katex.min.css">${tag("katex")}<script>katex.render("a_1+".repeat(30)+"b",f,{displayMode:true})</script>`,
      ".katex-display",
    ],
  ]) {
    const card = await page.show(source);
    const scrolls = await card.inside((root, selector) => {
      const part = document.querySelector(selector);
      part.scrollLeft = 50;
      return [part.scrollLeft, root.scrollWidth - root.clientWidth];
    }, selector);
    assert.deepEqual([card.findings, scrolls], [[], [50, 0]], source);
    await page.clear();
  }
});

const scheme = (card) => card.inside((root) => getComputedStyle(root).colorScheme);
const chart = (options) =>
  `<canvas id=c height=90></canvas>${tag("chart.js")}<script>new Chart(c,{type:'bar',data:{labels:['a'],datasets:[{label:'n',data:[1]}]},options:{${options}}})</script>`;

test("a widget that fixes dark ink gets a light backdrop in a dark chat, and keeps its colours", async () => {
  const page = await open();
  for (const source of [
    '<p style="color:#333">ink</p><p>default</p>',
    '<div style="background:#fff;width:99px"><p>on a panel</p></div>',
    '<svg viewBox="0 0 680 40"><text y="24" fill="#222">ink</text></svg>',
    '<svg viewBox="0 0 680 40"><path d="M9 9H99V30" fill="none" stroke="black"/></svg>',
    "<canvas id=c></canvas><script>x=c.getContext('2d');x.lineWidth=3;x.strokeRect(9,9,99,99)</script>",
    "<p style='color:#333'>ink</p><canvas id=c></canvas><script>x=c.getContext('2d');x.fillStyle='var(--color-text-primary)';x.fillRect(9,9,99,99)</script>",
    chart("scales:{x:{ticks:{color:'#333'}}}"),
    `<div style="background:#fff;width:600px">${chart("")}</div>`,
    mermaid("%%{init:{'theme':'default'}}%%\ngraph LR\nA-->B"),
  ]) {
    const card = await page.show(source, { theme: "dark" });
    const picture = await card.picture();
    const got = [card.findings, await scheme(card), pixel(picture, picture.width - 1, 0)];
    assert.deepEqual(got, [[], "light", [255, 255, 255]], source);
    await page.clear();
  }
});

test("a widget that follows the theme, or was made for the dark, stays dark", async () => {
  const page = await open();
  for (const source of [
    "<p>default</p><button style='background:#2563eb;color:#fff'>go</button>",
    "<p style='background:#fef3c7;color:#78350f'>both fixed</p><p>default</p>",
    "<p style='color:#eee'>light</p><p style='color:#ddd'>ink</p><p style='color:#444'>one slip</p>",
    "<style>p{color:#222}@media(prefers-color-scheme:dark){p{color:#eee}}</style><p>adapts</p>",
    chart(""),
    mermaid("graph LR\nA-->B"),
  ]) {
    assert.equal(await scheme(await page.show(source, { theme: "dark" })), "dark", source);
    await page.clear();
  }
});

test("a widget that fixes light ink gets a dark backdrop in a light chat", async () => {
  const card = await (await open()).show('<p style="color:#eee">light</p><p style="color:#ddd">ink</p>', {
    theme: "dark",
  });
  await card.call("setAttribute", "theme", "light");
  await card.host.locator(".dark").waitFor();
  await until(async () => (await scheme(card)) === "dark");
});

test("a map follows a switch to the dark", async () => {
  const source = readFileSync("tests/inputs/libraries/leaflet.html", "utf8");
  const card = await (await open()).show(source, { theme: "light" });
  await card.call("setAttribute", "theme", "dark");
  const isDarkLand = (r, g, b) => r === 0x30 && g === 0x35 && b === 0x3d;
  await until(async () => share(await card.picture(), isDarkLand) > 0.1);
});

test("the backdrop comes with a switch to dark, and with a stream that is cut", async () => {
  const page = await open();
  const card = await page.show('<p style="color:#333">ink</p>', { theme: "light" });
  await card.call("setAttribute", "theme", "dark");
  await card.host.locator(".light").waitFor();
  const cut = await page.add({ theme: "dark" });
  await cut.call("push", '{"widget_code":"<p style=color:#333>ink</p><p>mo');
  await cut.call("cut");
  await cut.host.locator(".light").waitFor();
});

test("colours that fade to the dark theme are not taken for dark ink", async () => {
  const card = await (await open()).show(
    '<p style="color:var(--color-text-primary);transition:color 1s">x</p>',
    { theme: "light" },
  );
  await card.call("setAttribute", "theme", "dark");
  await until(() =>
    card.inside(() => getComputedStyle(document.querySelector("p")).color === "rgb(236, 238, 241)"),
  );
  assert.equal(await card.host.locator(".light").count(), 0);
});

test("a scale of variables mixes their colours in ECharts and d3, and three.js reads one", async () => {
  const page = await open();
  const isSeries = (r, g, b) => Math.abs(r - 0x4b) + Math.abs(g - 0x62) + Math.abs(b - 0xdd) < 9;
  const heat = await page.show(readFileSync("tests/inputs/report/echarts-variable-scale.html", "utf8"), {
    theme: "light",
  });
  await until(async () => share(await heat.picture(), isSeries) > 0.1);
  await heat.call("setAttribute", "theme", "dark");
  await until(
    async () => share(await heat.picture(), (r, g, b) => r === 0x7c && g === 0xa5 && b === 0xff) > 0.1,
  );

  const series = "'var(--viz-series-1)'";
  for (const [script, expected] of [
    [
      `${tag("d3")}<script>o.append(d3.scaleLinear().range(['#fff',${series}])(1))</script>`,
      "rgb(75, 98, 221)",
    ],
    [
      `${tag("d3")}<script>o.append(d3.scaleSequential(d3.interpolateRgb('#fff',${series}))(1))</script>`,
      "rgb(75, 98, 221)",
    ],
    [
      `<script type=module>import {color} from "d3";o.append(color(${series}).formatHex())</script>`,
      "#4b62dd",
    ],
    [
      `${tag("three@0.128.0/build/three.min.js")}<script>o.append(new THREE.Color(${series}).getHexString())</script>`,
      "4b62dd",
    ],
    [
      `<script type=module>import {MeshBasicMaterial as M} from "https://esm.sh/three@0.160";o.append(new M({color:${series}}).color.getHexString())</script>`,
      "4b62dd",
    ],
  ]) {
    const card = await page.show(`<p id=o></p>${script}`, { theme: "light" });
    assert.equal(await card.widget.locator("#o").textContent(), expected, script);
  }
});

test("every sample but the careless one is clean on a phone, in both themes", async () => {
  const [page, found] = [await open(PHONE), []];
  for (const { name, source } of samples.filter(({ name }) => name !== "faults.svg")) {
    for (const theme of ["light", "dark"]) {
      const card = await page.show(source, { theme });
      const faults = card.findings.filter(({ message }) => !message.startsWith("Fitted to a card"));
      found.push(...faults.map(({ message }) => `${name}, ${theme}: ${message}`));
      assert.equal(await scheme(card), theme, name);
      await page.clear();
    }
  }
  assert.deepEqual(found, []);
});
