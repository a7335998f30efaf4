// The files that a card makes. `slow/exported-pictures.test.ts` compares each kind with its card.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { sample, share, useChat } from "./support/browser.ts";
import { openFile } from "./support/files.ts";
import { until } from "./support/server.ts";

const open = useChat();
const isRed = (r, g, b) => r > 240 && g < 20 && b < 20;

test("a PNG shows the current state in the current theme, canvas and WebGL included", async () => {
  const page = await open();
  const card = await page.show(
    `<style>@keyframes in{to{opacity:1}}canvas{opacity:0;animation:in .1s forwards}:checked+b{background:#00f}</style><!-- a -- b -->
     <canvas id=c @click=x></canvas><canvas id=g></canvas><input type=checkbox><b style="display:block;height:60px"></b>
     <script>const x=c.getContext('2d');x.fillStyle='red';x.fillRect(0,0,50,50);const w=g.getContext('webgl');w.clearColor(0,1,0,1);w.clear(16384)</script>`,
    { theme: "dark" },
  );
  await card.widget.locator("input").check();
  const file = await card.download("Download PNG");
  const picture = PNG.sync.read(file.bytes);
  assert.equal(file.name, "Test.png");
  assert.ok(Math.abs(Math.sqrt(share(picture, isRed) * picture.width * picture.height) - 100) < 2);
  assert.ok(share(picture, (r, g) => r === 0 && g === 255) > 0.15);
  assert.ok(share(picture, (r, _, b) => r === 0 && b === 255) > 0.15);
  assert.deepEqual([...picture.data.subarray(0, 3)], [0x17, 0x18, 0x1b]);
});

test("an exported SVG is valid, and looks like the card", async (t) => {
  const page = await open();
  const card = await page.show(sample("diagram.svg").replace("App<", "App&nbsp;图<"), { theme: "dark" });
  const shown = await card.picture();
  const viewer = await openFile(t, page, await card.download("Download SVG"));
  assert.equal(await viewer.locator("parsererror").count(), 0);
  const exported = PNG.sync.read(
    await viewer.screenshot({ clip: { x: 0, y: 0, width: shown.width, height: shown.height } }),
  );
  const different = shown.data.filter((value, at) => Math.abs(value - exported.data[at]) > 48).length;
  assert.ok(different / shown.data.length < 0.01, `${different}`);
});

test("exported HTML carries the theme: static with no script, or interactive in its sandbox with its libraries", async (t) => {
  const page = await open();
  const still = await (await page.show(sample("comparison.html"), { theme: "dark" })).download(
    "Download HTML",
  );
  assert.doesNotMatch(still.bytes.toString(), /<script/);
  const heading = (await openFile(t, page, still)).getByText("Polling");
  assert.equal(await heading.evaluate((node) => getComputedStyle(node).color), "rgb(236, 238, 241)");

  const card = await page.show(
    `<input><p></p><script src="https://unpkg.com/d3"></script><script>d3.select('p').text(origin + ' <\\/script>')</script>`,
  );
  const widget = (await openFile(t, page, await card.download("Download HTML")))
    .frameLocator("iframe")
    .frameLocator("iframe");
  await widget.getByText("null </script>").waitFor();
});

test("an SVG file moves, and has the card's title", async (t) => {
  const page = await open();
  const card = await page.show(
    `<svg viewBox="0 0 200 50"><title>Own</title><style>@keyframes go{to{translate:150px}}rect{animation:go 2s infinite}</style>
     <circle r="6"><animateMotion dur="2s" repeatCount="indefinite" path="M10 25H190"/></circle><rect width="9" height="9"/></svg>`,
  );
  const file = await card.download("Download SVG");
  const viewer = await openFile(t, page, file);
  assert.deepEqual([file.name, await viewer.title()], ["Test.svg", "Test"]);
  for (const shape of ["circle", "rect"]) {
    const left = () => viewer.locator(shape).evaluate((node) => node.getBoundingClientRect().left);
    const first = await left();
    await until(async () => (await left()) !== first);
  }
});

test("a file with no script holds the entries, and no secret", async (t) => {
  const page = await open();
  const card = await page.show(
    "<title>Own</title><input type=checkbox><textarea></textarea><input type=password><input autocomplete=cc-number>",
  );
  await card.widget.getByRole("checkbox").check();
  await card.widget.locator("textarea").fill("\nurl(x) </textarea>");
  for (const field of ["[type=password]", "[autocomplete]"]) await card.widget.locator(field).fill("hunter2");
  const file = await card.download("Download HTML");
  assert.doesNotMatch(file.bytes.toString(), /hunter2/);
  const viewer = await openFile(t, page, file);
  assert.equal(await viewer.title(), "Test");
  assert.equal(await viewer.getByRole("checkbox").isChecked(), true);
  assert.equal(await viewer.locator("textarea").inputValue(), "\nurl(x) </textarea>");
});
