import assert from "node:assert/strict";
import { test } from "node:test";
import { useChat } from "./support/browser.ts";
import { until } from "./support/server.ts";

const open = useChat();

/** The height once it has not changed for 30 animation frames. */
function settled(card) {
  return card.host.evaluate(async (card) => {
    const height = () => card.shadowRoot.querySelector(".stage").offsetHeight;
    for (let frame = 0, still = 0, last = 0; frame < 600; frame++, last = height()) {
      await nextFrame();
      still = height() === last ? still + 1 : 0;
      if (still === 30) return last;
    }
    throw new Error("The height never settled.");
  });
}

for (const [name, source, least, most] of [
  [
    "a viewport-high app with more below",
    '<div style="min-height:100vh;padding:8px">x</div><p>y</p>',
    500,
    530,
  ],
  [
    "percentage heights",
    '<style>html,body{height:100%;margin:0}</style><div style="height:calc(100% - 1px)">x</div>',
    480,
    480,
  ],
  [
    "viewport units in a nested rule",
    "<style>@media all{div{height:calc(110dvh + 2px)}}</style><div>x</div>",
    530,
    530,
  ],
  [
    "a canvas sized from innerHeight",
    "<canvas id=c></canvas><script>(onresize=()=>{c.height=innerHeight+20;c.getContext('2d')})()</script>",
    500,
    510,
  ],
  [
    "a scene that only fills its frame",
    '<div style="position:fixed;inset:0;background:teal"></div>',
    480,
    480,
  ],
  [
    "content that follows the frame by script",
    "<div id=d>x</div><script>setInterval(()=>d.style.height=visualViewport.height+30+'px',20)</script>",
    24,
    600,
  ],
  ["a huge height", '<div style="height:1000000px">x</div>', 4000, 4000],
]) {
  test(`${name} settles, and returns there after fullscreen`, async () => {
    const card = await (await open()).show(source);
    const height = await settled(card);
    assert.ok(height >= least && height <= most, `${height}`);
    if (name.includes("by script")) return;
    await card.button("Fullscreen").click();
    await card.hasHeight((now) => now > 800 && now < 900);
    await card.button("Exit fullscreen").click();
    assert.equal(await settled(card), height);
  });
}

for (const [name, popup, show, hide] of [
  ["content", '<div id=p hidden style="height:300px">x</div>', "p.hidden=false", "p.hidden=true"],
  [
    "a menu",
    '<div style="position:relative"><div id=p style="position:absolute;height:300px;visibility:hidden">x</div></div>',
    "p.style.visibility=''",
    "p.style.visibility='hidden'",
  ],
  ["a dialog", '<dialog id=p><div style="height:300px">x</div></dialog>', "p.showModal()", "p.close()"],
  [
    "a centred overlay",
    '<div id=o style="position:fixed;inset:0;display:none;place-items:center"><div id=p style="height:300px">x</div></div>',
    "o.style.display='grid'",
    "o.style.display='none'",
  ],
]) {
  test(`the card grows for ${name}, and shrinks again`, async () => {
    const card = await (await open()).show(`<button onclick="${show}">open</button>${popup}`);
    const closed = await settled(card);
    assert.ok(closed < 40, `${closed}`);
    await card.widget.getByRole("button").click();
    await until(() =>
      card.inside(
        () =>
          p.getBoundingClientRect().top >= 0 &&
          p.getBoundingClientRect().bottom <= visualViewport.height &&
          p.clientHeight >= 300,
      ),
    );
    assert.ok((await settled(card)) < 420);
    await card.inside((_, hide) => window.Function(hide)(), hide);
    await card.hasHeight((now) => now === closed);
  });
}

test("a reopened card has its height from the first frame, before the WASM has loaded", async () => {
  const page = await open();
  const source = "<div id=d>x</div><script>d.style.height='333px'</script>";
  const { height } = await (await page.show(source, { "widget-id": "a" })).host.boundingBox();
  await page.reload();
  const heights = await page.evaluate(async (source) => {
    const [card, seen] = [show(source, { "widget-id": "a" }), new Set()];
    while (card.reports.length === 0) {
      await nextFrame();
      seen.add(card.offsetHeight);
    }
    return [...seen];
  }, source);
  assert.deepEqual(heights, [height]);
});

test("a log that grows a line at a time is not taken for a loop", async () => {
  const card = await (await open()).show(
    `<div id=d></div><script>let n=0;(function add(){d.innerHTML+='<div style="height:30px">line</div>';if(++n<13)setTimeout(add,80)})()</script>`,
  );
  await card.hasHeight((height) => height === 390);
});

test("the text under a card that is half scrolled away stays put as the card grows or shows a notice", async () => {
  const page = await open();
  const card = await page.show(
    "<div id=d style='height:200px'>x</div><script>onmessage=()=>{d.style.height='500px';alert('Grown')}</script>",
  );
  const place = () =>
    page.evaluate(() => Math.round(document.querySelector("#below").getBoundingClientRect().top));
  await page.evaluate(async () => {
    card.insertAdjacentHTML("afterend", "<p id=below style='height:3000px'>Below</p>");
    scrollTo(0, 150);
    await nextFrame();
  });
  const before = await place();
  await page.evaluate(() => part("iframe").contentWindow.frames[0].postMessage("", "*"));
  await card.hasHeight((now) => now >= 500);
  await card.says("Grown");
  assert.equal(await place(), before);
});

test("the bar of a question does not cover a widget that ends at the foot of the window", async () => {
  const page = await open();
  const card = await page.show("<div style='height:300px'>x</div>");
  await page.evaluate(() => {
    card.remote = { ...card.remote, ask: async () => ({ queued: true }) };
    card.style.margin = "2000px 0";
    card.scrollIntoView({ block: "end" });
  });
  await card.button("Ask about a part").click();
  await card.host.locator(".asking").waitFor();
  const gap = () =>
    part(".asking").getBoundingClientRect().top - part(".stage").getBoundingClientRect().bottom;
  await until(async () => (await page.evaluate(gap)) >= 0);
});
