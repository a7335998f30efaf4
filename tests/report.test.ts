import assert from "node:assert/strict";
import { test } from "node:test";
import { sample, useChat } from "./support/browser.ts";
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
