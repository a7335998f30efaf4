// Files that do not ship, as a user meets them. tests/engines/slow/outside.test.ts has the guarantees.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { PNG } from "pngjs";
import { share, useChat } from "../support/browser.ts";
import { chatPage } from "../support/chat.ts";
import { call } from "../support/completions.ts";
import { openFile } from "../support/files.ts";
import { CDN, INLINE_ONLY } from "../support/loading.ts";
import { hasRestedAfter } from "../support/restoring.ts";
import { until } from "../support/server.ts";
import { square, startWeb } from "../support/web.ts";

const open = useChat();
let web = null;
before(async () => {
  web = await startWeb();
});
after(() => web?.close());

function openWith(files, options = {}) {
  web.serve(files);
  return open({ ...web.options, ...options });
}

const kinds = (findings) => findings.map(({ code, severity }) => `${code} ${severity}`);
const reads = (card, text) => card.widget.locator("#o", { hasText: text }).waitFor();
const paints = (card, colour, least) =>
  until(async () => share(await card.picture(), (...channels) => `${channels}` === `${colour}`) > least);
const usesLibrary = (url) =>
  `<p id=o>Waiting</p><script src="${url}"></script><script>o.textContent = answer</script>`;
const LIBRARY = { "https://a.test/lib.js": "var answer = 42", "https://a.test/other.js": "var answer = 43" };

test("the card names the hosts, lists the addresses, and remembers those alone", async () => {
  const page = await openWith(LIBRARY);
  const card = await page.show(usesLibrary("https://a.test/lib.js"));
  assert.deepEqual(kinds(card.findings), ["not-measured note"]);
  await card.says("needs code from the web: a.test");
  await card.host.getByText("Full addresses (1)").click();
  await card.host.getByText("https://a.test/lib.js", { exact: true }).waitFor();
  await card.button("Load").click();
  assert.deepEqual(await card.report(1), []);
  await reads(card, "42");
  assert.equal(await card.host.locator(".notice").count(), 0);

  await reads(await page.show(`<p>Again</p>${usesLibrary("https://a.test/lib.js")}`), "42");
  await (await page.show(usesLibrary("https://a.test/other.js"))).button("Load").waitFor();
  assert.deepEqual(web.requests, ["https://a.test/lib.js"]);
});

test("allow covers library CDNs alone, never covers nothing, and a change applies at once", async () => {
  const onCdn = `${CDN}/answer@1/index.js`;
  const page = await openWith({ ...LIBRARY, [onCdn]: "var answer = 41" });
  const refused = await page.show(usesLibrary(onCdn), { external: "never" });
  assert.equal(refused.findings[0].code, "blocked-resource");
  const held = await page.show(usesLibrary(onCdn), { external: "allow", scripts: "ask" });
  await held.download("Download HTML");
  await (await page.show(usesLibrary("https://a.test/lib.js"), { external: "allow" }))
    .button("Load")
    .waitFor();
  const asking = await page.show(usesLibrary(onCdn));
  assert.deepEqual(web.requests, []);
  await asking.call("setAttribute", "external", "allow");
  await reads(asking, "41");
});

test("a file on a host that was not shown is asked about in its turn", async () => {
  const page = await openWith({
    "https://a.test/m.js": 'export * from "https://b.test/n.js"',
    "https://b.test/n.js": "export const answer = 42",
  });
  const card = await page.show(
    '<p id=o>-</p><script type=module>import {answer} from "https://a.test/m.js"; o.append(answer)</script>',
  );
  await card.button("Load").click();
  await card.says("from the web: b.test");
  assert.deepEqual([...web.hosts], ["a.test"]);
  await card.button("Load").click();
  await reads(card, "42");
});

const FONT = readFileSync("node_modules/katex/dist/fonts/KaTeX_Typewriter-Regular.woff2");
const face = (range, name) =>
  `@font-face{font-family:Far;src:url(https://fonts.gstatic.com/${name}.woff2) format("woff2");unicode-range:${range}}`;
const EXTRAS = {
  "https://fonts.googleapis.com/css2?family=Far": face("U+0-FF", "latin") + face("U+400-4FF", "cyrillic"),
  "https://fonts.gstatic.com/latin.woff2": FONT,
  "https://fonts.gstatic.com/cyrillic.woff2": FONT,
  "https://a.test/tag.svg": square("#f00"),
  "https://a.test/style.svg": square("#0f0"),
  "https://a.test/script.svg": square("#00f"),
};
const WITH_EXTRAS = `<link rel=stylesheet href="https://fonts.googleapis.com/css2?family=Far">
  <style>p{font-family:Far} i{display:inline-block;width:64px;height:64px;background:url('https://a.test/style.svg')}</style>
  <p id=o>0</p><button onclick="o.textContent++">More</button><label>Name <input></label><br>
  <img src="https://a.test/tag.svg" width=64 height=64><i></i><canvas id=c width=64 height=64></canvas>
  <script>const picture = new Image; picture.onload = () => c.getContext("2d").drawImage(picture, 0, 0);
  picture.src = "https://a.test/script.svg"</script>`;

