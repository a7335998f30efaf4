// Every way in which a widget loads a file, and what happens when one does not come.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { share, useChat } from "../support/browser.ts";
import { openFile } from "../support/files.ts";
import { CDN, D3, INLINE_ONLY, module, SUM, WAYS } from "../support/loading.ts";
import { listen, until } from "../support/server.ts";

const open = useChat();
const codes = ({ findings }) => findings.map(({ code }) => code);
const out = (card) => card.widget.locator("#o");
const reads = (card, text) =>
  until(async () => (await out(card).textContent()) === text).catch(async () =>
    assert.equal(await out(card).textContent(), text),
  );

async function loadsEveryWay(path) {
  const page = await open({ path });
  const outside = [];
  page.on(
    "requestfinished",
    (request) => request.url().startsWith(open.shared.site.url) || outside.push(request.url()),
  );
  for (const [way, source] of Object.entries(WAYS)) {
    const card = await page.show(`<p>sum <b id=o></b></p>${source}`);
    await reads(card, "3").catch((error) =>
      assert.fail(`${way}: ${error.message} ${JSON.stringify(card.findings)}`),
    );
    assert.deepEqual([way, card.findings, await card.host.locator(".notice").count()], [way, [], 0]);
    await page.clear();
  }
  assert.deepEqual(
    outside.filter((url) => !url.startsWith("blob:")),
    [],
  );
}

test("every way of loading works, with no request", () => loadsEveryWay("/"));
test("every way works where data: and blob: scripts are forbidden", () => loadsEveryWay(INLINE_ONLY));

test("a library is fetched and compiled while its widget streams, and runs only in the widget", async () => {
  const page = await open();
  const card = await page.add();
  const start = `<p>sum <b id=o></b></p><script src="${D3}"></script>`;
  await card.call("update", { title: "T", widget_code: start });
  const shell = card.host.frameLocator("iframe").locator(":root");
  await until(() => shell.evaluate(() => new Function("try{__inlayLibrary;return true}catch{}")()));
  assert.deepEqual(
    [await shell.evaluate(() => typeof d3), await card.inside(() => typeof d3)],
    ["undefined", "undefined"],
  );
  await page.route("**/libraries/*", (route) => route.abort());
  await card.call("update", { title: "T", widget_code: `${start}<script>${SUM}</script>` });
  await card.call("accept");
  await reads(card, "3");
});

test("fetch and XMLHttpRequest read a shipped data file", async () => {
  const card = await (await open()).show(`<p>atlas <b id=o></b></p><script>
    const url = "${CDN}/world-atlas@2/" + "countries-110m.json";
    fetch(url).then((r) => r.json()).then(({ type }) => {
      const x = new XMLHttpRequest;
      x.open("GET", url);
      x.onload = () => o.append(type, x.status, JSON.parse(x.responseText).type);
      x.send();
    })</script>`);
  await reads(card, "Topology200Topology");
  assert.deepEqual(card.findings, []);
});

test("errors keep their lines, and every missing import is named once", async () => {
  const page = await open();
  const thrown = await page.show(
    `<p>x</p>\n<script src="${D3}"></script>\n${module(`import {\nsum} from "d3"\nboom()`)}`,
  );
  assert.match(thrown.findings[0].message, /boom is not defined at line 5/);
  const missing = await page.show(
    `<p id=o>x</p>${module(`import a from "https://esm.sh/left-pad";import "${CDN}/d3-cloud";o.append(1)`)}`,
    { external: "never" },
  );
  assert.deepEqual(codes(missing), ["blocked-resource", "blocked-resource"]);
  await reads(missing, "x");
  const misnamed = await page.show(`<p>x</p>${module('import {nothing} from "d3"')}`);
  assert.match(misnamed.findings[0].message, /does not provide an export named 'nothing'/);
});

test("another major version is a note for the model, and no notice", async () => {
  const card = await (await open()).show(`<p>x</p><script src="${CDN}/d3@5"></script>`);
  assert.deepEqual(
    card.findings.map(({ code, severity }) => [code, severity]),
    [["library-version", "note"]],
  );
  assert.match(card.findings[0].message, /d3 5.* got version 7/);
  assert.equal(await card.host.locator(".notice").count(), 0);
});

test("a web font falls back quietly, and a remote picture leaves a placeholder of its size", async () => {
  const page = await open();
  const font = await page.show(
    '<link rel=stylesheet href="https://fonts.googleapis.com/css2?family=Inter"><style>@import url(https://fonts.googleapis.com/css?family=Lato);@font-face{font-family:X;src:url(https://a.test/x.woff2)}p{font-family:X}</style><p>text</p>',
    { external: "never" },
  );
  assert.deepEqual([font.findings, await font.host.locator(".notice").count()], [[], 0]);
  const pictures =
    '<img src="https://picsum.photos/240/90" alt="A <cat>" onerror="this.remove()"><img src="https://a.test/b.png" width=50 height=40>';
  for (const scripts of ["auto", "never"]) {
    const card = await page.show(`${pictures}<script></script>`, { scripts });
    const sizes = () =>
      card.inside(() => [...document.images].map((image) => `${image.naturalWidth}x${image.height}`).join());
    await until(async () => (await sizes()) === "240x90,50x40");
    assert.match(
      decodeURIComponent(await card.widget.locator("img").first().getAttribute("src")),
      /A &#60;cat/,
    );
  }
});

