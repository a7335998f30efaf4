import assert from "node:assert/strict";
import { test } from "node:test";
import { sample, testEach, useChat } from "./support/browser.ts";
import { until } from "./support/server.ts";

const open = useChat();

test("a finding names the label, the amount and the line", async () => {
  const page = await open();
  const drawn = await page.show(
    '<svg viewBox="0 0 680 40">\n<text x="700" y="24" text-anchor="end">Total</text></svg>',
  );
  assert.match(
    drawn.findings[0].message,
    /^The label “Total” \(line 2\) is cut off by 2[01] px at the right, in a card 680 px wide/,
  );
  const scripted = await page.show("<p>x</p>\r\n<script>\r\nmissing.value = 1\r\n</script>");
  assert.deepEqual(scripted.findings, [
    {
      code: "script-error",
      message: "ReferenceError: missing is not defined at line 3: missing.value = 1",
      severity: "fault",
    },
  ]);
});

test("the real width and theme decide", async () => {
  const codes = async (page, ...given) => (await page.show(...given)).findings.map(({ code }) => code);
  const source =
    '<p style="width:500px;color:#eee">Label</p><div style="width:500px;height:9px;background:red"></div>';
  const page = await open();
  assert.deepEqual(await codes(page, source, { theme: "dark" }), []);
  assert.deepEqual(await codes(page, source), ["low-contrast"]);
  assert.deepEqual(await codes(await open({ width: 360 }), source, { theme: "dark" }), ["overflow"]);
});

test("measuring changes nothing in the widget", async () => {
  const card = await (await open()).show(
    `${sample("timeline.html")}<p style="font-size:5px">x</p><script>changes=0;onload=()=>new MutationObserver(()=>changes++).observe(document,{subtree:true,childList:true,attributes:true})</script>`,
  );
  assert.deepEqual([card.findings.length, await card.inside(() => changes)], [1, 0]);
});

test("a later error is reported again, and Fix this sends the findings to the host", async () => {
  const page = await open();
  const card = await page.show('<button onclick="go()">go</button><script>const go=()=>boom()</script>');
  assert.deepEqual(card.findings, []);
  await card.host.evaluate((card) => {
    card.remote.requestFix = async (request) => ({ queued: sent.push(request) > 0 });
  });
  await card.widget.getByRole("button").click();
  const findings = await card.report(1);
  assert.match(findings[0].message, /boom is not defined/);
  await card.button("Fix this").click();
  await until(async () => (await page.sent()).length);
  assert.deepEqual(await page.sent(), [{ resultSeq: 1, findings }]);
});

const REACT = 'import React from "react";\nexport default function App() { return (<div>Hi</div>); }';
const MAP = `<link rel=stylesheet href="https://cdn.jsdelivr.net/npm/leaflet/dist/leaflet.css"><div id=m style="height:200px"></div><script src="https://cdn.jsdelivr.net/npm/leaflet"></script><script>
const map = L.map("m").setView([35, 135], 4);
for (const [name, x] of [["Kyoto", 135], ["Osaka", 135.5]]) L.marker([35, x]).addTo(map).bindTooltip(name, { permanent: true, direction: "top" })</script>`;

testEach(
  open,
  "mistakes that raise no error are faults, and their lookalikes are not",
  {
    "a React module": [REACT, /^bad-source The source of a React module/],
    "a script that ended early": [
      "<p>Hi</p></script>const a = 1; const b = document.body; draw(a, b); let c = 2;",
      /^bad-source The source of a script/,
    ],
    "CSS with no tag": [
      "body { margin: 0; color: red; padding: 4px } <p>Hi</p>",
      /^bad-source The source of CSS/,
    ],
    "a listing": [`<p>An example:</p><pre>${REACT.replaceAll("<", "&lt;")}</pre>`, /^$/],
    "prose about code": ["<p>Write const a = 1, and then call draw(a); that is all.</p>", /^$/],
    "an unclosed style": [
      "<p>Hi</p>\n<style>p { color: teal }\n<p>Lost</p>",
      /^bad-source A <style> has no.*line 2/,
    ],
    "a style that only ends the source": ["<p>Hi</p><style>p { margin: 0 }", /^$/],
    "a chart of zeros": [
      "<viz-chart id=c>x,y\na,0\nb,0</viz-chart>",
      /^empty-chart Every value in the chart/,
    ],
    "map labels": [MAP, /^overlapping-text The labels “Kyoto”.* and “Osaka”, drawn by Leaflet/],
    "the start of a long line": [
      `<p style="width:120px;white-space:nowrap;overflow:hidden">${"A preview of a message. ".repeat(4)}</p>`,
      /^$/,
    ],
    "a label under a panel": [
      '<div style="display:grid"><p style="grid-area:1/1">Behind it</p><p style="grid-area:1/1;background:#fff;color:#000;z-index:1">In front</p></div>',
      /^$/,
    ],
  },
  async (page, [source, expected]) => {
    const faults = (await page.show(source)).findings.filter(({ severity }) => severity === "fault");
    assert.match(faults.map(({ code, message }) => `${code} ${message}`).join(), expected);
  },
);
