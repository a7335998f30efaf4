import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { until } from "../support/server.ts";

/** The page cannot look into a frame, so each widget posts what it shows once a quarter second. */
const TELL = `<script>setInterval(() => top.postMessage({ name: document.title, text: o.textContent }, '*'), 250)</script>`;
const widget = (name, body) =>
  `<title>${name}</title><style>button,input{width:200px;height:50px}</style>${body}${TELL}`;
const DICE = `<button onclick="setTimeout(() => o.append('[' + Math.random() + ']'), 20)">Roll</button><p id=o></p>`;

export function describeRestoring(it) {
  describe(`the user's work in ${it.engine}`, () => {
    const open = async () => {
      await it.open();
      await it.run(() => {
        window.told = {};
        addEventListener("message", ({ data }) => Object.assign(told, { [data.name]: data.text }));
      });
    };
    const shows = (name, pattern) =>
      until(async () => (await it.run((name) => told[name], name))?.match(pattern)?.input);
    const notices = () => it.run(() => part(".notices").textContent.trim());
    const press = (label) =>
      it.until((label) => {
        const button = [...part(".notices").querySelectorAll("button")].find((b) => b.textContent === label);
        button?.click();
        return Boolean(button);
      }, label);
    const reopen = async (name, source) => {
      await it.until((name) => localStorage[`inlay:widget:${name}`]?.includes("look"), name);
      await open();
      await it.show(source, { "widget-id": name });
    };

    test("dice and typing come back after a reload", async () => {
      const typing = `<input oninput="log.push(value);o.textContent=log"><p id=o></p><script>const log=[]</script>`;
      for (const [name, body, work, done] of [
        ["dice", DICE, () => it.press(), /\[.*\].*\[.*\]/],
        ["typing", typing, () => it.type("ab"), /^a,ab$/],
      ]) {
        await open();
        await it.show(widget(name, body), { "widget-id": name });
        await it.press();
        await work();
        const left = await shows(name, done);
        await reopen(name, widget(name, body));
        assert.deepEqual([await shows(name, /./), await notices()], [left, ""]);
      }
    });

    test("a clock restarts, and gives the text back", async () => {
      const source = widget(
        "clock",
        "<input><p id=o></p><script>setInterval(() => o.append('.'), 200)</script>",
      );
      await open();
      await it.show(source, { "widget-id": "clock" });
      await it.press();
      await it.type("note");
      await it.until(() => localStorage["inlay:widget:clock"]?.includes("note"));
      await open();
      await it.show(source, { "widget-id": "clock" });
      await it.says("restarted. You had entered: note");
    });

    test("the user answers confirm and prompt, and the answers come back", async () => {
      const source = widget(
        "ask",
        `<button onclick="o.append(confirm('Sure?') ? prompt('Who?', 'Ada') : 'no ')">Ask</button><p id=o>said </p>`,
      );
      await open();
      await it.show(source, { "widget-id": "ask" });
      await it.press();
      await press("Cancel");
      await shows("ask", /^said no $/);
      await it.press();
      await it.says("Sure?");
      await press("OK");
      await it.says("Who?");
      await press("OK");
      await shows("ask", /^said no Ada$/);
      await it.until(() => localStorage["inlay:widget:ask"].includes("Ada"));
      await reopen("ask", source);
      assert.deepEqual([await shows("ask", /./), await notices()], ["said no Ada", ""]);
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