test("Tailwind and icons style a widget while it streams, and its own script still waits", async () => {
  for (const [tag, colour] of [
    [
      '<script src="https://cdn.tailwindcss.com"></script><script>tailwind.config={theme:{extend:{colors:{brand:"#f00"}}}};window.ran=1</script>',
      "bg-brand",
    ],
    [`<script src="${CDN}/@tailwindcss/browser@4"></script>`, "bg-[#f00]"],
  ]) {
    const page = await open();
    const card = await page.add();
    await card.call("update", { title: "T", widget_code: tag });
    await card.call("update", {
      title: "T",
      widget_code: `${tag}<div class="${colour} p-10"><i class="ti ti-home"></i></div><p>more`,
    });
    await until(async () => share(await card.picture(), (r, g, b) => r > 250 && g + b < 9) > 0.3);
    await until(async () => (await card.widget.locator("i").boundingBox()).width > 9);
    assert.equal(await card.inside(() => window.ran), undefined);
  }
});

for (const [what, file, fail] of [
  ["a pack that fails", "**/libraries/*", (route) => route.fulfill({ status: 503 })],
  ["a pack that stalls", "**/libraries/*", () => undefined],
  ["another page in a pack's place", "**/libraries/*", (route) => route.fulfill({ body: "<!doctype html>" })],
  ["a linker that fails", "**/linker.js*", (route) => route.abort()],
]) {
  test(`${what} is our fault, and Retry mends it`, async () => {
    const page = await open();
    await page.route(file, fail);
    const card = await page.show(`<p>sum <b id=o></b></p>${WAYS["a tag"]}`);
    await card.says("not at fault");
    assert.deepEqual(
      card.findings.map(({ code, severity }) => [code, severity]),
      [["not-measured", "note"]],
    );
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await card.button("Retry").click();
    assert.deepEqual(await card.report(1), []);
    await reads(card, "3");
  });
}

test("libraries-url says where the packs are", async () => {
  const page = await open();
  await page.route("**/element/libraries/*", (route) => route.abort());
  await page.route("**/packs/*", (route) =>
    route.fulfill({ path: `dist/element/libraries/${route.request().url().split("/").pop()}` }),
  );
  await reads(await page.show(`<b id=o></b>${WAYS["a tag"]}`, { "libraries-url": "/packs" }), "3");
});

const HOSTED = {
  "https://a.test/lib.js": "var one = 1",
  "https://a.test/lib.css": "#o{order:2}",
  "https://a.test/m.js": `import {sum} from "d3"; export * from "d3"; export const {three} = {three: sum([1,2])}; export default class {static four = 4}`,
  "https://a.test/data.txt": "五",
};
const HOSTED_WIDGET = `<b id=o></b><link rel=stylesheet href="https://a.test/lib.css"><script src="https://a.test/lib.js"></script>${module(
  `import Four, {three, max} from "https://a.test/m.js";
  const text = (url) => fetch(url).then((r) => r.text(), () => "-");
  o.append(one, getComputedStyle(o).order, max([three]), Four.four, await text("https://a.test/data.txt"), await text("https://a.test/data.txt" + "?secret"))`,
)}`;

async function showHosted(page, attributes) {
  await page.evaluate(
    ([files, source, attributes]) => {
      window.asked = [];
      addCard(attributes).resolve = async (url) => asked.push(url) && new Response(files[url]);
      card.push(json(source));
      card.accept();
    },
    [HOSTED, HOSTED_WIDGET, attributes],
  );
  const card = await page.latest();
  await card.report();
  return card;
}

test("resolve supplies what is written in the source, and nothing that a script made up", async (t) => {
  const page = await open();
  const card = await showHosted(page);
  await reads(card, "1234五-");
  assert.deepEqual((await page.evaluate(() => asked)).sort(), Object.keys(HOSTED).sort());
  await reads(await openFile(t, page, await card.download("Download HTML")), "1234五-");
});

test("resolve is not asked for a widget that may not run", async () => {
  const page = await open();
  const card = await showHosted(page, { scripts: "ask" });
  await card.download("Download HTML");
  assert.deepEqual(await page.evaluate(() => asked), []);
  await card.button("Run").click();
  await reads(card, "1234五-");
});

test("with no resolve, an address that does not ship is never contacted", async (t) => {
  let connections = 0;
  const other = await listen((_, response) => response.end());
  other.server.on("connection", () => connections++);
  t.after(other.close);
  const page = await open();
  const card = await page.show(HOSTED_WIDGET.replaceAll("https://a.test", other.url));
  await card.says("Blocked");
  assert.equal(connections, 0);
  await page.evaluate((url) => fetch(url, { mode: "no-cors" }).then(() => 0), other.url);
  assert.ok(connections > 0);
});

test("pictures and files keep a library's font", async (t) => {
  const page = await open();
  const card = await page.show('<i class="ti ti-home" style="font-size:200px;color:#f00"></i>');
  const red = (picture) =>
    share(picture, (r, g, b) => r > 240 && g + b < 60) * picture.width * picture.height;
  const drawn = await until(async () => red(await card.picture()));
  // The file has twice the width and height.
  const saved = red(PNG.sync.read((await card.download("Download PNG")).bytes)) / 4;
  assert.ok(Math.abs(saved / drawn - 1) < 0.05, `${saved} for ${drawn}`);
  const file = await openFile(t, page, await card.download("Download HTML"));
  await until(() => file.evaluate(() => [...document.fonts].some(({ status }) => status === "loaded")));
});
