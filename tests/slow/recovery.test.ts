// A failure in one card does not spread to another, and a card recovers once the cause is gone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useChat } from "../support/browser.ts";
import { listen } from "../support/server.ts";

const open = useChat();
const SCRIPTED = "<p id=p>text</p><script>p.append(' ran')</script>";
const start = (page, source, attributes) =>
  page.evaluate((given) => void show(...given), [source, attributes]).then(page.latest);
const notices = (page) => page.locator("inlay-widget .notice").allTextContents();

test("text that is pushed after a verdict does not run on it", async () => {
  const page = await open();
  const card = await page.add();
  await card.call("update", { title: "A", widget_code: SCRIPTED });
  await card.call("accept", { resultSeq: 1 });
  await card.widget.getByText("text ran").waitFor();
  await card.call("push", JSON.stringify({ title: "B", widget_code: SCRIPTED.replace("text", "other") }));
  await card.reaches("streaming");
  await card.widget.getByText("other", { exact: true }).waitFor();
  await card.call("accept", { resultSeq: 2 });
  await card.widget.getByText("other ran").waitFor();
});

test("a height means the same by push and by update", async () => {
  const page = await open();
  for (const [height, pixels] of [
    ["100%", 420],
    ["300px", 300],
    [" 250 ", 250],
    [200, 200],
  ]) {
    const args = { title: "T", html: "<p>x</p>", height };
    for (const [method, value] of Object.entries({ push: JSON.stringify(args), update: args })) {
      const card = await page.add({ tool: "render_widget" });
      await card.call(method, value);
      await card.call("accept");
      await card.reaches("ready");
      assert.equal(await card.height(), pixels, `${method} ${height}`);
    }
    await page.clear();
  }
});

test("thirty cards that are all in view at once all draw", async () => {
  const page = await open({ viewport: { width: 722, height: 12_000 } });
  await page.evaluate((source) => {
    for (let index = 0; index < 30; index++) show(source);
  }, SCRIPTED);
  for (let index = 0; index < 30; index++) assert.deepEqual(await page.card(index).report(), []);
  assert.deepEqual(await notices(page), []);
});

test("cards that start while another widget holds their process draw late, and blame nothing", async () => {
  const page = await open();
  const busy = await page.show(
    "<button onclick='setTimeout(() => { for (const end = Date.now() + 4000; Date.now() < end; ); })'>Work</button>",
  );
  await busy.widget.getByText("Work").click({ noWaitAfter: true });
  for (const attributes of [{}, { "frame-url": "/element/frame.html" }])
    await start(page, SCRIPTED, attributes);
  for (const index of [1, 2]) assert.deepEqual(await page.card(index).report(), []);
  assert.deepEqual(await notices(page), []);
});

test("a card whose WASM failed to load draws once it can be had", async () => {
  const page = await open();
  await page.route("**/inlay.wasm", (route) => route.abort());
  const card = await start(page, SCRIPTED);
  await card.reaches("failed");
  await page.unrouteAll();
  await card.widget.getByText("text ran").waitFor();
  await card.reaches("ready");
  assert.equal(await card.host.getByRole("alert").count(), 0);
});

test("a frame page that cannot start is explained by what is known of it", async (t) => {
  const shell = await (await fetch(`${open.shared.site.url}/element/frame.html`)).text();
  const other = await listen((request, response) => {
    const headers = Object.fromEntries(new URL(request.url, other.url).searchParams);
    response.writeHead(200, {
      "content-type": "text/html",
      "access-control-allow-origin": "*",
      "access-control-expose-headers": "*",
      ...headers,
    });
    response.end(request.url === "/app" ? "<title>The app's fallback page</title>" : shell);
  });
  t.after(other.close);
  const page = await open();
  for (const [path, cause] of [
    ["/app", "it is not Inlay’s frame.html"],
    ["/?content-security-policy=script-src 'self'", "its own Content Security Policy lacks"],
    ["/?x-frame-options=DENY", "X-Frame-Options"],
  ]) {
    await (await start(page, SCRIPTED, { "frame-url": other.url + path })).says(cause);
  }
  const strict = await open({ path: `/?csp=${encodeURIComponent("frame-src 'self'")}` });
  await (await start(strict, SCRIPTED, { "frame-url": `${other.url}/f` })).says(
    "does not allow it in frame-src",
  );
});
