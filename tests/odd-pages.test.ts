// Hidden cards, input methods, plain HTTP, older browsers and bad links.

import assert from "node:assert/strict";
import { test } from "node:test";
import { launch, openChat, share, useChat } from "./support/browser.ts";
import { chatPage } from "./support/chat.ts";
import { call } from "./support/completions.ts";
import { CDN, WAYS } from "./support/loading.ts";
import { until } from "./support/server.ts";

const open = useChat();
const CHART = `<canvas id=c></canvas><script src="${CDN}/chart.js"></script><script>new Chart(c, { type: "bar", data: { labels: ["a"], datasets: [{ data: [1] }] } })</script>`;

/** Holds up the requests for these files until the function that it gives is called. */
async function holdUp(page, pattern) {
  const { promise, resolve } = Promise.withResolvers();
  await page.route(pattern, (route) => promise.then(() => route.continue()).catch(() => undefined));
  return resolve;
}

test("a card that arrives hidden draws when it is shown", async () => {
  const page = await open();
  await page.locator("main").evaluate((main) => Object.assign(main, { hidden: true }));
  const card = await page.show(
    "<canvas id=c height=60></canvas><script>c.width = document.body.clientWidth; const x = c.getContext('2d'); x.fillStyle = 'teal'; x.fillRect(0, 0, c.width, 60)</script>",
  );
  assert.deepEqual(
    card.findings.map(({ code }) => code),
    ["not-measured"],
  );
  await page.locator("main").evaluate((main) => Object.assign(main, { hidden: false }));
  assert.deepEqual(await card.report(1), []);
  await until(async () => share(await card.picture(), (red, green) => red === 0 && green === 128) > 0.5);
});

test("Escape ends a composition, and only the next one ends fullscreen", async () => {
  const page = await open();
  const card = await page.show(
    "<label>名前 <input onkeydown=\"if (event.key === 'x') sendPrompt('x')\"></label>",
  );
  await card.button("Fullscreen").click();
  await card.widget.getByLabel("名前").click();
  const session = await page.context().newCDPSession(page);
  await session.send("Input.imeSetComposition", { text: "な", selectionStart: 1, selectionEnd: 1 });
  await session.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key: "Escape",
    windowsVirtualKeyCode: 229,
  });
  // The frame's messages arrive in order.
  await page.keyboard.press("x");
  await card.says("Sent:");
  assert.equal(await card.button("Exit fullscreen").count(), 1);
  await session.send("Input.insertText", { text: "な" });
  await page.keyboard.press("Escape");
  await card.button("Fullscreen").waitFor();
});

test("over plain HTTP, the card and a widget can copy, and a widget can make ids", async (t) => {
  const browser = await launch(["--host-resolver-rules=MAP home.test 127.0.0.1, MAP * ~NOTFOUND"]);
  t.after(() => browser.close());
  const page = await openChat(browser, { url: open.shared.site.url.replace("127.0.0.1", "home.test") });
  assert.equal(await page.evaluate(() => isSecureContext), false);
  const source = `<button onclick="navigator.clipboard.writeText(crypto.randomUUID()).then(() => this.append('!'))">Copy</button>`;
  const card = await page.show(source);
  await page.evaluate(() => void document.body.append(document.createElement("textarea")));
  const pasted = async () => {
    await page.locator("textarea").fill("");
    await page.keyboard.press("ControlOrMeta+v");
    return until(() => page.locator("textarea").inputValue());
  };
  await card.fromMenu("Copy source");
  await card.says("Source copied");
  assert.equal(await pasted(), source);
  await card.widget.getByText("Copy").click();
  await card.widget.getByText("Copy!").waitFor();
  assert.match(await pasted(), /^\w{8}-\w{4}-4\w{3}-[89ab]\w{3}-\w{12}$/);
});

test("without what the oldest supported browsers lack, a widget still loads its fonts and files, and is measured", async () => {
  const init = () => {
    for (const [owner, name] of [
      [Uint8Array, "fromBase64"],
      [Uint8Array.prototype, "toBase64"],
      [Element.prototype, "checkVisibility"],
      [Promise, "withResolvers"],
      [URL, "parse"],
    ])
      delete owner[name];
  };
  const page = await open({ init });
  const card = await page.add();
  await card.host.evaluate((card) => Object.assign(card, { resolve: async () => new Response("茶") }).id);
  const widget_code = `<b id=o></b>${WAYS["@import"]}<p style="opacity:0">NaN</p><p style="font-size:5px">Tiny</p><p id=p></p>
    <script>fetch("https://example.test/a").then((r) => r.text()).then((text) => p.append(text, "parse" in URL))</script>`;
  // The driver may reach a frame in a new process too late to run `init`, so the widget runs once its shell has been reached.
  await card.call("update", { title: "Test", widget_code });
  await card.widget.getByText("Tiny").waitFor();
  await card.call("accept");
  await card.widget.getByText("茶false").waitFor();
  await card.widget.locator("#o", { hasText: "3" }).waitFor();
  assert.deepEqual(
    (await card.report()).filter(({ severity }) => severity === "fault").map(({ code }) => code),
    ["tiny-text"],
  );
});

test("while the card's own code stalls, it says so, and the user's message shows and goes", async (t) => {
  const { page, model } = await chatPage(t, open, { reportWaitMs: 0 });
  const release = await holdUp(page, "**/inlay.wasm");
  model.script([call({ widget_code: "<p>Plan</p>" })]);
  await page.send("Draw it.");
  const shown = await page.evaluate(
    () => chat.send("Next.") && document.querySelector("main").lastChild.textContent,
  );
  assert.equal(shown, "Next.");
  await until(() => model.lastMessage().content === "Next.");
  await page.getByText(/Downloading…|cannot be shown yet/).waitFor();
  release();
  await page.card(0).widget.getByText("Plan").waitFor();
});

test("a slow library is labelled, and the receipt waits for it past the usual time", async (t) => {
  const { page, model } = await chatPage(t, open, { reportWaitMs: undefined });
  await page.show("<p>The card's own code has come.</p>");
  const release = await holdUp(page, "**/libraries/chart*");
  model.script([call({ widget_code: CHART })]);
  const turn = page.send("Draw it.");
  await page.card(1).says("still downloading");
  // Timers fire in order, so the usual wait has ended by then.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 3500)));
  release();
  await turn;
  assert.match(model.lastMessage().content, /drawn in the user's chat/);
});

test("after a deploy has removed our files, the card suggests a reload", async () => {
  for (const pattern of ["**/inlay.wasm", "**/libraries/chart*", "**/linker.js"]) {
    const page = await open();
    await page.route(pattern, (route) => route.fulfill({ status: 404 }));
    await page.evaluate((source) => void show(source), CHART);
    await page.getByText("reload the page").waitFor();
  }
});
