import assert from "node:assert/strict";
import { test } from "node:test";
import { samples, share, useChat } from "./support/browser.ts";
import { until } from "./support/server.ts";
import { body, json, stream, streamsLikeOneParse, streamWithFiveCuts } from "./support/streaming.ts";

const open = useChat();

test("each sample streams to the DOM of a one-shot parse, and becomes ready", async () => {
  const page = await open();
  for (const widget of samples) await streamsLikeOneParse(page, widget, 23);
});

test("each sample cut at five points keeps what had arrived, under a label", async () => {
  const page = await open();
  for (const widget of samples) {
    await streamWithFiveCuts(page, widget);
    await page.clear();
  }
});

test("a cut card still paints what had arrived", async () => {
  const page = await open();
  for (const source of [
    '<svg viewBox="0 0 680 100"><rect width="340" height="100" fill="#f00"/><rect x="340" wid',
    '<div style="width:50%;height:100px;background:#f00"></div><script>document.body.remo',
  ]) {
    const card = await page.add();
    await card.call("push", json(source).slice(0, -'"}'.length));
    await card.call("cut");
    await card.says("Cut short");
    const red = async () => share(await card.picture(), (r, g, b) => r > 200 && g + b < 200);
    await until(async () => Math.abs((await red()) - 0.5) < 0.02);
  }
});

test("awkward markup gives the same DOM one UTF-16 unit at a time", async () => {
  const page = await open();
  for (const source of [
    '<svg><text y="9">图😀 &amp; a&lt;b</text></svg>',
    "<b><i>x</b></i><table>y<td>z</table><p>end</p>",
  ]) {
    await streamsLikeOneParse(page, { name: source, source }, 1);
  }
});

test("drawn nodes are kept, and scripts wait for the verdict and then run once", async () => {
  const card = await (await open()).add();
  await card.reaches("waiting");
  await card.call("push", '{"widget_code":"<p id=a>one</p>');
  await card.widget.locator("#a").evaluate((node) => Object.assign(node, { mark: true }).id);
  await card.call(
    "push",
    "<img src=x onerror=a.append('!')><script>a.append(' ran');onload=()=>a.append(' loaded')</script><p>two</p>\",\"title\":\"T\"}",
  );
  await card.widget.getByText("two").waitFor();
  assert.deepEqual(await card.widget.locator("#a").evaluate((node) => [node.mark, node.textContent]), [
    true,
    "one",
  ]);
  await card.call("accept");
  await card.reaches("ready");
  assert.equal((await card.widget.locator("#a").textContent()).replace("!", ""), "one ran loaded");
});

test("while only script arrives, the card shows progress", async () => {
  const card = await (await open()).add();
  await card.call("push", `{"widget_code":"<canvas></canvas><script>${"x".repeat(2000)}`);
  await card.says("Writing script… 2.0 KB");
  await card.call("push", "x".repeat(6000));
  await card.says("Writing script… 8.0 KB");
});

test("a stall counts as a cut, runs no script, and gives way to late input", async () => {
  const card = await (await open()).add({ "stall-ms": "200" });
  await card.call("push", `{"widget_code":"<p id=a>kept</p><script>a.append('!')</script>`);
  await card.reaches("cut");
  assert.equal(await card.widget.locator("#a").textContent(), "kept");
  await card.call("push", '"}');
  await card.call("accept");
  await card.widget.getByText("kept!").waitFor();
  assert.equal(await card.host.locator(".notice").count(), 0);
});

test("a rejected call keeps its picture, shows the reason as text, and stops its scripts", async () => {
  const card = await (await open()).show("<p id=a>done</p><script>a.append('!')</script>");
  await card.call("reject", "<b>no</b> room");
  await card.reaches("failed");
  await card.says("<b>no</b> room");
  await card.widget.getByText("done", { exact: true }).waitFor();
});

test("past a limit, or with bad arguments, the card names the cause whatever the host says", async () => {
  const page = await open();
  for (const [text, message] of [
    [json("x".repeat(131_073)), "The source is 131073 bytes; the limit is 131072 bytes (128 KiB)."],
    [
      JSON.stringify({ title: "图".repeat(86), widget_code: "x" }),
      "The title is 258 bytes; the limit is 256 bytes.",
    ],
    [`{"a":"${"x".repeat(4 << 20)}`, "the limit is 4194304 bytes (4 MiB)"],
    [`{"a":${"[".repeat(40)}`, "the limit is 32"],
    ['{"widget_code":"<p id="a">"}', "unescaped quote before character 24"],
    ['{"title":"x"}', "“widget_code” is missing"],
  ]) {
    const card = await page.add();
    await card.call("push", text);
    await card.call("accept");
    await card.reaches("failed");
    await card.says(message);
  }
});

test("snapshots may grow or start over, in the same frames", async () => {
  const page = await open();
  const card = await page.add();
  await card.call("update", { widget_code: "```html\r\n<p>first" });
  await card.widget.getByText("first").waitFor();
  const frames = page.frames();
  await card.call("update", { title: "Late title", widget_code: "<h2>second</h2>" });
  await until(async () => (await body(card)) === "<h2>second</h2>");
  assert.ok(frames.every((frame) => !frame.isDetached()));
  await card.call("accept");
  await card.reaches("ready");
  await card.button("Late title").waitFor();
});

test("calls made before the element is attached are kept, and so is a card that is moved", async () => {
  const page = await open();
  await page.evaluate(() => {
    const early = document.createElement("inlay-widget");
    early.push(json("<p>early</p>"));
    early.accept();
    document.querySelector("main").append(early);
  });
  const card = await page.latest();
  await card.widget.getByText("early").waitFor();
  for (const isAtOnce of [true, false]) {
    await card.host.evaluate(async (card, isAtOnce) => {
      card.remove();
      if (!isAtOnce) await nextFrame();
      document.body.append(card);
    }, isAtOnce);
    await card.widget.getByText("early").waitFor();
  }
});

test("render_widget has a fixed height, and runs scripts only when allowed", async () => {
  const page = await open();
  const html = "<p id=a>x</p><script>a.append('!')</script>";
  for (const [args, height, text] of [
    [{}, 420, "x"],
    [{ height: 5, allowScripts: true }, 80, "x!"],
  ]) {
    const card = await page.add({ tool: "render_widget" });
    await card.call("push", JSON.stringify({ html, ...args }));
    await card.call("accept");
    await card.reaches("ready");
    assert.deepEqual([await card.height(), await card.widget.locator("#a").textContent()], [height, text]);
  }
});

test("a card that is collapsed while it streams stays collapsed", async () => {
  const card = await (await open()).add();
  await card.call("push", '{"title":"Test","widget_code":"<p>');
  await card.button("Test").click();
  await stream(card, `${"word ".repeat(200)}"}`, 5);
  await card.call("accept");
  await card.reaches("ready");
  assert.equal((await card.host.boundingBox()).height, 42);
});
