// Every shipped library draws a widget that is written as a model would write it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { libraryWidgets, needsLoosePolicy, share, testEach, useChat } from "../support/browser.ts";
import { until } from "../support/server.ts";

const open = useChat();
const CDN = "https://cdn.jsdelivr.net/npm";
/** What an MCP host allows: no `eval`, no worker, and no `data:` or `blob:` script, style or font. */
const STRICT = `/?csp=${encodeURIComponent(
  "default-src 'self'; script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:",
)}`;

const holds = (probe, argument?) => (card) => until(() => card.inside(probe, argument));
const has =
  (selector, count = 1) =>
  (card) =>
    card.widget
      .locator(selector)
      .nth(count - 1)
      .waitFor({ state: "attached" });
const reads = (text) => (card) => card.widget.getByText(text).first().waitFor();
const paints = (test, least) => (card) => until(async () => share(await card.picture(), test) > least);
const presses = (name) => (card) => card.widget.getByRole("button", { name }).click();
const styles = (selector, name, value) =>
  holds(
    (_, [selector, name, value]) => getComputedStyle(document.querySelector(selector))[name] === value,
    [selector, name, value],
  );
/** The element's text, or its `::before`, is set in a font of this name that has loaded. */
const isSetIn = (selector, family) =>
  holds(
    (_, [selector, family]) =>
      [...document.fonts].some((font) => font.family.includes(family) && font.status === "loaded") &&
      [...document.querySelectorAll(selector)].some((each) =>
        [null, "::before"].some((part) => getComputedStyle(each, part).fontFamily.includes(family)),
      ),
    [selector, family],
  );
const isOneGlyph = holds(() => document.querySelector("span").offsetWidth === 24);
const isColourful = (...channels) => Math.max(...channels) - Math.min(...channels) > 60;

