// Input that a replay must either reproduce or own up to.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useChat } from "../support/browser.ts";
import { click, comesBack, ID, notices, reload } from "../support/restoring.ts";
import { until } from "../support/server.ts";

const open = useChat();
const atRest = (page) => until(() => page.evaluate(() => localStorage["inlay:widget:w"]?.includes("look")));

test("a click on a bar sets the same value at another width, or the widget restarts", async () => {
  for (const [event, isKept] of [
    ["onclick", true],
    ["onpointerdown", false],
  ]) {
    const source = `<div id=b style="height:30px"><div id=f style="height:30px;width:0;background:red;pointer-events:none"></div></div>
      <script>b.${event} = e => f.style.width = Math.round(e.clientX / b.offsetWidth * 100) + '%'</script>`;
    const page = await open();
    let card = await page.show(source, ID);
    await card.widget.locator("#b").click({ position: { x: 300, y: 9 } });
    await atRest(page);
    await page.setViewportSize({ width: 420, height: 900 });
    card = await reload(card, source);
    const seen = [await card.inside(() => f.style.width), /restarted/.test(await notices(card))];
    assert.deepEqual(seen, isKept ? ["44%", false] : ["0px", true]);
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

test("a field that is emptied before the question still gives its text", async () => {
  const card = await (await open()).show(
    `<input id=n><button onclick="const v=n.value;n.value='';if(confirm('Add?'))o.append('added '+v)">Add</button><p id=o></p>`,
  );
  await card.widget.locator("#n").fill("milk");
  await click(card, "Add");
  await card.button("OK").click();
  await card.widget.getByText("added milk").waitFor();
});
