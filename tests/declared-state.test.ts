// `inlay.state`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useChat } from "./support/browser.ts";
import { openFile } from "./support/files.ts";
import { click, ID, notices, reload, saved, showEdited, valuesOf } from "./support/restoring.ts";
import { until } from "./support/server.ts";
import { reachesStore, storedText } from "./support/store.ts";

const open = useChat();
const PLAN = `<h3>Plan</h3><label>Tip <input id=tip type=range max=30></label><input id=draft aria-label=Dish>
<button id=add>Add</button><p id=o></p><p id=clock></p><canvas id=c height=9></canvas><script>
const state = inlay.state({ tip: 10, title: "Week", days: [{ dishes: [] }] });
const [day] = state.days;
function render() { tip.value = state.tip; o.textContent = [state.title, state.tip, ...day.dishes].join(" ") }
tip.oninput = () => { state.tip = +tip.value; render() };
add.onclick = () => { day.dishes.push(draft.value); draft.value = ""; render() };
setInterval(() => clock.textContent = performance.now(), 50);
c.getContext("2d").fillStyle = getComputedStyle(o).color;
render()</script>`;
const shows = (card, text) => card.widget.getByText(text, { exact: true }).waitFor();
const messagesOf = ({ findings }) => findings.map(({ code, message }) => `${code}: ${message}`).join("\n");

async function planned(attributes = ID) {
  const card = await (await open()).show(PLAN, attributes);
  await card.widget.getByLabel("Tip").fill("25");
  await card.enter("Dish", "饺子");
  await click(card, "Add");
  await card.enter("Dish", "half");
  return card;
}

test("it survives a reload, a theme switch and a download, with no notice and no journal", async (t) => {
  let card = await reload(await planned({ ...ID, theme: "light" }), PLAN, { ...ID, theme: "light" });
  await shows(card, "Week 25 饺子");
  assert.deepEqual(await valuesOf(card), {
    Tip: "25",
    Dish: "half",
    "state.days": '[{"dishes":["饺子"]}]',
    "state.tip": "25",
  });
  assert.doesNotMatch(await storedText(card.page), /steps/);

  const ink = () => card.inside(() => c.getContext("2d").fillStyle).catch(() => light);
  const light = await ink();
  await card.call("setAttribute", "theme", "dark");
  await until(async () => (await ink()) !== light);
  await shows(card, "Week 25 饺子");
  assert.deepEqual([await card.widget.getByLabel("Dish").inputValue(), await notices(card)], ["half", ""]);

  card = await openFile(t, card.page, await card.download("Download HTML"));
  await click(card, "Add");
  await shows(card, "Week 25 饺子 half");
});

test("an edit keeps the keys that changed, over new defaults, unless the model sets them", async () => {
  const source = PLAN.replace("tip: 10", "tip: 12").replace("Week", "Month");
  let card = await showEdited(await planned({ ...ID, "shares-values": "" }), source);
  await shows(card, "Month 25 饺子");
  assert.match(messagesOf(card), /^carried-work: .*“days”, “tip”/);
  assert.match(await card.host.evaluate((card) => card.seen.digest), /Month 25 饺子/);
  card = await showEdited(card, source, { state: { tip: 5 } });
  await shows(card, "Month 5 饺子");
  assert.deepEqual([await card.widget.getByLabel("Dish").inputValue(), await notices(card)], ["half", ""]);
});

test("the model's state unticks a box that the user ticked, and keeps the order of its keys", async () => {
  const source = `<label><input id=box type=checkbox> Done</label><p id=o></p><script>
const state = inlay.state({ done: false, days: {} });
box.checked = state.done; box.onchange = () => state.done = box.checked;
o.textContent = Object.keys(state.days)</script>`;
  let card = await (await open()).show(source, ID);
  await card.widget.getByLabel("Done").check();
  card = await showEdited(card, source, { state: { done: false, days: { Mon: 1, Tue: 2, Fri: 3 } } });
  await shows(card, "Mon,Tue,Fri");
  assert.deepEqual([await card.widget.getByLabel("Done").isChecked(), await notices(card)], [false, ""]);
});

