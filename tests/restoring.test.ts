import assert from "node:assert/strict";
import { test } from "node:test";
import { useChat } from "./support/browser.ts";
import { click, comesBack, ID, input, notices, reload, saved, snapshot, work } from "./support/restoring.ts";
import { until } from "./support/server.ts";
import { reachesStore, readDatabase } from "./support/store.ts";

const open = useChat();
const texts = async (card, ...all) => {
  for (const text of all) await click(card, text);
};

const WORK = {
  "a quiz": [
    input("quiz.html"),
    (card) => texts(card, "Paris", "Next", "4", "Next", "Jupiter"),
    /score 3\/3/,
  ],
  "a choice made with a button": [
    input("loan.html"),
    async (card) => {
      await click(card, "Months");
      await card.widget.locator("#term").fill("48");
      await card.widget.locator("#amt").fill("20000");
    },
    /\$460\.59/,
  ],
  "a list that stores itself": [
    input("stored-list.html"),
    (card) => texts(card, "Buy milk", "Active"),
    /Buy milk \[done\]/,
  ],
  "dice, timers, dates and editable text": [
    `<button id=r>Roll</button><p id=o></p><div contenteditable id=e>x</div><script>
    r.onclick = async () => { e.focus(); for (let i = 0; i < 5; i++) { await new Promise(f => setTimeout(f, 10)); o.textContent = Math.random() }
      o.textContent += ' ' + first + ' ' + pressed + ' done' };
    const first = Math.random() + crypto.randomUUID(); let pressed; r.onmousedown = () => { pressed = new Date().toISOString() + performance.now() }</script>`,
    async (card) => {
      await click(card, "Roll");
      await card.widget.getByText("done").waitFor();
      await card.widget.locator("#e").pressSequentially("ab\nc");
    },
    /done/,
  ],
  "a drawing, and a row that is edited in place": [
    `<canvas id=c width=300 height=80></canvas><ul id=l><li>old</li></ul><script>
    const x = c.getContext('2d'); c.onpointerdown = e => c.setPointerCapture(e.pointerId);
    c.onpointermove = e => e.buttons && x.fillRect(e.offsetX, e.offsetY, 4, 4);
    l.ondblclick = ({target}) => { const i = document.createElement('input'); target.replaceChildren(i); i.focus();
      i.onkeydown = e => { if (e.key == 'Enter') i.blur() }; i.onblur = () => { target.textContent = i.value } }</script>`,
    async (card) => {
      const at = (x, y) => ({ position: { x, y } });
      await card.widget.locator("#c").hover(at(5, 5));
      await card.page.mouse.down();
      await card.page.mouse.move(200, 100, { steps: 9 });
      await card.page.mouse.up();
      await card.widget.getByText("old").dblclick();
      await card.page.keyboard.type("new\n");
    },
    /new/,
  ],
};

for (const [name, [source, act, outcome]] of Object.entries(WORK)) {
  test(`${name} comes back exactly as it was left`, async () => {
    const card = await (await open()).show(source, ID);
    await act(card);
    const { got, wanted } = await comesBack(card, source);
    assert.deepEqual(got, wanted);
    assert.match(got[0].text, outcome);
  });
}

test("a widget that keeps moving comes back with its rows and fields, and says what started again", async () => {
  const page = await open();
  for (const name of ["clocklist", "pomo"]) {
    const id = { "widget-id": name };
    let card = await page.show(work(name), id);
    if (name === "pomo") await click(card, "Start");
    for (const text of ["Tea", "第二"]) await card.widget.locator("#t").pressSequentially(`${text}\n`);
    await card.widget.getByLabel("Tea").check();
    await card.widget.locator("#t").pressSequentially("half");
    await reachesStore(page, 'isMoving\\":true', name);
    card = await reload(card, work(name), id);
    await card.widget.getByText("第二").waitFor();
    assert.deepEqual(
      [
        await card.widget.getByLabel("Tea").isChecked(),
        await card.widget.locator("#t").inputValue(),
        await notices(card),
      ],
      [true, "half", "This widget’s moving parts started again."],
    );
  }
});