test("fonts and pictures hold nothing, and Load keeps the work and goes into a download", async (t) => {
  const page = await openWith(EXTRAS);
  const card = await page.show(WITH_EXTRAS, { "widget-id": "extras" });
  assert.deepEqual(kinds(card.findings), ["blocked-resource note"]);
  await card.says(
    "can load fonts and pictures from the web: a.test, fonts.googleapis.com, fonts.gstatic.com",
  );
  await card.enter("Name", "Ada");
  await card.widget.getByText("More").dblclick();
  await hasRestedAfter(card, "click");
  await card.button("Load").click();
  for (const colour of [
    [255, 0, 0],
    [0, 255, 0],
    [0, 0, 255],
  ])
    await paints(card, colour, 0.01);
  await until(() => card.inside(() => [...document.fonts].some(({ status }) => status === "loaded")));
  await reads(card, "2");
  assert.equal(await card.widget.getByLabel("Name").inputValue(), "Ada");
  assert.equal(await card.host.locator(".notice").count(), 0);
  assert.deepEqual(
    web.requests.sort(),
    Object.keys(EXTRAS)
      .filter((url) => !url.includes("cyrillic"))
      .sort(),
  );

  const still = await page.show(WITH_EXTRAS);
  const file = await openFile(t, page, await still.download("Download HTML"));
  await until(
    async () => share(PNG.sync.read(await file.screenshot()), (r, g, b) => b === 255 && r + g === 0) > 0.001,
  );
});

test("CSS that a script makes gets its picture", async () => {
  const page = await openWith(EXTRAS);
  const card = await page.show(`<script src="https://cdn.tailwindcss.com"></script>
    <p id=o class="h-16">One</p><p class="h-16 bg-[url('https://a.test/style.svg')]">Two</p>
    <script>const url = "https://a.test/tag.svg"; o.style.background = "url(" + url + ")"</script>`);
  await card.button("Load").click();
  await paints(card, [255, 0, 0], 0.3);
  await paints(card, [0, 255, 0], 0.3);
});

test("a comment or a sample of code holds nothing, and a library may have a policy for Trusted Types", async () => {
  const card = await (await open()).show(`<p id=o></p><script>// fetch("https://a.test/old.json")
    const policy = trustedTypes.createPolicy("library", { createHTML: (text) => text.toUpperCase() });
    o.innerHTML = policy.createHTML('<code>fetch("https://a.test/users.json")</code>')</script>`);
  await reads(card, "USERS.JSON");
  assert.deepEqual([card.findings, await card.host.locator(".notice").count()], [[], 0]);
});

test("a stylesheet brings its imports and pictures, where data: styles are forbidden too", async () => {
  const page = await openWith(
    {
      "https://a.test/css/main.css": '@import "base.css"; #o{background:url(../tile.svg);order:2}',
      "https://a.test/css/base.css": "#o{height:200px;order:1}",
      "https://a.test/tile.svg": square("#f00"),
    },
    { path: INLINE_ONLY.replace("default-src", encodeURIComponent("connect-src 'self' https:;default-src")) },
  );
  const card = await page.show('<link rel=stylesheet href="https://a.test/css/main.css"><p id=o>Text</p>');
  await card.button("Load").click();
  await paints(card, [255, 0, 0], 0.5);
  assert.deepEqual(await card.inside(() => [o.offsetHeight, getComputedStyle(o).order]), [200, "2"]);
});

test("JSX imports a module from outside, and a module's tag runs one", async () => {
  const page = await openWith({
    "https://a.test/hello.js": `import {createElement} from "${CDN}/react@18.3.1/+esm";
      export default await Promise.resolve(() => createElement("b", null, "Hello"))`,
    "https://a.test/tag.js": 'await 0; document.body.append("From the tag")',
  });
  const card = await page.show(`<div id=o></div><script src="${CDN}/@babel/standalone"></script>
    <script type=module src="https://a.test/tag.js"></script>
    <script type="text/babel" data-type="module">import React from "react"; import {createRoot} from "react-dom/client";
    import Hello from "https://a.test/hello.js"; createRoot(o).render(<Hello />)</script>`);
  await card.button("Load").click();
  await reads(card, "Hello");
  await card.widget.getByText("From the tag").waitFor();
});

test("a reopened widget has the data that it had, and a new one gets today's", async () => {
  let day = 0;
  const page = await openWith({ "https://a.test/today": (response) => response.end(`Day ${++day}`) });
  const source =
    '<p id=o>-</p><script>const url = "https://a.test/today"; fetch(url).then((r) => r.text()).then((t) => o.append(t))</script>';
  const card = await page.show(source);
  await card.button("Load").click();
  await reads(card, "Day 1");
  await page.reload();
  await page.waitForFunction(() => "show" in window);
  await reads(await page.show(source), "Day 1");
  await reads(await page.show(`<p>New</p>${source}`), "Day 2");
});

