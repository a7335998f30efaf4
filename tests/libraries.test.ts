import assert from "node:assert/strict";
import { test } from "node:test";
import { share, useChat } from "./support/browser.ts";
import { listen, until } from "./support/server.ts";

const open = useChat();
const CDN = "https://cdn.jsdelivr.net/npm";
const isColourful = (...channels) => Math.max(...channels) - Math.min(...channels) > 40;

const CHARTS = {
  "Chart.js": `<canvas id=c></canvas><script src="${CDN}/chart.js"></script><script>new Chart(c,{type:'bar',data:{labels:['a','b'],datasets:[{label:'n',data:[1,2]}]}})</script>`,
  ECharts: `<div id=c style="height:300px"></div><script src="https://cdn.bootcdn.net/ajax/libs/echarts/5.4.3/echarts.min.js"></script><script>echarts.init(c).setOption({xAxis:{data:['a','b']},yAxis:{},series:[{type:'bar',data:[1,2]}]})</script>`,
};

for (const [name, source] of Object.entries(CHARTS)) {
  test(`${name} paints in the theme's colours, and follows a switch`, async () => {
    const card = await (await open()).show(source, { theme: "light" });
    assert.deepEqual(card.findings, []);
    await until(
      async () => share(await card.picture(), (r, g, b) => r === 0x4b && g === 0x62 && b === 0xdd) > 0.1,
    );
    await card.call("setAttribute", "theme", "dark");
    await until(
      async () => share(await card.picture(), (r, g, b) => r === 0x7c && g === 0xa5 && b === 0xff) > 0.1,
    );
    assert.ok(
      share(await card.picture(), (r, g, b) => r > 140 && !isColourful(r, g, b)) > 0.0001,
      "light text",
    );
  });
}

for (const [name, source, selector] of [
  [
    "d3, from its own site",
    `<script src="https://d3js.org/d3.v7.min.js"></script><script>d3.select('body').append('em').text('d3')</script>`,
    "em",
  ],
  [
    "Mermaid",
    `<pre class="mermaid">graph LR\nA-->B</pre><script src="${CDN}/mermaid@10/dist/mermaid.min.js"></script>`,
    "svg .node",
  ],
  [
    "each ES module file, which sets no global",
    `<p id=p>\\(x\\)</p><i data-lucide=camera></i><script type=module>
    import katex from "${CDN}/katex/dist/katex.mjs";
    import renderMath from "${CDN}/katex/dist/contrib/auto-render.mjs";
    import { SVG } from "${CDN}/@svgdotjs/svg.js/dist/svg.esm.js";
    import hljs from "${CDN}/@highlightjs/cdn-assets/es/highlight.min.js";
    import { createIcons, icons } from "${CDN}/lucide/dist/esm/lucide.js";
    renderMath(p);
    createIcons({ icons });
    SVG().addTo("body").size(20, 20).circle(9).addClass("made");
    const drawn = [".katex", "svg.lucide-camera", "circle.made"].every((each) => document.querySelector(each));
    const globals = ["katex", "renderMathInElement", "SVG", "hljs", "lucide"].some((name) => name in window);
    if (drawn && !globals && katex.version)
      document.body.insertAdjacentHTML("beforeend", hljs.highlight("let a", { language: "js" }).value);
    </script>`,
    ".hljs-keyword",
  ],
  [
    "Mermaid as a module",
    `<pre class="mermaid">graph LR\nA-->B</pre><script type=module>import m from "${CDN}/mermaid@11/dist/mermaid.esm.min.mjs";m.initialize({startOnLoad:true})</script>`,
    "svg .node",
  ],
  [
    "KaTeX, deferred",
    `<link rel=stylesheet href="${CDN}/katex@0.16/dist/katex.min.css" integrity="sha384-x" crossorigin><script defer src="${CDN}/katex/dist/katex.min.js"></script><script defer src="${CDN}/katex/dist/contrib/auto-render.min.js" onload="renderMathInElement(document.body)"></script><p>\\(x^2\\over y\\)</p>`,
    ".katex .mfrac",
  ],
  [
    "three.js through an import map",
    `<script type=importmap>{"imports":{"three":"${CDN}/three@0.160/build/three.module.js"}}</script><script type=module>import * as THREE from 'three';import {OrbitControls} from 'three/addons/controls/OrbitControls.js';document.body.innerHTML='<em>'+new OrbitControls(new THREE.PerspectiveCamera,document.body).enabled</script>`,
    "em",
  ],
  [
    "a script tag made by script",
    `<p>x</p><script>const s=document.createElement('script');s.src='https://unpkg.com/d3@7';s.onload=()=>d3.select('p').append('em').text('d3');document.head.append(s)</script>`,
    "em",
  ],
]) {
  test(`${name} loads with no network`, async () => {
    const card = await (await open()).show(source, { theme: "dark" });
    await card.widget.locator(selector).first().waitFor();
    assert.deepEqual(
      card.findings.filter(({ code }) => code !== "library-version"),
      [],
    );
  });
}

