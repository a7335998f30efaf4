// Faults that show only after the user has done something.

import assert from "node:assert/strict";
import { test } from "node:test";
import { testEach, useChat } from "./support/browser.ts";
import { chatPage } from "./support/chat.ts";
import { call } from "./support/completions.ts";
import { until } from "./support/server.ts";
import { STEP_FAULTS, takeStep } from "./support/step-faults.ts";

const open = useChat();

testEach(
  open,
  "a fault behind a step is reported with that step",
  STEP_FAULTS,
  async (page, [source, expected]) => {
    const card = await page.show(source, { "shares-values": "" });
    assert.deepEqual(card.findings, []);
    await takeStep(card);
    const [{ code, message }] = await card.report(1);
    assert.match(`${code} ${message}`, expected);
  },
);

test("what the user hid or dragged is no fault, and the next real one is", async () => {
  const page = await open();
  const card =
    await page.show(`<div><button onclick="d.hidden = true">Hide</button><button onclick="this.append(0 / 0)">Break</button></div>
<div id=d style="position:relative;height:90px"><span>Fixed label</span><span id=m style="position:absolute;top:60px;left:0;user-select:none"
onpointerup="style.top = 0">Moving label</span></div>`);
  const measurements = () => card.inside(() => performance.getEntriesByName("inlay-measure").length);
  const { x, y } = await card.widget.getByText("Moving label").boundingBox();
  const drag = async () => {
    await page.mouse.move(x + 5, y + 5);
    await page.mouse.down();
    await page.mouse.move(x + 40, y + 5);
    await page.mouse.up();
  };
  for (const act of [drag, () => card.widget.getByText("Hide").click()]) {
    const before = await measurements();
    await act();
    await until(async () => (await measurements()) > before);
  }
  await card.widget.getByText("Break").click();
  assert.deepEqual(
    (await card.report(1)).map(({ code }) => code),
    ["bad-value"],
  );
});

test("it joins the next request and starts none, and Fix this is offered", async (t) => {
  const { page, model } = await chatPage(t, open);
  await page.evaluate(() =>
    addEventListener(
      "inlay-report",
      () => void Object.assign(window, { reports: (window.reports ?? 0) + 1 }),
    ),
  );
  model.script([call({ widget_code: STEP_FAULTS.NaN[0] })]);
  await page.send("Draw it.");
  const requests = model.requests.length;
  await page.card(0).widget.getByText("Go").click();
  await page.card(0).button("Fix this").waitFor();
  await until(() => page.evaluate(() => window.reports === 2));
  assert.equal(model.requests.length, requests);
  await page.send("Thanks.");
  assert.match(
    JSON.stringify(model.requests.at(-1).messages),
    /After the user pressed “Go”: A script put NaN/,
  );
});
