// Input that a replay must either reproduce or own up to.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useChat } from "../support/browser.ts";
import {
  click,
  comesBack,
  ID,
  notices,
  reload,
  saved,
  showEdited,
  snapshot,
  work,
} from "../support/restoring.ts";
import { until } from "../support/server.ts";
import { reachesStore } from "../support/store.ts";

const open = useChat();
const atRest = (page) => reachesStore(page, "look");

test("a click on a bar sets the same value at another width", async () => {
  for (const event of ["onclick", "onpointerdown"]) {
    const source = `<div id=b style="height:30px"><div id=f style="height:30px;width:0;background:red;pointer-events:none"></div></div>
      <script>b.${event} = e => f.style.width = Math.round(e.clientX / b.offsetWidth * 100) + '%'</script>`;
    const page = await open();
    let card = await page.show(source, ID);
    await card.widget.locator("#b").click({ position: { x: 300, y: 9 } });
    await atRest(page);
    await page.setViewportSize({ width: 420, height: 900 });
    card = await reload(card, source);
    const seen = [await card.inside(() => f.style.width), /restarted/.test(await notices(card))];
    assert.deepEqual(seen, ["44%", false]);
  }
});

test("another theme is no excuse for another picture", async () => {
  const source = `<button onclick="x.fillStyle='var(--color-text-primary)';x.fillText(crypto.getRandomValues(new Uint32Array(1)),9,20)">Draw</button>
    <canvas id=c></canvas><script>const x = c.getContext('2d')</script>`;
  const page = await open();
  const card = await page.show(source, { ...ID, theme: "light" });
  await click(card, "Draw");
  await atRest(page);
  await page.reload();
  await (await page.show(source, { ...ID, theme: "dark" })).says("restarted");
});

test("the caret, the wheel and an awaited animation are replayed", async () => {
  const source = `<input id=i><button id=p>Insert</button><p id=o>log</p><script>
    p.onclick = async () => { i.setRangeText('π'); await p.animate({ opacity: [0, 1] }, 30).finished; o.append(' faded') };
    o.onwheel = e => o.append(' wheel' + e.deltaY);</script>`;
  const page = await open();
  const card = await page.show(source, ID);
  await card.widget.locator("#i").pressSequentially("2*()");
  await page.keyboard.press("ArrowLeft");
  await click(card, "Insert");
  await card.widget.getByText("faded").hover();
  await page.mouse.wheel(0, 40);
  await card.widget.getByText("wheel").waitFor();
  const { got, wanted } = await comesBack(card, source);
  assert.deepEqual(got, wanted);
  assert.deepEqual(got[0].values, ["2*(π),false"]);
});

async function stroke(card, index) {
  const { x, y } = await card.widget.locator("canvas").boundingBox();
  await card.page.mouse.move(x + 20 + 12 * index, y + 20);
  await card.page.mouse.down();
  await card.page.mouse.move(x + 60 + 12 * index, y + 200, { steps: 30 });
  await card.page.mouse.up();
}

test("a sketch of many strokes comes back, after fullscreen and at another width", async () => {
  const page = await open();
  let card = await page.show(work("draw"), ID);
  for (let index = 0; index < 30; index++) await stroke(card, index);
  await atRest(page);
  const { canvases } = await snapshot(card);
  for (const name of ["Fullscreen", "Exit fullscreen"]) await card.button(name).click();
  await page.setViewportSize({ width: 420, height: 900 });
  card = await reload(card, work("draw"));
  assert.deepEqual([(await snapshot(card)).canvases, await notices(card)], [canvases, ""]);
});

function stopsMoving(card) {
  return until(async () => {
    const { canvases } = await snapshot(card);
    await atRest(card.page);
    return canvases[0] === (await snapshot(card)).canvases[0];
  });
}

test("a chart that was clicked comes back at another width", async () => {
  for (const name of ["chart", "echart"]) {
    const page = await open();
    let card = await page.show(work(name), ID);
    await card.widget.locator("select").selectOption({ index: 1 });
    // Whether a click hits the edge of a growing bar turns on milliseconds, which no replay has.
    await stopsMoving(card);
    await card.widget.locator("canvas").click();
    await page.mouse.move(1, 1);
    await stopsMoving(card);
    await page.setViewportSize({ width: 420, height: 900 });
    card = await reload(card, work(name));
    assert.deepEqual(
      [await card.inside(() => document.querySelector("select").selectedIndex), await notices(card)],
      [1, ""],
    );
  }
});

test("a picture that lost its frames halfway through an animation comes back", async () => {
  const source = `<button id=b>Grow</button><canvas id=c></canvas><script>b.onclick = () => {
    const [pen, start] = [c.getContext('2d'), Date.now()];
    const draw = () => {
      pen.reset();
      if (Date.now() > start + 1500) return;
      pen.fillText(crypto.getRandomValues(new Uint32Array(1)), 9, 20);
      requestAnimationFrame(draw);
    };
    draw();
  }</script>`;
  const page = await open();
  let card = await page.show(source, ID);
  await click(card, "Grow");
  await page.evaluate(() => document.body.style.setProperty("margin-top", "5000px"));
  // The widget's own timers run in order with the runtime's, which has by then seen it hold still.
  await card.inside(() => new Promise((resolve) => setTimeout(resolve, 1000)));
  card = await reload(card, source);
  assert.equal(await notices(card), "");
});

test("a simulation that ran long and was paused keeps its settings, and is still paused", async () => {
  const page = await open();
  let card = await page.show(work("sim"), ID);
  await card.widget.getByLabel("Length").fill("170");
  await card.inside(async () => {
    for (let frame = 0; frame < 320; frame++) await new Promise(requestAnimationFrame);
  });
  await click(card, "Pause");
  card = await reload(card, work("sim"));
  await card.widget.getByText("Play").waitFor();
  assert.deepEqual(await card.call("values"), [{ label: "Length", value: "170 cm" }]);
  assert.equal(await notices(card), "This widget’s moving parts started again.");
});

test("a form of 600 fields is kept whole", async () => {
  const source = Array.from({ length: 600 }, (_, index) => `<label>Item ${index} <input></label>`).join("");
  let card = await (await open()).show(source, ID);
  await card.inside(async () => {
    for (const [index, field] of document.querySelectorAll("input").entries()) {
      field.value = `text ${index}`;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });
  // That keeps the frame busy for so long that `values()` may not wait for it.
  await until(async () => (await saved(card)).length === 600);
  card = await showEdited(await reload(card, source), `<h3>Stock</h3>${source}`);
  const values = await card.call("values");
  assert.deepEqual([values.length, values.at(-1)], [600, { label: "Item 599", value: "text 599" }]);
});
