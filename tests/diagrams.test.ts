// Mermaid, as it streams and in the theme.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startCounter } from "./engines/counter.ts";
import { useChat } from "./support/browser.ts";
import { tag } from "./support/cases.ts";
import { until } from "./support/server.ts";
import { json } from "./support/streaming.ts";

const open = useChat();
const labels = (card) =>
  card.widget
    .locator("svg text")
    .allTextContents()
    .then((all) => all.join(""));

test("a diagram draws line by line, with a block still open, and never shows its source", async () => {
  const card = await (await open()).add();
  await card.call(
    "push",
    json('<pre class="mermaid">flowchart TD\nsubgraph Shop\nOrder-->Pay\nPay-->Sh').slice(0, -2),
  );
  await until(async () => (await labels(card)) === "ShopOrderPay");
  await card.call("push", "ip\\nend\\n");
  await card.call("cut");
  await until(async () => (await labels(card)) === "ShopOrderPayShip");
  assert.equal(await card.widget.locator("pre").isVisible(), false);
});

test("a diagram follows the theme, and takes a variable as a colour", async () => {
  const card = await (await open()).show(
    `<pre class=mermaid>graph TD\nA-->B\nstyle A fill:var(--color-background-warning)</pre>${tag("mermaid")}`,
    { theme: "dark" },
  );
  assert.deepEqual(card.findings, []);
  const isLight = () =>
    card.widget.getByText("B", { exact: true }).evaluate((text) => {
      const pen = new OffscreenCanvas(1, 1).getContext("2d");
      pen.fillStyle = getComputedStyle(text).fill;
      pen.fillRect(0, 0, 1, 1);
      return pen.getImageData(0, 0, 1, 1).data[1] > 128;
    });
  assert.equal(await isLight(), true);
  await card.call("setAttribute", "theme", "light");
  await until(async () => !(await isLight().catch(() => true)));
});

test("a diagram whose script is left out shows its source, and the model is told", async () => {
  const { findings } = await (await open()).show('<pre class=mermaid>pie\n"Tea": 3\n"Coffee": 4</pre>');
  assert.match(findings.map(({ message }) => message).join(), /Mermaid/);
});

test("no diagram or chart that is drawn in an inert document reaches a server", async (t) => {
  const [page, counter] = [await open(), await startCounter()];
  t.after(counter.close);
  const tags = "&lt;link rel=preconnect href='URL'>&lt;img src='URL'>&lt;iframe src='URL'>&lt;/iframe>";
  const loose = `%%{init:{"securityLevel":"loose","htmlLabels":true,"themeCSS":"text{background:url(URL)}"}}%%\n`;
  const diagrams = [
    `${loose}graph TD\nA["${tags}"]\nclick A "URL"`,
    'graph TD\nA@{ img: "URL" }',
    "graph TD\nLast",
  ];
  const source = `${diagrams.map((text) => `<pre class=mermaid>${text}\n</pre>`).join("")}<viz-chart>x,y\n${tags},1\n</viz-chart>`;
  const card = await page.add();
  await card.call("push", json(counter.aim(source)));
  await card.widget.locator("svg").getByText("Last").waitFor();
  await card.widget.locator("viz-chart th", { hasText: "<img" }).waitFor({ state: "attached" });
  assert.equal(await card.widget.locator("link,img,iframe").count(), 0);
  assert.equal(counter.heard(), "-");
  await page.evaluate((markup) => void addBareFrame(markup, 9), counter.aim(tags.replaceAll("&lt;", "<")));
  await until(() => counter.heard() !== "-");
});