test("a widget that cannot be replayed keeps its fields, offers the rows that it still showed, and has a copy", async () => {
  const source = `${work("list")}<p id=luck></p><script>luck.append(crypto.getRandomValues(new Uint32Array(2)))</script>`;
  const page = await open({ permissions: ["clipboard-read", "clipboard-write"] });
  let card = await page.show(source, ID);
  for (const text of ["Deleted", "第二"]) await card.widget.locator("#t").pressSequentially(`${text}\n`);
  await card.widget.locator("li", { hasText: "Deleted" }).getByRole("button").click();
  await card.widget.locator("#t").pressSequentially("half");
  await until(async () => (await page.evaluate(readDatabase))["inlay:still:w"]?.includes('value="half"'));
  card = await reload(card, source);
  await card.says("so it restarted");
  assert.equal(await card.widget.locator("#t").inputValue(), "half");
  await card.button("Copy").click();
  await card.says("Copied");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "Add an item: 第二");
  await card.button("As you left it").click();
  await card.widget.getByText("2 left of 2").waitFor();
  await card.button("Run").click();
  await card.widget.getByText("1 left of 1").waitFor();
});

test("Enter that ends a composition is replayed as such, and an empty style changes nothing", async () => {
  const source = `<input id=a onkeydown="if(event.key=='Enter'&&!event.isComposing){o.append(value+';');value=''}"><p id=o></p>`;
  const page = await open();
  const card = await page.show(source, ID);
  await card.widget.locator("input").fill("山");
  await card.inside(() => {
    a.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", isComposing: true, bubbles: true }));
    a.setAttribute("style", "");
  });
  await card.widget.locator("input").pressSequentially("川\n");
  await reachesStore(page, "look");
  const { got, wanted } = await comesBack(card, source);
  assert.deepEqual(got, wanted);
  assert.equal(got[0].text.trim().length, 3);
});

test("a replay sends, opens, saves, copies and asks nothing", async () => {
  const source = `<button id=b>Go</button><p id=o></p><script>b.onclick = async () => { open('https://example.com'); alert('Hi');
    Object.assign(document.createElement('a'), { href: 'data:,x', download: 'x' }).click(); await navigator.clipboard.writeText('old');
    o.textContent = 'queued ' + (await sendPrompt('more')).queued }</script>`;
  const page = await open({ permissions: ["clipboard-read", "clipboard-write"] });
  const card = await page.show(source, ID);
  await click(card, "Go");
  await card.widget.getByText("queued true").waitFor();
  await page.evaluate(() => navigator.clipboard.writeText("newer"));
  const { got, wanted } = await comesBack(card, source);
  assert.deepEqual(got, wanted);
  assert.deepEqual(
    [await page.sent(), await page.evaluate(() => navigator.clipboard.readText())],
    [[], "newer"],
  );
});

test("a field that was not left still gets its change event, and start-up storage is saved", async () => {
  const source = `<input id=i onchange="o.textContent='changed '+value"><p id=o>none</p><p id=s></p>
    <script>s.textContent = 'run ' + (localStorage.runs = +(localStorage.runs ?? 0) + 1)</script>`;
  let card = await reload(await (await open()).show(source, ID), source);
  await card.widget.locator("#i").pressSequentially("48");
  card = await reload(card, source);
  await click(card, "run 2");
  await card.widget.getByText("changed 48").waitFor();
});

test("a long text outlasts the journal's limit", async () => {
  const source =
    "<textarea oninput='o.textContent=value.length'></textarea><p id=o></p><button onclick=''>Go</button>";
  let card = await (await open()).show(source, ID);
  await card.widget.locator("textarea").fill("word ".repeat(4000));
  await card.page.keyboard.type("and twenty more keys");
  card = await reload(card, source);
  assert.deepEqual([await card.widget.locator("p").textContent(), await notices(card)], ["20020", ""]);
  for (const word of ["essay ", "novel ", "verse "]) {
    await card.widget.locator("textarea").fill(word.repeat(70_000));
    await card.widget.locator("textarea").blur();
  }
  await reachesStore(card.page, 'steps\\":[]');
  card = await reload(card, source);
  assert.deepEqual([await card.widget.locator("p").textContent(), await notices(card)], ["420000", ""]);
});