test("a row that the model's state adds does not get another row's entry", async () => {
  const source = `<div id=list></div><script>const state = inlay.state({ sums: [1, 2] });
list.innerHTML = state.sums.map((sum, at) =>
  \`<input aria-label=Sum value=\${sum} oninput="state.sums[\${at}] = +value">\`).join("")</script>`;
  let card = await (await open()).show(source, ID);
  await card.widget.getByLabel("Sum").first().fill("7");
  card = await showEdited(card, source, { state: { sums: [0, 7, 2] } });
  const sums = await card.widget.getByLabel("Sum").evaluateAll((all) => all.map(({ value }) => value));
  assert.deepEqual([sums, await notices(card)], [["0", "7", "2"], ""]);
});

test("a key whose type no longer fits is dropped and told, and a broken edit passes the state on", async () => {
  let card = await showEdited(await planned(), PLAN.replace("const state", "oops(); const state"));
  await card.page.card(0).button("Next version").click();
  await card.says("does not show your earlier work");
  card = await showEdited(
    card,
    PLAN.replace("days: [{ dishes: [] }]", "days: { mon: { dishes: [] } }").replace(
      "[day] = state.days",
      "day = state.days.mon",
    ),
  );
  await shows(card, "Week 25");
  await card.says("does not fit this version");
  assert.match(messagesOf(card), /“days” in inlay.state does not fit/);
});

test("it is a plain object, and a change with no event is saved", async () => {
  const source = `<p id=o></p><script>const state = inlay.state({ a: 0, gone: 1 }), same = inlay.state({ b: [] }) === state;
    o.append(same, JSON.stringify(structuredClone(state)))</script>`;
  const card = await (await open()).show(source, ID);
  await card.inside(() => {
    delete state.gone;
    Object.assign(state, { a: "text", more: null }).b.push({ deep: "down" });
  });
  await reachesStore(card.page, "down");
  await card.page.reload();
  await shows(await card.page.show(source, ID), 'true{"a":"text","b":[{"deep":"down"}],"more":null}');
});

test("what is not JSON, or is too large, is a finding and keeps what was saved", async () => {
  const source = `<button onclick="state.a = state.b = 1">Set</button><p id=o></p><script>const state = inlay.state({ a: 0, b: 0 }); o.append(state.a, state.b)</script>`;
  const card = await (await open()).show(source, ID);
  await click(card, "Set");
  const findings = () =>
    card.host.evaluate((card) =>
      card.reports
        .at(-1)
        .map(({ message }) => message)
        .join(),
    );
  for (const [value, message] of [
    ["[new Date]", /state.a has a Date/],
    ["{ n: NaN }", /has NaN/],
    ["state", /refers to itself/],
    ["'x'.repeat(3e5)", /over its limit of 256 KiB/],
  ]) {
    await saved(card);
    await card.inside((_, value) => Function(`state.a = ${value}`)(), value);
    await until(async () => message.test(await findings()));
  }
  await card.says("cannot be saved");
  await shows(await reload(card, source), "11");
});

test("a secret's copies in state, storage and other fields are in no store and no file", async () => {
  const source = `<label>API key <input id=k></label><label>Pay with <input id=n></label><label>Name <input id=m></label><textarea id=t></textarea><script>
    k.oninput = () => t.value = "curl " + k.value;
    const state = inlay.state({}); oninput = () => localStorage.all = JSON.stringify(Object.assign(state, { k: "Bearer " + k.value, n: n.value.replaceAll(" ", ""), m: m.value }))</script>`;
  const card = await (await open()).show(source, ID);
  for (const [label, text] of [
    ["API key", "sk-abcdef"],
    ["Pay with", "4242 4242 4242 4242"],
    ["Name", "Ada"],
  ])
    await card.widget.getByLabel(label).pressSequentially(text);
  await saved(card);
  await reachesStore(card.page, "Ada");
  const file = (await card.download("Download HTML")).bytes;
  assert.doesNotMatch(
    file + (await storedText(card.page)) + JSON.stringify(await valuesOf(card)),
    /sk-a|4242 ?42/,
  );
});
