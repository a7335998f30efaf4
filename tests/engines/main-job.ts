import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { samples } from "../support/browser.ts";
import { until } from "../support/server.ts";

const button = (script) => `<button style="width:200px;height:60px" onclick="${script}">go</button>`;

export function describeMainJob(it) {
  describe(`the main job in ${it.engine}`, () => {
    const hasHeight = (pixels) => until(async () => (await it.height()) === pixels);

    test("a widget draws as it streams, is kept when cut, and runs once when it is accepted", async () => {
      await it.open();
      await it.run(
        () => void addCard().push('{"widget_code":"<div style=height:100px>a</div><div style=hei'),
      );
      await hasHeight(100);
      await it.run(() =>
        card.push("ght:50px>b</div><script>alert('ran '+(window.n=(window.n??0)+1))</script>"),
      );
      await hasHeight(150);
      await it.run(() => card.cut());
      await it.says("cut short");
      assert.doesNotMatch(await it.run(() => part(".notices").textContent), /ran/);
      await it.run(() => [card.push('"}'), card.accept()].length);
      await it.says("ran 1");
      await it.until(() => card.dataset.state === "ready");
      assert.equal(await it.height(), 150);
    });

    test("the theme changes live, and the widget keeps its state", async () => {
      await it.open();
      const counter = button("alert(++this.value+' '+getComputedStyle(document.body).color)");
      const listener = "<script>addEventListener('inlay-theme',()=>alert('themed'))</script>";
      await it.show(counter + listener, { theme: "light" });
      await it.press();
      await it.says("1 rgb(26, 29, 35)");
      await it.run(() => card.setAttribute("theme", "dark"));
      // The theme travels by message, which a click can overtake.
      await it.says("themed");
      await it.press();
      await it.says("2 rgb(236, 238, 241)");
    });

    test("a click sends a follow-up", async () => {
      await it.open();
      await it.show(button("sendPrompt('more')"));
      await it.press();
      await it.says("Sent: more");
      assert.deepEqual(await it.run(() => sent), [{ resultSeq: 1, text: "more" }]);
    });

    test("the height grows, shrinks, and settles for viewport units", async () => {
      await it.open();
      await it.show(
        `<div style="height:80px" onclick="style.height=style.height=='80px'?'300px':'80px'">x</div>`,
      );
      for (const pixels of [300, 80]) {
        await it.press();
        await hasHeight(pixels);
      }
      await it.show('<div style="min-height:100vh">x</div><div style="height:20px">y</div>');
      await hasHeight(500);
    });

    // Off screen, Firefox gives a frame about one a second, WebKit one in ten seconds, and Chromium none.
    const needsFramesOffScreen = { skip: it.engine !== "firefox" && "this engine holds such frames itself" };
    test("a widget off screen gets no animation frames until it is back", needsFramesOffScreen, async () => {
      const counting = (name) =>
        `x<script>(function count(){top.postMessage('${name}','*');requestAnimationFrame(count)})()</script>`;
      await it.open();
      await it.run(() => {
        window.counts = { bare: 0, widget: 0 };
        addEventListener("message", ({ data }) => counts[data]++);
      });
      await it.show(counting("widget"));
      await it.run((source) => addBareFrame(source, 50).then(() => true), counting("bare"));
      /** The widget's frames, while a bare frame beside it has four. */
      const widgetFrames = async () => {
        await it.run(() => void Object.assign(counts, { bare: 0, widget: 0 }));
        return (await it.until(() => counts.bare >= 4 && counts)).widget;
      };
      await it.run(() => document.body.style.setProperty("margin-top", "5000px"));
      await until(async () => (await widgetFrames()) === 0);
      await it.run(() => card.scrollIntoView());
      await until(async () => (await widgetFrames()) >= 2);
    });

    test("the samples draw with no finding, libraries included", async () => {
      await it.open();
      // Firefox and WebKit have no WebGL on a machine with no GPU.
      for (const { name, source } of samples.filter(({ name }) => !/faults|scene/.test(name))) {
        await it.clear();
        assert.deepEqual(await it.show(source), [], name);
      }
    });
  });
}
