// What the report says of broken widgets and of sound ones, and when it says it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { testEach, useChat } from "../support/browser.ts";
import { BROKEN, SOUND, tag } from "../support/cases.ts";
import { until } from "../support/server.ts";

const open = useChat();
const faults = (findings) =>
  findings.filter(({ severity }) => severity === "fault").map(({ code, message }) => `${code}: ${message}`);
const kinds = (findings) => findings.map(({ code, severity }) => `${severity} ${code}`);

testEach(open, "a broken widget has a fault", BROKEN, async (page, [source, expected]) => {
  const found = faults((await page.show(source)).findings);
  assert.match(found[0] ?? "", expected, found.join("\n"));
});

test("what is sound has no finding, in either theme", async () => {
  const [page, alarms] = [await open(), []];
  for (const [name, source] of Object.entries(SOUND)) {
    for (const theme of ["light", "dark"]) {
      const { findings } = await page.show(source, { theme });
      alarms.push(...findings.map(({ message }) => `${name}, ${theme}: ${message}`));
      await page.clear();
    }
  }
  assert.deepEqual(alarms, []);
});

test("a clipped label on a fill is clipped, and not faint", async () => {
  const card = await (await open()).show(readFileSync("tests/inputs/report/clipped-on-a-fill.html", "utf8"));
  assert.deepEqual(kinds(card.findings), ["fault clipped-text"]);
});

test("a slight miss is a note", async () => {
  const card = await (await open()).show(
    '<p style="color:#aaa">faint</p><p style="font-size:8.5px">small</p>',
  );
  assert.deepEqual(kinds(card.findings), ["note tiny-text", "note low-contrast"]);
});

test("an error about the user's input is no fault, and a mistake in the code still is", async () => {
  const card = await (await open()).show(
    `<button onclick="try{JSON.parse('{')}catch(e){console.error(e)}">a</button><button onclick="try{null.x}catch(e){console.error(e)}">b</button>`,
  );
  for (const name of ["a", "b"]) await card.widget.getByRole("button", { name }).click();
  assert.match(faults(await card.report(1)).join("\n"), /^script-error: Caught and logged: TypeError[^\n]*$/);
  assert.equal(await card.host.locator("pre").isVisible(), false);
});

test("a hidden card is not measured until it is shown, and is never called blank", async () => {
  for (const source of [
    '<svg viewBox="0 0 680 40"><circle cx="20" cy="20" r="9"/></svg>',
    "<p id=p></p><script>p.append('x')</script>",
  ]) {
    const page = await open();
    await page.evaluate(() => Object.assign(document.querySelector("main"), { hidden: true }).id);
    const card = await page.show(source);
    assert.deepEqual(kinds(card.findings), ["note not-measured"]);
    await page.evaluate(() => Object.assign(document.querySelector("main"), { hidden: false }).id);
    assert.deepEqual([await card.report(1), await card.host.locator(".notice").count()], [[], 0]);
  }
});

test("a widget that draws in an animation frame is not called blank while it gets none", async () => {
  const page = await open();
  await page.evaluate(() => document.body.style.setProperty("margin-top", "3000px"));
  const card = await page.show(
    "<p id=p></p><script>let n=0;(function f(){++n<9?requestAnimationFrame(f):p.append('x')})()</script>",
  );
  assert.deepEqual(faults(card.findings), []);
  await card.host.scrollIntoViewIfNeeded();
  await until(() => card.host.evaluate(({ reports }) => reports.at(-1).length === 0));
});

test("the notice of a blank widget is withdrawn when it draws", async () => {
  const card = await (await open()).show("<p id=p></p><script></script>");
  await card.says("drew nothing");
  await card.inside(() => p.append("late"));
  assert.deepEqual(await card.report(1), []);
  await card.host.locator(".notice").waitFor({ state: "detached" });
});

test("held scripts are said to be held, and Run measures the widget", async () => {
  const card = await (await open()).show(`<p>x</p>${tag("chart.js")}<script>boom()</script>`, {
    scripts: "ask",
  });
  assert.deepEqual(kinds(card.findings), ["note not-measured"]);
  assert.match(card.findings[0].message, /scripts were held/);
  await card.button("Run").click();
  assert.deepEqual(kinds(await card.report(1)), ["fault script-error"]);
});

test("ten times the text takes no more than twenty times as long to measure", async () => {
  const page = await open();
  const time = async (source) =>
    (await page.show(source)).inside(() => performance.getEntriesByName("inlay-measure")[0].duration);
  for (const make of [
    (count) => `<pre>${"1\n".repeat(12 * count)}</pre>`,
    (count) => '<p style="background:#eee">a</p>'.repeat(1.4 * count),
  ]) {
    // Other work on the machine only ever adds time, so the least of several tries is the true one.
    let [few, many] = [Infinity, Infinity];
    const isLinear = () => many < 20 * Math.max(few, 25);
    for (let tries = 0; tries < 4 && !isLinear(); tries++) {
      [few, many] = [Math.min(few, await time(make(100))), Math.min(many, await time(make(1000)))];
      await page.clear();
    }
    assert.ok(isLinear(), `${few} ms, then ${many} ms`);
  }
});

test("past 1,500 labels the report says that it stopped", async () => {
  const card = await (await open()).show("<b>a</b> ".repeat(1600));
  assert.deepEqual(kinds(card.findings), ["note not-measured"]);
});

test("every missing import is named in one report", async () => {
  const names = Array.from({ length: 14 }, (_, index) => `absent-${index + 10}`);
  const card = await (await open()).show(
    `<p>x</p><script type=module>${names.map((name) => `import "https://esm.sh/${name}"`).join("\n")}</script>`,
    { external: "never" },
  );
  assert.deepEqual(
    faults(card.findings)
      .join()
      .match(/absent-\d+/g),
    names,
  );
});
