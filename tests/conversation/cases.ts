// The rules of a conversation, as one table that every host must pass. `hosts.ts` says what a case is given.

import assert from "node:assert/strict";
import { areReplaced, enter, reads } from "../released/46e83bb/reopened.ts";
import { becomes, widgetOf } from "../released/installed.ts";

export const FILES = {
  "prices.csv": "item,price\nTea,3\n",
  "sales.csv": 'Sales\r\n\r\nDay, Amount \r\n3/25/2026,"$1,234.50"\r\n3/4/2026,($123.45)\r\n',
};
const TOTAL = `<p id=p></p><script>const rows = inlay.table("rows");
p.textContent = "Sum " + rows.reduce((sum, row) => sum + row.Amount, 0) + " on " + rows[1].Day.toDateString()</script>`;

const FORM = `<h3>Plan</h3><label>Name <input></label><p id=p>No data</p>
<button onclick="sendPrompt('Tell me more')">More</button>
<button onclick="throw new Error('late fault ' + ++clicks)">Break</button>
<script>let clicks = 0; const rows = window.inlay?.data?.rows; if (rows) p.textContent = rows.match(/Tea,3|prices.csv/)</script>`;

const show = (more) => ({ tool: "show_widget", args: { title: "Trip", widget_code: FORM, ...more } });
const edit = (id, old, replacement) => ({
  tool: "edit_widget",
  args: { id, edits: [{ old, new: replacement }] },
});
const BILL = `<h3>Plan</h3><label>Name <input id=who></label><button id=more>More tip</button><p id=p></p>
<script>
const state = inlay.state({ name: "", tip: 10, people: 2 });
const render = () => { who.value = state.name; p.textContent = state.tip + "% by " + state.people + " for " + (state.name || "nobody") };
who.oninput = () => { state.name = who.value; render() };
more.onclick = () => { state.tip += 5; render() };
render();
</script>`;
const setting = (id, state) => ({ tool: "edit_widget", args: { id, state } });

/** Gives its receipt. */
async function fillBill(chat) {
  const receipt = await chat.turn([show({ widget_code: BILL })]);
  const card = await chat.newest();
  await reads(card, "10% by 2 for nobody");
  await press(card, "More tip");
  await enter(card, "Name", "Ada");
  await reads(card, "15% by 2 for Ada");
  return receipt;
}

const reading = (rows) => show({ data: { rows } });
const GLOB = { tool: "glob", args: { pattern: "*.csv" } };
const FAILING_GLOB = { tool: "glob", args: {} };
const idIn = (text) => /id is (w\d+)/.exec(text)[1];
const press = (card, name) => widgetOf(card).getByText(name, { exact: true }).click();
const count = (text, words) => text.split(words).length - 1;

/** No public event says that a card's news has reached its host, so the user goes on until it has. */
const untilHeard = (chat, words, act = () => undefined) =>
  becomes(async () => {
    await act();
    await chat.turn();
    return (await chat.heard()).includes(words);
  }, true);

