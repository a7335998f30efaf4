// `viz-stat`, `viz-slider`, `viz-tabs` and `viz-chart`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { PNG } from "pngjs";
import { share, testEach, useChat } from "./support/browser.ts";
import { openFile } from "./support/files.ts";
import { click, ID, notices, reload, valuesOf } from "./support/restoring.ts";
import { until } from "./support/server.ts";
import { json } from "./support/streaming.ts";

const open = useChat();
const LIGHT = { ...ID, theme: "light" };
const isFirstSeries = (r, g, b) => r === 0x4b && g === 0x62 && b === 0xdd;
const chart = (attributes, rows = "Month,Sales\nJan,120\nFeb,3450\n") =>
  `<viz-chart id=c ${attributes}>\n${rows}</viz-chart>`;
const LOAN = `<viz-stat id=total label=Total note="a year"></viz-stat>
<viz-slider name=rate label=Rate min=0 max=10 step=0.1 value=4.2 suffix=%></viz-slider>
<viz-tabs><section title=Chart><viz-chart id=c label=Owed prefix=£></viz-chart></section>
<section title=Terms><p>No fee</p></section></viz-tabs>
<script>const state = inlay.state();
function render() { total.textContent = "£" + (state.rate * 100).toFixed(); c.rows = [{ Year: "First", Owed: state.rate }] }
oninput = render; render()</script>`;

/** Waits for the table that a screen reader gets. */
async function hasRows(card, expected) {
  const read = () =>
    card.widget
      .locator("viz-chart tr")
      .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent).join("|")));
  await until(async () => isDeepStrictEqual(await read().catch(() => []), expected)).catch(async () =>
    assert.deepEqual(await read(), expected),
  );
}

test("a chart grows by whole rows as it streams, with no script running, and stays when cut", async () => {
  const card = await (await open()).add(LIGHT);
  const start = `<script>document.title="ran"</script><viz-stat label=Peak>9</viz-stat><viz-chart prefix=$>\nMonth,Sales\nJan,120\nFeb,34`;
  await card.call("push", json(start).slice(0, -2));
  await hasRows(card, ["Month|Sales", "Jan|$120"]);
  await card.widget.getByText("Peak").waitFor();
  await card.call("push", "50\\nMar,7");
  await card.call("cut");
  await card.says("Cut short");
  await hasRows(card, ["Month|Sales", "Jan|$120", "Feb|$3,450"]);
  await until(async () => share(await card.picture(), isFirstSeries) > 0.02);
  assert.equal(await card.inside(() => document.title), "");
});

test("a call that is not accepted yet shows its chart's last row", async () => {
  const card = await (await open()).add();
  await card.call("push", json(chart("", "x,y\na,1\nb,2")));
  await hasRows(card, ["x|y", "a|1", "b|2"]);
});

test("a slider sets the state before its event, and the work survives a reload and a download", async (t) => {
  let card = await (await open()).show(LOAN, LIGHT);
  assert.deepEqual(card.findings, []);
  await card.widget.getByText("£420").waitFor();
  await card.widget.getByRole("slider", { name: "Rate" }).press("ArrowRight");
  await card.widget.getByText("£430").waitFor();
  await hasRows(card, ["Year|Owed", "First|£4.30"]);
  await card.widget.getByRole("tab", { name: "Chart" }).press("ArrowRight");
  await card.widget.getByText("No fee").waitFor();

  card = await reload(card, LOAN, LIGHT);
  await card.widget.getByText("£430").waitFor();
  await card.widget.getByText("No fee").waitFor();
  assert.deepEqual([(await valuesOf(card)).Rate, await notices(card)], ["4.3%", ""]);

  card = await openFile(t, card.page, await card.download("Download HTML"));
  await card.widget.getByRole("tab", { name: "Chart" }).click();
  await hasRows(card, ["Year|Owed", "First|£4.30"]);
});

test("a slider and named steps follow their keys", async () => {
  const card = await (await open()).show(
    `<viz-slider name=n label=Count max=9 value=1></viz-slider><button onclick="state.n=7;state.step=0">Set</button>
<viz-tabs steps name=step><section title=Boil>Water</section><section title=Brew>Leaves</section></viz-tabs>
<script>const state = inlay.state()</script>`,
  );
  await click(card, "Next");
  await card.widget.getByText("Leaves").waitFor();
  assert.equal(await card.inside(() => state.step), 1);
  await click(card, "Set");
  await card.widget.getByText("Water").waitFor();
  assert.equal(await card.widget.getByRole("slider").inputValue(), "7");
});

test("a PNG and a file with no script show the parts", async (t) => {
  const card = await (await open()).show(`<viz-stat label=Peak>9</viz-stat>${chart("")}`, LIGHT);
  const png = PNG.sync.read((await card.download("Download PNG")).bytes);
  assert.ok(share(png, isFirstSeries) > 0.02);
  const file = await openFile(t, card.page, await card.download("Download HTML"));
  await until(async () => share(PNG.sync.read(await file.screenshot()), isFirstSeries) > 0.005);
});

test("the digest says what a chart and a figure show", async () => {
  const page = await open();
  await page.show(`<viz-stat label=Peak>9</viz-stat>${chart("label=Orders")}`);
  const digest = await page.evaluate(() => card.seen.digest);
  assert.match(digest, /“Orders” “Sales”: Jan = 120; Feb = 3,450 \| Peak: 9/);
});