/** What each widget shows only if its library did the work. */
const CHECKS = {
  abc: [has(".abcjs-note", 4)],
  alpine: [presses("Lap"), reads("1 done")],
  apexcharts: [has(".apexcharts-bar-area", 3)],
  babylon: [paints(isColourful, 0.05), holds(() => "GLTFFileLoader" in BABYLON)],
  bootstrap: [isSetIn(".bi", "bootstrap-icons"), presses("Delivery"), reads("Two working days")],
  cytoscape: [paints(isColourful, 0.02)],
  fullcalendar: [reads("Dentist")],
  helpers: [reads("2 items on March 2nd: 8"), has("#code img[src^='data:']")],
  jquery: [reads("Showing 1 to 2 of 2"), styles("table", "borderSpacing", "0px")],
  "lightweight-charts": [paints(isColourful, 0.05)],
  matter: [reads("At rest at 100")],
  recharts: [has(".recharts-bar-rectangle path", 2)],
  vue: [presses("Cups: 0"), reads("Cups: 1"), reads("From the module")],
  cannon: [reads("5.0 m")],
  "cannon-es": [reads("5.0 m")],
  "chart-module": [holds(() => window.chart?.$datalabels._labels.length === 3), paints(isColourful, 0.05)],
  "chart-plugins": [
    holds(
      () =>
        Chart.getChart("c").scales.x.ticks[0].label.startsWith("Mar") && "$datalabels" in Chart.getChart("c"),
    ),
    paints((r, g, b) => r === 0xe2 && g === 0x4b && b === 0x4a, 0.001),
  ],
  confetti: [presses("Celebrate"), paints((r, g, b) => r > 200 && g < 80 && b < 80, 0.002)],
  "d3-sankey": [has("path[d^=M]", 3)],
  "echarts-5": [holds(() => echarts.version.startsWith("5.")), paints(isColourful, 0.05)],
  "echarts-6": [has("svg text:text-is('Email')")],
  "font-awesome": [
    isSetIn(".fa-house", "Font Awesome 6 Free"),
    isSetIn(".fa-github", "Font Awesome 6 Brands"),
  ],
  "font-awesome-script": [has("svg[data-icon=truck] path")],
  highlight: [has(".hljs-type"), styles(".hljs-keyword", "color", "rgb(215, 58, 73)")],
  indexeddb: [reads("Buy milk")],
  katex: [has(".katex .mfrac"), isSetIn(".mathnormal", "KaTeX_Math")],
  leaflet: [
    reads("Outlines: Natural Earth"),
    holds(
      () =>
        document.querySelector(".leaflet-marker-icon").naturalWidth === 25 &&
        !document.querySelector("#map").textContent.includes("OpenStreetMap"),
    ),
    paints((r, g, b) => r === 0xcf && g === 0xe2 && b === 0xee, 0.15),
    paints((r, g, b) => r === 0xf5 && g === 0xf3 && b === 0xee, 0.15),
  ],
  lucide: [has("svg.lucide-cloud-rain path")],
  marked: [has("li strong"), has("td")],
  "material-icons": [isSetIn("span", "Material Icons"), isOneGlyph],
  "material-symbols": [isSetIn("span", "Material Symbols Outlined"), isOneGlyph],
  "mathjax-chtml": [has("mjx-menclose"), isSetIn("mjx-c", "MJXTEX-I")],
  "mathjax-svg": [has("mjx-container svg [data-mml-node=mover], mjx-container svg [data-mml-node=msub]")],
  mermaid: [has("svg .node", 4)],
  p5: [has("canvas.p5Canvas"), paints(isColourful, 0.03)],
  parts: [has("viz-slider input"), paints(isColourful, 0.05)],
  plotly: [has(".choroplethlocation[d]", 4)],
  prism: [has(".token.string-interpolation"), styles("pre", "backgroundColor", "rgb(45, 45, 45)")],
  react: [presses("20%"), reads("$16.00")],
  "react-module": [presses("today: 0"), reads("today: 1")],
  "svg-js": [has("svg circle[r='50']", 3)],
  tabler: [isSetIn(".ti", "tabler-icons")],
  "tailwind-3": [
    styles("#plan", "backgroundColor", "rgb(15, 118, 110)"),
    styles(".badge", "backgroundColor", "rgb(252, 211, 77)"),
    styles("blockquote", "fontStyle", "italic"),
    presses("Choose"),
    styles("button", "width", "144px"),
  ],
  "tailwind-4": [
    styles("#plan", "backgroundColor", "rgb(109, 40, 217)"),
    styles("button", "paddingLeft", "24px"),
  ],
  "three-128": [reads("three r128"), paints(isColourful, 0.05)],
  "three-128-modules": [reads("three r128"), paints(isColourful, 0.03)],
  "three-160": [reads("three r160"), paints((r, _, b) => b > 150 && b - r > 50, 0.02)],
  tone: [reads("C5 523 Hz"), presses("Play"), reads("Play again")],
  "us-atlas": [has("path[d^=M]", 51)],
  "vega-lite": [
    has(".mark-rect path", 3),
    holds(() => !document.querySelector("svg").textContent.includes("Fig")),
  ],
  "world-atlas": [has("path[fill='#1d9e75'] title")],
};

const SOURCES = Object.fromEntries(
  libraryWidgets.map(({ name, source }) => [name.replace(".html", ""), source]),
);

async function draws(page, source, name) {
  const card = await page.show(source, { theme: "light" });
  const faults = card.findings.filter(({ severity }) => severity !== "note");
  assert.deepEqual(faults, []);
  for (const check of CHECKS[name]) await check(card);
  assert.equal(await card.host.locator(".notices").innerText(), "");
}

testEach(open, "each library draws", SOURCES, draws);
const FOR_STRICT_POLICY = Object.fromEntries(
  Object.entries(SOURCES).filter(([name]) => !needsLoosePolicy({ name })),
);
testEach(open, "each library draws under a strict policy", FOR_STRICT_POLICY, draws, { path: STRICT });

test("Chart.js keeps every colour that the widget set, whenever it set it", async () => {
  const page = await open();
  const chart = (type, options, later) =>
    `<canvas id=c></canvas><script src="${CDN}/chart.js"></script><script>
     var k=new Chart(c,{type:'${type}',data:{labels:['a','b'],datasets:[{data:[1,2]}]},options:{animation:false,${options}}});
     var set=k.data.datasets[0];${later};k.update()</script>`;
  const drawn = () => k.getDatasetMeta(0).data.map((element) => element.options.backgroundColor);
  for (const [source, expected] of [
    [chart("bar", "", ""), ["#7ca5ff", "#7ca5ff"]],
    [chart("bar", "", "set.backgroundColor=['red','green']"), ["red", "green"]],
    [chart("pie", "", "set.backgroundColor[1]='red'"), ["#7ca5ff", "red"]],
    [chart("bar", "backgroundColor:'red'", ""), ["red", "red"]],
    [chart("bar", "", "k.options.elements.bar.backgroundColor='red'"), ["red", "red"]],
    [chart("bar", "", "Chart.defaults.backgroundColor='red'"), ["red", "red"]],
  ]) {
    const card = await page.show(source, { theme: "light" });
    await card.call("setAttribute", "theme", "dark");
    await holds(() => getComputedStyle(document.documentElement).colorScheme === "dark")(card);
    assert.deepEqual(await card.inside(drawn), expected, source);
    await page.clear();
  }
});

