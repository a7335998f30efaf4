// `inlay-widget render`, from the packed package.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { PNG } from "pngjs";
import { pixel } from "../../support/browser.ts";
import { scratch } from "../../support/examples.ts";
import { CDN } from "../../support/loading.ts";
import { listen, until } from "../../support/server.ts";
import { ENV, start, TEMPORARY } from "../command.ts";

const BOX = '<div style="height:100px;background:#00f;color:#fff">Box</div>';
const LOOP = "<p>Busy</p><script>for (;;);</script>";

const browsers = () => spawnSync("pgrep", ["-f", TEMPORARY], { encoding: "utf8" }).stdout;

async function render(t, files, args = [], env = {}) {
  const cwd = scratch(t);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const child = start(["render", ...Object.keys(files).slice(0, 1), ...args], {
    cwd,
    env: { ...ENV, ...env },
  });
  const [out, error, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  await until(() => browsers() === "");
  assert.deepEqual(readdirSync(TEMPORARY), []);
  const picture = (name) => existsSync(join(cwd, name)) && PNG.sync.read(readFileSync(join(cwd, name)));
  return { out, error, code, picture };
}

test("an HTML, an SVG and an argument file each give a picture, at the width and theme asked for", async (t) => {
  const files = {
    "a.html": `\ufeff${BOX}\r\n`,
    "a.svg":
      '<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 100"><rect width="400" height="100" fill="#00f"/></svg>',
    "a.json": JSON.stringify({ widget_code: BOX, title: "图" }),
  };
  for (const [name, content] of Object.entries(files)) {
    const { code, out, picture } = await render(t, { [name]: content }, ["--width", "424", "--json"]);
    assert.deepEqual(
      [code, picture("a.png").width, pixel(picture("a.png"), 200, 60)],
      [0, 424, [0, 0, 255]],
      out,
    );
    assert.ok(JSON.parse(out).findings.every(({ severity }) => severity === "note"));
  }
  const dark = await render(t, { "a.html": "<p>Night</p>" }, ["--theme", "dark", "--out", "b.png"]);
  assert.match(dark.out, /no fault.*Night.*Wrote b\.png/s);
  assert.ok(Math.max(...pixel(dark.picture("b.png"), 2, 2)) < 40);
});

test("a picture that cannot hold its widget as it is says so", async (t) => {
  const wide =
    '<svg viewBox="0 0 1200 200"><text y="50">Start</text><rect x="1100" width="100" height="200" fill="#00f"/></svg>';
  const fitted = await render(t, { "a.svg": wide }, ["--width", "400"]);
  assert.match(fitted.error, /scaled down/);
  assert.deepEqual(pixel(fitted.picture("a.png"), 375, 40), [0, 0, 255]);
  assert.match(
    (await render(t, { "a.html": "<p>Row</p>".repeat(300) })).error,
    /only the widget's first 4000 px/,
  );
  assert.equal((await render(t, { "a.html": BOX })).error, "");
});

test("libraries and data load, and a fault exits 1 with a picture", async (t) => {
  const widget_code = `<script src="${CDN}/d3@7"></script><p></p><script>d3.select("p").text("sum " + d3.sum(inlay.csv(inlay.data.rows), (row) => row.n));\nmissing("\u001b[2J")</script>`;
  const files = {
    "a.json": JSON.stringify({ title: "Sum", widget_code, data: { rows: "a.csv" } }),
    "a.csv": "n\n1\n2",
  };
  const { code, out, picture } = await render(t, files, ["--data", "."]);
  assert.match(out, /^fault script-error: .*missing is not defined at line 2.*sum 3/s);
  assert.ok(code === 1 && picture("a.png") && !out.includes("\u001b"));
});

test("what cannot be rendered exits 2 with the cause, and writes nothing", async (t) => {
  for (const [files, args, cause, env] of [
    [{}, ["gone.html"], /gone\.html: there is no such file/],
    [{}, ["."], /not a file/],
    [{ "a.html": Buffer.from([0x89, 0x50, 0, 0xff]) }, [], /not UTF-8 text/],
    [{ "a.pdf": "%PDF-1.4" }, [], /not SVG, HTML or JSON/],
    [{ "a.html": "" }, [], /a\.html is empty/],
    [{ "a.html": "x".repeat(200_000) }, [], /limit/],
    [{ "a.html": BOX }, ["--width", "wide"], /--width must be/],
    [{ "a.html": BOX }, ["--out", "a.html"], /would replace/],
    [{ "a.html": BOX }, [], /No browser was found\. Install/, { INLAY_CHROMIUM: "", PATH: "" }],
    [{ "a.html": LOOP }, [], /stopped responding/],
  ]) {
    const { code, error, picture } = await render(t, files, args, env);
    assert.match(error, cause);
    assert.deepEqual([code, picture("a.png")], [2, false]);
  }
});

test("its browser ends with it, however it ends", async (t) => {
  const file = join(scratch(t), "a.html");
  writeFileSync(file, LOOP);
  for (const signal of ["SIGINT", "SIGKILL"]) {
    const child = start(["render", file]);
    await until(() => browsers().split("\n").length > 4);
    child.kill(signal);
    await until(() => browsers() === "");
  }
  spawnSync("sh", ["-c", 'rm -rf "$0"/*', TEMPORARY]);
});

test("a widget opens no connection, even by the ways that a card leaves open", async (t) => {
  const { server, url, close } = await listen((_, response) => response.end());
  t.after(close);
  let connections = 0;
  server.on("connection", () => connections++);
  const source = `<p id=p></p><img src="${url}/a"><script>
    const link = Object.assign(document.createElement("link"), { href: "${url}" });
    document.head.append(link); link.relList.add("preconnect");
    document.body.append(Object.assign(document.createElement("iframe"), { src: "${url}/b" }));
    fetch("${url}/c").catch(() => p.append("tried"))</script>`;
  assert.match((await render(t, { "a.html": source })).out, /tried/);
  assert.equal(connections, 0);
});