testEach(
  open,
  "each kind of chart is drawn with no finding at 320 px",
  {
    row: "type=row",
    line: 'type=line mark="2021|Launch" band="2020|2021|Before" target="2|Goal" x-title=Year y-title=Units',
    area: "type=area stacked min=0 max=9",
    scatter: "type=scatter",
    pie: "type=pie",
    "bars with a line": "line=b line-suffix=%",
  },
  async (page, attributes) => {
    const card = await page.show(chart(attributes, "x,a,b\n2020,1,2\n2021,3,\n2022,2,4\n"), LIGHT);
    assert.deepEqual(card.findings, []);
    assert.ok(share(await card.picture(), isFirstSeries) > 0);
    assert.equal(await card.inside((root) => root.scrollWidth - root.clientWidth), 0);
  },
  { width: 320 },
);

test("a scatter of names and two numbers has the first number along x", async () => {
  const card = await (await open()).show(chart("type=scatter", "Land,GDP,Life\nPeru,7,73\nChad,1,53\n"));
  await hasRows(card, ["GDP|Life", "7 (Peru)|73", "1 (Chad)|53"]);
});

testEach(
  open,
  "a bad row or attribute is a finding",
  {
    "a word for a number": [chart("", "x,y\na,1\nb,lots\n"), /row 2, column 2 is not a number/],
    "a comma in a number": [chart("", "x,y\na,1,200\n"), /row 1 has 3 cells/],
    "no rows": [chart("", ""), /it has no rows/],
    "an unknown type": [chart("type=radar"), /type must be one of/],
    "an unknown attribute": [chart("colour=red"), /no attribute colour/],
    "a mark that is nowhere": [chart('mark="Dec|End"'), /mark must be/],
    "a value past the end": ["<viz-slider label=a max=5 value=9></viz-slider>", /between min and max/],
    "a figure with no end tag": [
      '<viz-stat id=a label=a /><script>a.textContent = "1"</script>',
      /needs its end tag/,
    ],
    "an invented part": ["<viz-gauge>7</viz-gauge>", /no such part/],
  },
  async (page, [source, expected]) => {
    const { findings } = await page.show(source);
    assert.match(findings.find(({ code }) => code === "bad-part")?.message ?? "", expected);
  },
);

test("an app sets the series' colour, the button's colour and the radius", async () => {
  const page = await open();
  await page.addStyleTag({
    content: "main{--inlay-series-1:#a01010;--inlay-button:#105010;--inlay-radius:2px}",
  });
  const card = await page.show(`${chart("")}<button id=b aria-pressed=true>On</button>`, LIGHT);
  assert.ok(share(await card.picture(), (r, g, b) => r === 0xa0 && g === 0x10 && b === 0x10) > 0.02);
  const got = await card.inside((root) => [
    getComputedStyle(root).getPropertyValue("--color-background-inverse"),
    getComputedStyle(b).borderRadius,
  ]);
  assert.deepEqual(got, ["#105010", "2px"]);
});

test("a chart reads the chosen columns of the call's data, and its table keeps the cents", async () => {
  const page = await open();
  const sources = [{ name: "sales", reference: "a.csv", text: "Shop;Units;Sum\nA;1;1.234,50\nB;2;7,00\n" }];
  const card = await page.add();
  await card.call("push", json('<viz-chart data=sales columns="Shop,Sum" prefix=€></viz-chart>'));
  await card.call("accept", { resultSeq: 1, sources });
  await hasRows(card, ["Shop|Sum", "A|€1,234.50", "B|€7"]);
});

test("a chart's x keeps its unit, and a line in another unit has its own axis", async () => {
  const page = await open();
  const text = "Rate,Payment,Share\n3%,$1265,12%\n7%,$1432,15%\n";
  for (const source of [chart("line=Share", text), "<viz-chart line=Share data=loan></viz-chart>"]) {
    const card = await page.add();
    await card.call("push", json(source));
    await card.call("accept", { resultSeq: 1, sources: [{ name: "loan", reference: "a.csv", text }] });
    await hasRows(card, ["Rate|Payment|Share", "3%|$1,265|12%", "7%|$1,432|15%"]);
    await card.widget.getByText("Share →").waitFor();
  }
});

test("a chart shows the same figures from a file as from its own text, with no digit lost", async () => {
  const page = await open();
  const text = "Land,Share,Fuel,Rate\nA,12.5%,$1.749,1.0842\nB,7%,$1.75,0.3333333333\n";
  for (const source of [chart("", text), "<viz-chart data=prices></viz-chart>"]) {
    const card = await page.add();
    await card.call("push", json(source));
    await card.call("accept", { resultSeq: 1, sources: [{ name: "prices", reference: "a.csv", text }] });
    await hasRows(card, ["Land|Share|Fuel|Rate", "A|12.5%|$1.749|1.0842", "B|7%|$1.75|0.333"]);
  }
});

test("under forced colours a chart and a drawing show, and have no finding", async () => {
  const page = await open({ forcedColors: "active" });
  const drawing =
    '<svg viewBox="0 0 600 60"><g class="c-blue"><rect width="200" height="50"/><text x="20" y="30">Label</text></g></svg>';
  const card = await page.show(chart("label=Sales") + drawing);
  assert.deepEqual(card.findings, []);
  assert.ok(share(await card.picture(), (r, g, b) => r + g + b < 600) > 0.02);
});

test("a dark card keeps its background on paper", async () => {
  const page = await open();
  const card = await page.show("<p>Pale text</p>", { theme: "dark" });
  await page.emulateMedia({ media: "print" });
  assert.ok(share(await card.picture(), (r, g, b) => r + g + b < 120) > 0.9);
});