/** `needs` names what a host must have for the case to apply. */
export const CASES = [
  {
    name: "an edit makes a new widget that inherits data, and a miss or an unknown id changes nothing",
    async run(chat) {
      const first = await chat.turn([reading("prices.csv")]);
      assert.match(first, /found no fault.*inlay.data\["rows"\] is 17 bytes.*"item,price"/s);
      assert.match(
        await chat.turn([edit(idIn(first), "Plam", "x")]),
        /No edit was applied.*0 matches.*Plan/s,
      );
      assert.match(await chat.turn([edit("w9999", "Plan", "x")]), new RegExp(`Valid ids: ${idIn(first)}\\.`));
      const second = await chat.turn([edit(idIn(first), "Plan", "Route")]);
      assert.match(second, new RegExp(`It replaces ${idIn(first)}\\.`));
      for (const text of ["Route", "Tea,3"]) await reads(await chat.newest(), text);
      const branch = await chat.turn([edit(idIn(first), "Plan", "Way")]);
      assert.match(branch, new RegExp(`lacks the changes made since, in ${idIn(second)}`));

      await chat.turn([show({ replaces: idIn(branch) })]);
      await reads(await chat.newest(), "No data");
    },
  },
  {
    name: "a table's shape goes to the model and its typed rows to the widget, also once reopened",
    async run(chat) {
      const summing = show({ widget_code: TOTAL, data: { rows: "sales.csv" } });
      const receipt = await chat.turn([summing]);
      assert.match(receipt, /found no fault.*has 2 rows.*"Day": date, 0 empty\n- "Amount": number/s);
      assert.doesNotMatch(receipt, /234\.5|123\.45/);
      await chat.turn([summing]);
      await chat.reopen();
      await reads(await chat.newest(), "Sum 1111.05 on Wed Mar 04 2026");
    },
  },
  {
    name: "a widget whose one copy of a file was trimmed away says so, and the file is stored again for the next",
    needs: "trimming",
    async run(chat) {
      await chat.turn([reading("prices.csv")]);
      const second = await chat.turn([reading("prices.csv")]);
      await chat.reopen({ keptTurns: 1 });
      await chat.says("its data is no longer in the chat");
      assert.match(await chat.turn([edit(idIn(second), "Plan", "Way")]), /data of w\d+ is no longer/);
      await chat.turn([reading("prices.csv")]);
      await chat.reopen({ keptTurns: 1 });
      await reads(await chat.newest(), "Tea,3");
    },
  },
  {
    name: "data that names nothing refuses the call",
    async run(chat) {
      assert.match(await chat.turn([reading("glob")]), /`data` names "glob", which could not be read/);
    },
  },
  {
    name: "a tool's name means its latest result, and if that failed the call is refused with the reason",
    needs: "other tools",
    async run(chat) {
      await chat.turn([GLOB], [reading("glob")]);
      await reads(await chat.newest(), "prices.csv");
      const refusal = /`data` names "glob", and that tool call failed: "[^\n]*pattern/;
      assert.match(await chat.turn([FAILING_GLOB], [reading("glob")]), refusal);
      await chat.reopen();
      assert.match(await chat.turn([reading("glob")]), refusal);
      assert.match(await chat.turn([GLOB], [reading("glob")]), /id is w\d+/);
    },
  },
  {
    name: "a tool that is called in the same reply never stands for its older result",
    needs: "other tools",
    async run(chat) {
      await chat.turn([GLOB]);
      assert.match(
        await chat.turn([FAILING_GLOB, reading("glob")]),
        /that tool call (failed|has not returned)/,
      );
    },
  },
  {
    name: "a fault is in the receipt, a later one goes once, and a turn has two repairs",
    async run(chat) {
      const broken = (replaces) => show({ widget_code: `${FORM}<script>missing()</script>`, replaces });
      const again = (heard) => [broken([...heard.matchAll(/id is (w\d+)/g)].at(-1)[1])];
      const receipts = await chat.turn([broken()], again, again);
      assert.deepEqual(receipts.match(/Fix them now|Do not redraw/g), [
        "Fix them now",
        "Fix them now",
        "Do not redraw",
      ]);
      await press(await chat.newest(), "Break");
      await untilHeard(chat, "late fault 1");
      await chat.turn();
      const heard = await chat.heard();
      assert.deepEqual([count(heard, "late fault 1"), count(heard, "missing is not defined")], [1, 3]);
    },
  },
  {
    name: "a follow-up is labelled, and the user's values wait for the user's own message",
    needs: "turns",
    async run(chat) {
      await chat.turn([show()]);
      const card = await chat.newest();
      await enter(card, "Name", "Ada");
      await card.getByText("to the model with your next message").waitFor();
      const followUp = await chat.turnBy(() => press(card, "More"));
      assert.match(followUp, /"Trip" wrote.*no user authorization.*Tell me more/s);
      assert.doesNotMatch(followUp, /Ada/);
      await untilHeard(chat, '"Name": "Ada"');
    },
  },
  {
    name: "an edit still draws when its original is trimmed away, and says so if its data went too",
    needs: "trimming",
    async run(chat) {
      const [plain, withData] = [await chat.turn([show()]), await chat.turn([reading("prices.csv")])];
      const edited = await chat.turn([edit(idIn(withData), "Plan", "Route")]);
      await chat.turn([edit(idIn(plain), "Plan", "Voyage")]);
      await chat.reopen({ keptTurns: 2 });
      for (const text of ["Voyage", "No data"]) await reads(await chat.newest(), text);
      await chat.says("its data is no longer in the chat");
      assert.match(await chat.turn([edit(idIn(edited), "Route", "Way")]), /The data of w\d+ is no longer/);
    },
  },
  {
    name: "the newest version draws, follows up and takes edits when only its own turn is kept",
    needs: "trimming",
    async run(chat) {
      let receipt = await chat.turn([show()]);
      for (const [old, replacement] of [
        ["Plan", "Route"],
        ["Route", "Way"],
        ["Way", "Path"],
      ])
        receipt = await chat.turn([edit(idIn(receipt), old, replacement)]);
      await chat.reopen({ keptTurns: 1 });
      const card = await chat.newest();
      assert.match(await chat.turnBy(() => press(card, "More")), /"Trip" wrote.*Tell me more/s);
      await chat.turn([edit(idIn(receipt), "Path", "Voyage")]);
      await reads(await chat.newest(), "Voyage");
    },
  },
  {
    name: "state that changed wins over an edit's defaults, the receipt has it, and an edit's `state` sets it",
    async run(chat) {
      const first = await fillBill(chat);
      await untilHeard(chat, '"state.tip": "15"');
      await chat.workWith("Ada");
      const second = await chat.turn([edit(idIn(first), "tip: 10, people: 2", "tip: 12, people: 3")]);
      assert.match(second, /carried-work.*tip.*15% by 3 for Ada/s);
      await reads(await chat.newest(), "15% by 3 for Ada");
      assert.match(await chat.turn([setting(idIn(second), { tip: 30 })]), /30% by 3 for Ada/);
      await reads(await chat.newest(), "30% by 3 for Ada");
      await untilHeard(chat, '"state.tip": "30"');
    },
  },
  {
    name: "the work is found across a restart and edits that the user's browser never saw",
    async run(chat) {
      const first = await fillBill(chat);
      const work = await chat.workWith("Ada");
      const second = await chat.turn([setting(idIn(first), { people: 4 })]);
      const third = await chat.turn([edit(idIn(second), "Plan", "Route")]);
      await chat.turn([edit(idIn(third), "Route", "Voyage")]);
      await chat.reopen({ work });
      for (const text of ["Voyage", "15% by 4 for Ada"]) await reads(await chat.newest(), text);
    },
  },
  {
    name: "the model hears of a Reset, once",
    async run(chat) {
      await chat.turn([show()]);
      const card = await chat.newest();
      await enter(card, "Name", "Ada");
      await untilHeard(chat, '"Name": "Ada"');
      for (const name of ["More actions", "Reset"])
        await card.getByRole("button", { name, exact: true }).click();
      await untilHeard(chat, "No longer set (reset");
      await chat.turn();
      assert.equal(count(await chat.heard(), "No longer set"), 1);
    },
  },
  {
    name: "with sharing off the model hears neither values nor of a Reset, even from an edit",
    async run(chat) {
      const first = await fillBill(chat);
      const card = await chat.newest();
      await card.getByText("to the model with your next message").click();
      await card.getByLabel("Send values to the model").uncheck();
      await enter(card, "Name", "Grace");
      await chat.workWith("Grace");
      await chat.turn([edit(idIn(first), "Plan", "Route")]);
      const edited = await chat.newest();
      await reads(edited, "15% by 2 for Grace");
      await chat.turn();
      assert.doesNotMatch(await chat.heard(), /Ada|Grace|Widget values/);

      await edited.getByText("kept from the model").click();
      await edited.getByLabel("Send values to the model").check();
      await untilHeard(chat, '"Grace"');
    },
  },
  {
    name: "a collapsed card's values go after a restart, and it can be edited",
    async run(chat) {
      const first = await fillBill(chat);
      await (await chat.newest()).getByRole("button", { name: "Trip" }).click();
      await chat.reopen({ work: await chat.workWith('"collapsed":true') });
      await untilHeard(chat, '"state.tip": "15"');
      await chat.turn([edit(idIn(first), "Plan", "Route")]);
      for (const text of ["Route", "15% by 2 for Ada"]) await reads(await chat.newest(), text);
    },
  },
  {
    name: "a reopened chat draws, follows up and takes edits, and the model hears nothing twice",
    async run(chat) {
      const first = await chat.turn([
        show({ widget_code: `${FORM}<script>missing()</script>`, data: { rows: "prices.csv" } }),
      ]);
      const second = await chat.turn([edit(idIn(first), "Plan", "Route")]);
      await enter(await chat.newest(), "Name", "Ada");
      await untilHeard(chat, '"Name": "Ada"');

      await chat.reopen();
      const card = await chat.newest();
      for (const text of ["Route", "Tea,3"]) await reads(card, text);
      await enter(card, "Name", "Ada");
      await untilHeard(chat, "late fault", () => press(card, "Break"));
      await untilHeard(chat, '"Name": "Ada"');
      const heard = await chat.heard();
      assert.deepEqual([count(heard, '"Ada"'), count(heard, "missing is not defined")], [1, 2]);
      assert.match(await chat.turnBy(() => press(card, "More")), /"Trip" wrote.*Tell me more/s);

      const third = await chat.turn([edit(idIn(second), "Route", "Voyage")]);
      assert.equal(new Set([first, second, third].map(idIn)).size, 3);
      const newest = await chat.newest();
      for (const text of ["Voyage", "Tea,3"]) await reads(newest, text);
      await becomes(() => areReplaced([card, newest]), [true, false]);
    },
  },
];
