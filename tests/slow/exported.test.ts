// What a widget can still do in an exported HTML file, and how exporting loads and fails.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { STRICT_PAGE, share, useChat } from "../support/browser.ts";
import { openFile } from "../support/files.ts";

const open = useChat();
const button = (page, name) => page.getByRole("button", { name, exact: true });

async function exported(t, source, use) {
  const page = await open();
  const card = await page.show(source);
  await use?.(card.widget);
  return openFile(t, page, await card.download("Download HTML"));
}

async function saved(viewer, control) {
  const [download] = await Promise.all([viewer.waitForEvent("download"), control.click()]);
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

test("with no script, links and downloads work", async (t) => {
  const { url } = open.shared.site;
  const viewer = await exported(
    t,
    `<a download="a.csv" href="data:text/csv,url(1),2">file</a> <a href=" ${url}/">site</a>`,
  );
  assert.deepEqual(await saved(viewer, viewer.getByText("file")), ["a.csv", "url(1),2"]);
  await viewer.getByText("site").click();
  await viewer.waitForURL(`${url}/`);
});

test("with scripts, links and downloads are offered", async (t) => {
  const { url } = open.shared.site;
  const viewer = await exported(
    t,
    `<a href="${url}/">site</a> <a download="../<b>.csv" href="data:text/csv,1,2">file</a> <button onclick="window.open('javascript:1')">odd</button>`,
  );
  await viewer.widget.getByText("site").click();
  const [opened] = await Promise.all([
    viewer.context().waitForEvent("page"),
    viewer.getByRole("link").click(),
  ]);
  await opened.waitForURL(`${url}/`);
  assert.equal(await opened.evaluate(() => opener), null);
  await opened.close();
  await viewer.widget.getByText("file").click();
  assert.deepEqual(await saved(viewer, button(viewer, "Save")), ["b-.csv", "1,2"]);
  await viewer.widget.getByText("odd").click();
  await viewer.getByText("Only http and https").waitFor();
  assert.equal(await viewer.getByRole("link").count(), 0);
});

test("the work comes along, and outlasts a reload of the file", async (t) => {
  const viewer = await exported(
    t,
    `<button id=n onclick="this.textContent = state.n += 1"></button>
     <script>const state = inlay.state({ n: 0 }); n.append(state.n)</script>`,
    async (widget) => {
      await widget.locator("#n").click();
      await widget.locator("#n").click();
    },
  );
  await viewer.widget.getByText("2").click();
  await viewer.waitForFunction(() => history.state?.saved.state[0][1].json === "3");
  await viewer.reload();
  await viewer.widget.getByText("3").waitFor();
  assert.equal(await viewer.locator("footer").textContent(), "");
});

test("presses in a file outlast its reload, and end when the widget reloads itself", async (t) => {
  const viewer = await exported(
    t,
    `<button onclick="this.textContent++">0</button><button onclick="location.reload()">Again</button>`,
  );
  await viewer.widget.getByText("0").click();
  await viewer.waitForFunction(() => history.state?.saved.hasPresses);
  await viewer.reload();
  await viewer.widget.getByText("1").waitFor();
  await viewer.widget.getByText("Again").click();
  await viewer.widget.getByText("0").waitFor();
  assert.equal(await viewer.locator("footer").textContent(), "");
});

test("a widget that reloads by itself is stopped until Run", async (t) => {
  const viewer = await exported(t, `<p>Here</p><script>onmessage=()=>location.reload()</script>`);
  await viewer.widget.getByText("Here").waitFor();
  // From outside, so that the widget has had no gesture.
  await viewer.evaluate(() => frames[0].frames[0].postMessage(1, "*"));
  await button(viewer, "Run").click();
  await viewer.widget.getByText("Here").waitFor();
});

test("alert is shown as text, and confirm and prompt are answered", async (t) => {
  const viewer = await exported(
    t,
    `<button onclick="alert('<b>Hi</b>')">a</button><button onclick="if(confirm('Sure?'))o.append('yes ')">c</button>
     <button onclick="const name=prompt('Name?','Ann');if(name)o.append(name)">p</button><p id=o></p>`,
  );
  await button(viewer.widget, "a").click();
  await viewer.getByText("<b>Hi</b>").waitFor();
  const answers = [
    (dialog) => dialog.dismiss(),
    (dialog) => dialog.accept(),
    (dialog) => dialog.accept("Bo"),
  ];
  viewer.on("dialog", (dialog) => answers.shift()(dialog));
  for (const name of ["c", "c", "p"]) await button(viewer.widget, name).click();
  await viewer.widget.getByText("yes Bo", { exact: true }).waitFor();
});

test("in Chinese, a file that opens on a copy says so, with no English", async (t) => {
  const page = await open();
  const card = await page.show(
    `<input oninput="o.textContent=value"><p id=o></p><button onclick="o.append('!');sendPrompt('问')">问</button>`,
    { lang: "zh" },
  );
  await card.widget.locator("input").fill("我的话");
  await card.widget.getByText("问").click();
  await card.button("更多操作").click();
  const [download] = await Promise.all([page.waitForEvent("download"), card.button("下载 HTML").click()]);
  const viewer = await openFile(t, page, { name: "", bytes: readFileSync(await download.path()) });
  await viewer.frameLocator("iframe").getByText("我的话!").waitFor();
  assert.match(await viewer.locator("footer").textContent(), /^[^a-z]*静态副本[^a-z]*$/i);
  await button(viewer, "重新运行").click();
  await viewer.widget.getByText("我的话").waitFor();
  await viewer.widget.getByText("问").click();
  await viewer.getByText("没有可发送消息的对话").waitFor();
  assert.doesNotMatch(await viewer.locator("footer").textContent(), /[a-z]/i);
  assert.equal(await viewer.locator("html").getAttribute("lang"), "zh");
});

test("what an export needs is loaded by the first one, which can fail and be tried again", async () => {
  const page = await open();
  await page.route("**/files.js*", (route) => route.abort());
  const [english, chinese] = [await page.show("<p>x</p>"), await page.show("<p>x</p>", { lang: "zh" })];
  await english.fromMenu("Download HTML");
  await english.says("The file could not be made");
  await chinese.button("更多操作").click();
  await chinese.button("下载 HTML").click();
  await chinese.says("无法生成文件");
  assert.doesNotMatch(await chinese.host.locator(".notices").textContent(), /[a-z]/i);
  await page.unrouteAll();
  assert.equal((await english.download("Download HTML")).name, "Test.html");
});

test("under a strict policy with frame-url, live and inert widgets give every file", async () => {
  const page = await open({ path: `/${STRICT_PAGE}` });
  for (const [source, kinds] of [
    ['<p style="background:#00f">x</p>', ["HTML"]],
    ['<p style="background:#00f" onclick="">x</p>', ["HTML"]],
    ['<svg viewBox="0 0 9 1"><rect width="9" height="1" style="fill:#00f"/></svg>', ["SVG", "HTML"]],
  ]) {
    const card = await page.show(source, { "frame-url": "/element/frame.html" });
    const picture = PNG.sync.read((await card.download("Download PNG")).bytes);
    assert.ok(share(picture, (red, _, blue) => red === 0 && blue === 255) > 0.1);
    for (const kind of kinds)
      assert.match((await card.download(`Download ${kind}`)).bytes.toString(), /#00f/);
  }
});