test("two tabs keep each other's entries, and the latest wins a field that both set", async () => {
  const source = `<label>A <input id=a></label><label>B <input id=b></label><button id=p onclick="o.textContent++">More</button><p id=o>0</p><script></script>`;
  const page = await open();
  const other = await open({ beside: page });
  const [first, second] = [await page.show(source, ID), await other.show(source, ID)];
  await click(second, "More");
  await second.widget.locator("#b").fill("from the second");
  await reachesStore(page, "from the second");
  await first.widget.locator("#a").fill("from the first");
  await reachesStore(other, "from the first");
  let back = await reload(first, source);
  const seen = await snapshot(back);
  assert.deepEqual(
    [seen.values, seen.text.at(-1), await notices(back)],
    [["from the first,false", "from the second,false"], "1", ""],
  );

  await back.widget.locator("#b").fill("rival");
  await reachesStore(other, "rival");
  await second.widget.locator("#b").fill("latest");
  back = await reload(second, source);
  assert.deepEqual((await snapshot(back)).values, ["from the first,false", "latest,false"]);
});

test("a version 1 record never rewrites the list that the widget stored", async () => {
  const page = await open();
  const tasks = JSON.stringify([true, false, false].map((d, index) => ({ t: `Task ${index}`, d })));
  const controls = [
    ["#new 0", "half typed"],
    ["input checkbox  0", false],
    ["input checkbox  1", false],
  ];
  const widget = JSON.stringify({ controls, local: [["tasks", tasks]], session: [] });
  await page.evaluate(
    (widget) => localStorage.setItem("inlay:widget:w", JSON.stringify({ version: 1, widget })),
    widget,
  );
  const card = await page.show(input("stored-list.html"), ID);
  await card.says(/You had entered:.*half typed/s);
  await card.widget.getByText("Task 0 [done], Task 1, Task 2").waitFor();
});

test("a widget that copied the theme's colours is drawn again with its work, or else keeps a backdrop", async () => {
  const page = await open();
  const count = "<button onclick='this.textContent++'>0</button>";
  const ticking = "<p id=t></p><script>setInterval(() => t.textContent = Date.now(), 100)</script>";
  const shown = [];
  for (const source of [
    input("canvas-ink.html"),
    input("computed-ink.html"),
    input("computed-ink.html") + ticking,
  ]) {
    shown.push(await page.show(source + count, { theme: "light" }));
    await shown.at(-1).widget.locator("button").click();
  }
  await page.evaluate(() => cards().map((card) => card.setAttribute("theme", "dark")));
  const inks = (card) =>
    card.inside(() => {
      const data = document.querySelector("canvas")?.getContext("2d").getImageData(0, 0, 640, 160).data;
      const ink = data
        ? data[data.findIndex((value, at) => at % 4 === 3 && value === 255) - 3]
        : getComputedStyle(document.querySelector("text")).fill.match(/\d+/)[0];
      return `${ink > 128 ? "light" : "dark"} on ${getComputedStyle(document.documentElement).backgroundColor}`;
    });
  const clear = "light on rgba(0, 0, 0, 0)";
  for (const [index, wanted] of [clear, clear, "dark on rgb(255, 255, 255)"].entries()) {
    await until(async () => (await inks(shown[index]).catch(String)) === wanted);
    assert.deepEqual(
      [await shown[index].widget.locator("button").textContent(), await notices(shown[index])],
      ["1", ""],
    );
  }
});

test("a widget that is opened out of sight is restored once it has a size", async () => {
  const source = `<button onclick="o.textContent = width > 0">Measure</button><p id=o></p><script>const width = innerWidth</script>`;
  const page = await open();
  const first = await page.show(source, ID);
  await click(first, "Measure");
  await saved(first);
  await page.clear();
  await page.evaluate(([source, id]) => show(source, id).parentNode.setAttribute("hidden", ""), [source, ID]);
  const card = await page.latest();
  await card.widget.getByText("Measure").waitFor({ state: "attached" });
  await page.evaluate(() => document.querySelector("main").removeAttribute("hidden"));
  await card.widget.getByText("true").waitFor();
  await card.reaches("ready");
  assert.equal(await notices(card), "");
});