test("a library loads only when asked for, and the text shows while it does", async () => {
  const page = await open();
  const fetched = [];
  const { promise: released, resolve: release } = Promise.withResolvers();
  await page.route("**/libraries/*", async (route) => {
    fetched.push(route.request().url().split("/").pop());
    await released;
    await route.continue();
  });
  await page.show("<p>none</p>");
  await page.evaluate(
    (source) => void show(source),
    `<p>text</p><script src="${CDN}/d3"></script><script>document.body.append(typeof d3)</script>`,
  );
  const card = await page.latest();
  await card.widget.getByText("text").waitFor();
  release();
  await card.widget.getByText("object").waitFor();
  assert.deepEqual(fetched, ["d3.txt"]);
});

test("an onload that names a later function draws once, with or without a fallback", async () => {
  const page = await open();
  for (const fallback of ["if (window.d3) init()", ""]) {
    const card = await page.show(
      `<p></p><script src="${CDN}/d3" onload="init()"></script><script>function init(){d3.select('p').append('b').text('x')}\n${fallback}</script>`,
    );
    assert.deepEqual([await card.widget.locator("b").count(), card.findings], [1, []]);
  }
});

test("a fallback call above its data still draws, and a real fault in it is still reported", async () => {
  const page = await open();
  const widget = (body) =>
    page.show(`<p id=p></p><script src="${CDN}/three/build/three.min.js" onload="init()"></script><script>function init(){${body}}
if (window.THREE) init();
var items = ["drawn"]</script>`);
  for (const body of [
    "p.append(items[0])",
    "(function animate(){requestAnimationFrame(animate);p.textContent=items[0]})()",
    "p.append(items[new THREE.Vector3().setFromEuler(new THREE.Euler).x])",
  ]) {
    const card = await widget(body);
    await card.widget.getByText("drawn", { exact: true }).waitFor();
    assert.deepEqual(card.findings, []);
  }
  await (await widget("items[1].length")).says("Cannot read properties of undefined");
});

test("any other outside resource fails at once, with a notice that names it", async (t) => {
  const silent = await listen(() => undefined);
  t.after(silent.close);
  const page = await open();
  for (const [source, url] of [
    [`<script src="${silent.url}/lib.js"></script><p>text</p>`, `${silent.url}/lib.js`],
    [
      `<svg><image href="${silent.url}/a.png" width="9" height="9"/><text y="20">text</text></svg>`,
      `${silent.url}/a.png`,
    ],
    [`<iframe src="${silent.url}/map"></iframe><p>text</p>`, `${silent.url}/map`],
    ['<img src="photo.png"><p>text</p>', "photo.png"],
  ]) {
    const card = await page.show(source);
    await card.widget.getByText("text").waitFor();
    await card.says(url);
  }
});
