import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { until } from "../support/server.ts";
import { readDatabase } from "../support/store.ts";

/** The page cannot look into a frame, so each widget posts what it shows once a quarter second. */
const TELL = `<script>setInterval(() => top.postMessage({ name: document.title, text: o.textContent, focus: document.activeElement.localName }, '*'), 250)</script>`;
const widget = (name, body) =>
  `<title>${name}</title><style>button,input{width:200px;height:50px}</style>${body}${TELL}`;
const DICE = `<button onclick="setTimeout(() => o.append('[' + Math.random() + ']'), 20)">Roll</button><p id=o></p>`;

export function describeRestoring(it) {
  describe(`the user's work in ${it.engine}`, () => {
    const open = async () => {
      await it.open();
      await it.run(() => {
        window.told = {};
        addEventListener("message", ({ data }) =>
          Object.assign(told, { [data.name]: data.text, focus: data.focus }),
        );
      });
    };
    const shows = (name, pattern) =>
      until(async () => (await it.run((name) => told[name], name))?.match(pattern)?.input);
    /** A key that is sent before the field has the focus goes nowhere. */
    const typeInField = async (text) => {
      await until(() => it.press().then(() => it.run(() => told.focus === "input")));
      await it.type(text);
    };
    const notices = () => it.run(() => part(".notices").textContent.trim());
    const press = (label) =>
      it.until((label) => {
        const button = [...part(".notices").querySelectorAll("button")].find((b) => b.textContent === label);
        button?.click();
        return Boolean(button);
      }, label);
    const reopen = async (name, source, stored) => {
      await until(async () => stored.test((await it.run(readDatabase))[`inlay:widget:${name}`]));
      await open();
      await it.show(source, { "widget-id": name });
    };

    test("dice and typing come back after a reload", async () => {
      const typing = `<input oninput="log.push(value);o.textContent=log"><p id=o></p><script>const log=[]</script>`;
      for (const [name, body, work, done, atRest] of [
        ["dice", DICE, () => it.press(), /\[.*\].*\[.*\]/, /click.*click.*look/],
        ["typing", typing, () => typeInField("ab"), /^a,ab$/, /"ab".*look/],
      ]) {
        await open();
        await it.show(widget(name, body), { "widget-id": name });
        await it.press();
        await work();
        const left = await shows(name, done);
        await reopen(name, widget(name, body), atRest);
        // A widget that has restarted, or is held, never shows its text. The notice says why.
        assert.equal(await notices(), "");
        assert.deepEqual([await shows(name, /./), await notices()], [left, ""]);
      }
    });

    test("a clock keeps its field, and says that it started again", async () => {
      const source = widget(
        "clock",
        "<input id=i><p id=o></p><script>let ticks=0;setInterval(() => o.textContent = i.value + ++ticks, 200)</script>",
      );
      await open();
      await it.show(source, { "widget-id": "clock" });
      await typeInField("note");
      await shows("clock", /^note\d/);
      await reopen("clock", source, /isMoving\\":true/);
      await shows("clock", /^note\d/);
      assert.equal(await notices(), "This widget’s moving parts started again.");
    });

    test("declared state comes back after a reload and an edit", async () => {
      const source = widget(
        "declared",
        `<button onclick="state.rows.push('row');o.textContent=state.rows">Add</button><p id=o></p>
        <script>const state=inlay.state({rows:[]});o.textContent=state.rows</script>`,
      );
      await open();
      await it.show(source, { "widget-id": "declared" });
      await it.press();
      await reopen("declared", source, /\\"row\\"/);
      assert.deepEqual([await shows("declared", /./), await notices()], ["row", ""]);
      await it.run(
        (source) => {
          addCard({ "widget-id": "edited" }).push(json(source));
          card.accept({ previous: "declared" });
        },
        source.replace("declared", "edited"),
      );
      assert.deepEqual([await shows("edited", /./), await notices()], ["row", ""]);
    });

    const ASKING = widget(
      "ask",
      `<button onclick="o.append('asked ');o.append(confirm('Sure?') ? prompt('Who?', 'Ada') : 'no ')">Ask</button><p id=o></p>`,
    );

    test("confirm and prompt are the browser's own, run their handler once, and their answers come back", async () => {
      await open();
      await it.show(ASKING, { "widget-id": "ask" });
      for (const [answers, text] of [
        [{ "Sure?": false }, /^asked no $/],
        [{ "Sure?": true, "Who?": true }, /^asked no asked Ada$/],
      ]) {
        const pressing = it.press();
        for (const [question, isOk] of Object.entries(answers)) assert.equal(await it.answer(isOk), question);
        await pressing;
        await shows("ask", text);
      }
      await reopen("ask", ASKING, /Ada.*look/);
      assert.deepEqual([await shows("ask", /./), await notices()], ["asked no asked Ada", ""]);
    });

    test("where the page's own frame denies dialogs, the card asks, and the handler still runs once", async () => {
      await open();
      await it.run(() => {
        const frame = Object.assign(document.createElement("iframe"), { src: "/", width: 700, height: 600 });
        frame.sandbox = "allow-scripts allow-same-origin allow-forms";
        frame.style.cssText = "position:fixed;inset:0;border:0";
        document.body.append(frame);
      });
      await it.until(() => "show" in frames[0]);
      await it.run((source) => void Object.assign(window, { card: frames[0].show(source) }), ASKING);
      await it.until(() => card.reports[0]);
      await it.press();
      for (const question of ["Sure?", "Who?"]) {
        await it.says(question);
        await press("OK");
      }
      await shows("ask", /^asked Ada$/);
    });

    test("in a long conversation, a card that lost its frames comes back as it was left", async () => {
      await open();
      await it.show(widget("first", DICE));
      await it.press();
      const left = await shows("first", /\[/);
      // Cards that the user has worked in keep their frames longest, so each later one is used too.
      for (let index = 0; index < 17; index++) {
        await it.run(() =>
          show(
            `<button style="width:200px;height:400px" onclick="alert('used')">Use</button>`,
          ).scrollIntoView(),
        );
        await it.until(() => card.reports[0]);
        await it.run(() => card.scrollIntoView());
        await until(async () => {
          await it.press();
          return (await notices()).includes("used");
        });
      }
      await it.until(() => !part("iframe", cards()[0]));
      await it.run(() => {
        window.told.first = "";
        window.card = cards()[0];
        card.scrollIntoView();
      });
      assert.deepEqual([await shows("first", /./), await notices()], [left, ""]);
    });
  });
}
