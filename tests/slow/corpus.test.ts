import assert from "node:assert/strict";
import { test } from "node:test";
import { corpus, needsCorpus, useChat } from "../support/browser.ts";
import { until } from "../support/server.ts";
import { streamsLikeOneParse, survivesFiveCuts } from "../support/streaming.ts";

const open = useChat();
const faults = ({ findings }) =>
  findings.filter(({ code }) => ["script-error", "blocked-resource", "blank"].includes(code));

test(
  "each corpus widget streams to the DOM of a one-shot parse, and becomes ready",
  needsCorpus,
  async () => {
    const page = await open();
    for (const widget of corpus) await streamsLikeOneParse(page, widget, 23);
  },
);

test("each corpus widget cut at five points keeps what had arrived, under a label", needsCorpus, async () => {
  const page = await open();
  for (const widget of corpus) await survivesFiveCuts(page, widget);
});

test("every corpus widget draws offline with no notice, and its canvas has paint", needsCorpus, async () => {
  const page = await open();
  for (const { name, source } of corpus) {
    const card = await page.show(source);
    assert.deepEqual([name, faults(card), await card.host.locator(".notice").count()], [name, [], 0]);
    if (/three\.min|Chart\.js/.test(source)) {
      const colours = () =>
        card.widget
          .locator("canvas")
          .first()
          .evaluate((canvas) => {
            const small = new OffscreenCanvas(64, 64).getContext("2d");
            small.drawImage(canvas, 0, 0, 64, 64);
            return new Set(new Uint32Array(small.getImageData(0, 0, 64, 64).data.buffer)).size;
          });
      await until(async () => (await colours()) > 10).catch(() => assert.fail(`${name} is blank`));
    }
    await page.clear();
  }
});
