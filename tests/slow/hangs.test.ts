// In Chromium one widget's loop stalls them all. Only evidence blames one.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Card, useChat } from "../support/browser.ts";
import { click, ID, saved, work } from "../support/restoring.ts";
import { reachesStore } from "../support/store.ts";

const open = useChat();
const input = (name) => readFileSync(`tests/inputs/state/${name}.html`, "utf8");
const LOAN = input("loops-on-input");
const ANIMATED = "<p>moving</p><script>(function draw(){requestAnimationFrame(draw)})()</script>";
const NOT_RESPONDING = "This widget is not responding.";
const STOPPED = "This widget stopped responding, so its scripts are off.";

/** What each card says of its own state. */
const verdicts = (page) =>
  page.evaluate(() =>
    cards().map(
      (card) => /[^.]*(respond|stalled|waiting)[^.]*\./.exec(part(".notices", card)?.textContent)?.[0] ?? "",
    ),
  );

/** The page sets the loop off, so that no input points at it. */
const onSignal = (loop) => `<p>waits</p><script>onmessage=()=>{${loop}}</script>`;
const signal = (card) =>
  card.host.evaluate((card) => part("iframe", card).contentWindow[0].postMessage("go", "*"));

async function enter(card, text) {
  await card.widget.locator("input").fill(text);
  // The driver waits for the key to be handled, which may be never.
  card.page.keyboard.press("Enter").catch(() => undefined);
}

test("input that loops blames its own card, and a twin keeps its work", async () => {
  const page = await open();
  const showAll = async () => [
    await page.show(LOAN, { "widget-id": "twin" }),
    await page.show(LOAN, { "widget-id": "culprit" }),
    await page.show(ANIMATED),
  ];
  const [twin, culprit] = await showAll();
  await enter(twin, "1000");
  await twin.widget.getByText("11 months").waitFor();
  await reachesStore(page, "1000", "twin");
  await enter(culprit, "50");
  await culprit.button("Stop").waitFor();
  assert.deepEqual(await verdicts(page), ["", NOT_RESPONDING, ""]);
  await culprit.button("Stop").click();
  await twin.widget.getByText("11 months").waitFor();
  assert.deepEqual(await verdicts(page), ["", STOPPED, ""]);

  await page.reload();
  await showAll();
  await twin.widget.getByText("11 months").waitFor();
  assert.deepEqual(await verdicts(page), ["", STOPPED, ""]);
  await culprit.button("Run").click();
  await culprit.widget.getByText("23 months").waitFor();
});

test("Stop and Run keep the work, and work that hangs it again is offered back instead", async () => {
  const card = await (await open()).show(
    `${work("loop")}<input aria-label=Note oninput="setTimeout(() => { while (value); }, 400)">`,
    ID,
  );
  const stopAndRun = async () => {
    await card.button("Stop").click();
    await card.button("Run").click();
  };
  await card.widget.getByPlaceholder("Debt name").fill("Car");
  await card.widget.getByPlaceholder("Amount").fill("90000");
  await click(card, "Add");
  await saved(card);
  click(card, "Calculate").catch(() => undefined);
  await stopAndRun();
  await card.widget.getByText("Car $90000").waitFor();
  await card.reaches("ready");

  await card.enter("Note", "hangs");
  await stopAndRun();
  await stopAndRun();
  await card.says(/restarted.*Note: hangs/s);
});

test("an open dialog is no hang", async () => {
  const page = await open();
  const card = await page.show(`<button onclick="this.append(confirm('Sure?'))">Ask</button>`);
  await page.show(ANIMATED);
  await page.evaluate(() => {
    const { postMessage } = MessagePort.prototype;
    Object.assign(window, { checks: 0, said: "" });
    MessagePort.prototype.postMessage = function (message, ...rest) {
      checks += `${message}`.includes('"ping"');
      said += cards()
        .map((card) => part(".notices", card).textContent.trim())
        .join("");
      postMessage.call(this, message, ...rest);
    };
  });
  const [asked, pressing] = [page.waitForEvent("dialog"), click(card, "Ask")];
  const dialog = await asked;
  await page.waitForFunction(() => checks > 14);
  await dialog.accept();
  await pressing;
  await card.widget.getByText("Asktrue").waitFor();
  assert.equal(await page.evaluate(() => said), "");
});

for (const [where, loop] of Object.entries({
  "a timer": "setTimeout(()=>{for(;;);},50)",
  "an animation frame": "requestAnimationFrame(()=>{for(;;);})",
  "code that awaited a timer":
    "(async()=>{await (async()=>new Promise(go=>setTimeout(go,50)))();for(;;);})()",
})) {
  test(`a loop in ${where} is not blamed on the widget last started and used`, async () => {
    const page = await open();
    const culprit = await page.show(onSignal(loop));
    const used = await page.show(ANIMATED);
    await used.widget.getByText("moving").click();
    await signal(culprit);
    await culprit.button("Stop").waitFor();
    assert.deepEqual(await verdicts(page), [NOT_RESPONDING, ""]);
    await culprit.button("Stop").click();
    await used.widget.getByText("moving").waitFor();
    assert.deepEqual(await verdicts(page), [STOPPED, ""]);
  });
}

test("a loop that leaves no evidence blames nobody, and Stop restarts them all", async () => {
  const page = await open();
  const culprit = await page.show(`${onSignal("for(;;);")}<script>document.body.append('ran')</script>`);
  const other = await page.show(ANIMATED);
  await signal(culprit);
  await other.says("the cause is not known");
  await culprit.says("the cause is not known");
  await other.button("Stop").click();
  await culprit.widget.getByText("ran").waitFor();
  assert.deepEqual(await verdicts(page), ["", ""]);
});

test("long work in steps is never called a hang, and a reload in the middle of it holds nothing", async () => {
  const page = await open();
  await page.show(ANIMATED);
  const busy = await page.show(input("busy"));
  await page.evaluate(() => {
    window.said = "";
    setInterval(() => {
      for (const card of cards()) said += part(".notices", card)?.textContent ?? "";
    }, 50);
  });
  await busy.widget.getByRole("button").click();
  await busy.widget.getByText(/batch [5-8]/).waitFor({ timeout: 60_000 });
  assert.equal(await page.evaluate(() => said), "");
  await page.reload();
  await page.show(input("busy"));
  assert.deepEqual(await verdicts(page), [""]);
});

test("a duplicated tab holds nothing", async () => {
  const page = await open();
  await page.show(LOAN, { "widget-id": "loan" });
  const [copy, note] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate(() => window.open(location.href) && sessionStorage["inlay:suspect"]),
  ]);
  assert.ok(note);
  await copy.waitForFunction(() => window.show);
  await copy.evaluate((source) => void show(source, { "widget-id": "loan" }), LOAN);
  await new Card(copy, copy.locator("inlay-widget")).widget.getByText("23 months").waitFor();
});