for (const [what, answer, reason] of [
  ["is missing", (response) => response.writeHead(404).end(), "HTTP 404"],
  ["stalls", (response) => response.write("var"), "no answer in 10 s"],
  ["is too large", " ".repeat(17 << 20), "too large: a widget may load 16 MiB"],
  [
    "lacks CORS",
    (response) => [response.removeHeader("access-control-allow-origin"), response.end()],
    "lacks CORS",
  ],
]) {
  test(`a file that ${what} is named to the user and the model, and Retry mends it`, async () => {
    const page = await openWith({ "https://a.test/lib.js": answer });
    const card = await page.show(usesLibrary("https://a.test/lib.js"));
    await card.button("Load").click();
    await card.says(new RegExp(`https://a.test/lib.js \\(.*${reason}`));
    const findings = await card.report(1);
    assert.deepEqual(kinds(findings), ["not-measured note", "blocked-resource fault"]);
    assert.match(findings[1].message, new RegExp(`lib.js.*${reason}`));
    web.serve(LIBRARY);
    await card.button("Retry").click();
    await reads(card, "42");
  });
}

test("past the limit on files, the rest are named and not fetched", async () => {
  const urls = Array.from({ length: 257 }, (_, index) => `https://a.test/${index}.json`);
  const page = await openWith(Object.fromEntries(urls.map((url) => [url, "0"])));
  const card = await page.show(`<p>Text</p><script>const all = ${JSON.stringify(urls)}</script>`);
  await card.says("256.json (too many files: a widget may load 256)");
  await card.host.getByText("Full addresses (256)").waitFor();
});

test("resolve is asked first, and again for a second fetch", async () => {
  const page = await openWith(LIBRARY);
  await page.evaluate(
    (source) => {
      let count = 0;
      addCard().resolve = async (url) => (url.endsWith("count") ? new Response(`${++count}`) : undefined);
      card.push(json(source));
      card.accept();
    },
    `${usesLibrary("https://a.test/lib.js")}<script type=module>
    for (const _ of [1, 2, 3]) o.append(" ", await (await fetch("https://b.test/count")).text())</script>`,
  );
  const card = await page.latest();
  await card.says(/from the web: a.test\s*Full/);
  await card.button("Load").click();
  await reads(card, "42 1 2 3");
});

const MAP = `<link rel=stylesheet href="${CDN}/leaflet/dist/leaflet.css"><script src="${CDN}/leaflet"></script>
  <div id=m style="height:200px"></div><p id=o></p><script>
  L.tileLayer("https://{s}.tiles.test/{z}/{x}/{y}.png", {attribution: "Surveyors"}).addTo(L.map(m).setView([51.5, 0], 13));
  </script>`;

test("tiles come from a listed host, and without one the report says that the map has none", async () => {
  const tile = new PNG({ width: 4, height: 4 });
  tile.data.fill(Buffer.from([255, 0, 0, 255]));
  const isTile = (url) => /^https:..[abc].tiles.test.13.\d+.\d+.png$/.test(url);
  const answer = (response) => response.setHeader("content-type", "image/png").end(PNG.sync.write(tile));
  const page = await openWith(new Proxy({}, { get: (_, url) => (isTile(url) ? answer : undefined) }));
  for (const attributes of [
    {},
    { "tile-hosts": "other.test" },
    { "tile-hosts": "tiles.test", external: "never" },
  ]) {
    const card = await page.show(MAP, attributes);
    assert.deepEqual(kinds(card.findings), ["blocked-resource note"]);
    assert.match(card.findings[0].message, /zoom 13, but has no tiles/);
    await page.clear();
  }
  assert.deepEqual([...web.hosts], []);
  const card = await page.show(MAP, { "tile-hosts": "tiles.test" });
  await paints(card, [255, 0, 0], 0.5);
  await card.widget.getByText("Surveyors").waitFor();
  assert.deepEqual(card.findings, []);
  const hasTile = (url) => card.inside((_, url) => __inlay.loadTile(url).then(Boolean), url);
  assert.deepEqual(
    [await hasTile("https://a.tiles.test/13/1/2.png"), await hasTile("https://a.tiles.test/13/1/typed.png")],
    [true, false],
  );
  assert.deepEqual(
    web.requests.filter((url) => !isTile(url)),
    [],
  );
});

test("the model hears that the card is waiting, what ships in its place, and then how it came out", async (t) => {
  const url = "https://code.highcharts.com/highcharts.js";
  web.serve({ [url]: "var answer = 'Drawn at last'" });
  const { page, model } = await chatPage(t, open, {}, web.options);
  model.script([call({ widget_code: usesLibrary(url) })]);
  await page.send("Draw");
  const [receipt] = model.requests.at(-1).messages.filter(({ role }) => role === "tool");
  assert.match(
    receipt.content,
    /not measured: it waits.*highcharts.js.*Load button.*In place of highcharts.*Chart.js/s,
  );
  await page.card(0).host.evaluate((card) => {
    card.reports = [];
    card.addEventListener("inlay-report", ({ detail }) => card.reports.push(detail.findings));
  });
  await page.card(0).button("Load").click();
  await page.card(0).report();
  await page.send("Well?");
  assert.match(
    model.requests.at(-1).messages.at(-2).content,
    /measured again.*found no fault.*Drawn at last/s,
  );
});