test("ECharts 5 follows the card's theme, and a chart that names its own keeps that", async () => {
  const card = await (await open()).show(
    `<div id=a style="height:99px"></div><div id=b style="height:99px"></div><script src="${CDN}/echarts@5"></script><script>
     var charts=[echarts.init(a),echarts.init(b,'dark')];
     for(const chart of charts)chart.setOption({series:[{type:'pie',data:[1]}]})</script>`,
    { theme: "light" },
  );
  const colours = () =>
    card.inside(() =>
      charts.map((chart) => chart.getVisual({ seriesIndex: 0, dataIndex: 0 }, "color")).join(),
    );
  assert.equal(await colours(), "#4b62dd,#4992ff");
  await card.call("setAttribute", "theme", "dark");
  await until(async () => (await colours()) === "#7ca5ff,#4992ff");
});

test("r128 gains later parts of three.js only where it stands in for a later release", async () => {
  const page = await open();
  for (const [version, type] of [
    ["0.128.0", "undefined"],
    ["0.150.1", "function"],
  ]) {
    const card = await page.show(
      `<p>x</p><script src="${CDN}/three@${version}/build/three.min.js"></script>`,
    );
    assert.equal(await card.inside(() => typeof THREE.CapsuleGeometry), type);
  }
});

test("confetti falls over a card, and does not make it taller", async () => {
  const card = await (await open()).show(
    `<div style="height:200px">x</div><script src="${CDN}/canvas-confetti"></script><script>confetti({ticks:9000})</script>`,
  );
  await has("canvas")(card);
  assert.equal(await card.height(), 200);
});

test("Tailwind styles a widget while it streams", async () => {
  const page = await open();
  for (const [name, colour] of [
    ["tailwind-3", "rgb(15, 118, 110)"],
    ["tailwind-4", "rgb(109, 40, 217)"],
  ]) {
    const source = readFileSync(`tests/inputs/libraries/${name}.html`, "utf8");
    const card = await page.add();
    await card.call("push", JSON.stringify({ title: name, widget_code: source }).slice(0, -20));
    await has("#plan")(card);
    await styles("#plan", "backgroundColor", colour)(card);
  }
});

test("a module that wraps a script has the exports of the real one", async () => {
  const page = await open();
  const manifest = JSON.parse(readFileSync("libraries/manifest.json", "utf8"));
  const missing = {};
  for (const release of manifest) {
    for (const { paths } of release.files.filter((file) => file.global)) {
      const name = release.installed ?? release.package;
      const { main, exports } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8"));
      const url = `${CDN}/${release.package}@${release.version}/${paths[0]}`;
      // A package of CDN files has no entry, so its real module is the one that the manifest names.
      const real = main || exports ? paths[0] : release.files.find((file) => file.name === "esm").from;
      const wanted = exportsOf([name, real].filter(Boolean).join("/"));
      const card = await page.show(
        `<p>x</p><script type=module>import * as all from "${url}";window.all=all</script>`,
      );
      await holds(() => "all" in window)(card);
      const absent = await card.inside((_, names) => names.filter((name) => !(name in all)), wanted);
      if (absent.length > 0) missing[release.id] = absent;
      await page.clear();
    }
  }
  // These two leave some of their exports out of the script itself.
  assert.deepEqual(missing, {
    mermaid: [
      "MermaidError",
      "NotLoadedError",
      "UnsupportedFormatError",
      "createMermaid",
      "readManifest",
      "renderErrorSvg",
    ],
    "vega-embed": ["DEFAULT_ACTIONS", "guessMode"],
  });
});

function exportsOf(specifier) {
  const { metafile } = buildSync({
    stdin: { contents: `export * from "${specifier}"`, resolveDir: "." },
    bundle: true,
    format: "esm",
    metafile: true,
    write: false,
  });
  return Object.values(metafile.outputs)[0].exports;
}
