// What keeping the user's work costs.

import { setTimeout } from "node:timers/promises";
import { reachesStore, readDatabase } from "../tests/support/store.ts";
import { inFreshBrowser, medians } from "./meter.ts";

const ANIMATED_MS = 5000;
const FORMS = 1000;
const ID = { "widget-id": "w" };

/** 500 particles, all of which move in every frame. `keep` wraps their object. */
function particles(keep: string): string {
  return `<canvas id=c width=600 height=200></canvas><script>
const state = ${keep}({ dots: Array.from({ length: 500 }, (_, i) => ({ x: i, y: i % 200 })) });
const pen = c.getContext("2d");
(function draw() {
  pen.clearRect(0, 0, 600, 200);
  for (const dot of state.dots) pen.fillRect((dot.x = (dot.x + 0.37) % 600), dot.y, 2, 2);
  requestAnimationFrame(draw);
})();
</script>`;
}

function form(fields: number): string {
  const field = (_: unknown, index: number): string => `<label>Item ${index} <input></label>`;
  return `${Array.from({ length: fields }, field).join("")}<script></script>`;
}

function animate(source: string): Promise<Record<string, number>> {
  return inFreshBrowser(async (page, { cpu }) => {
    await page.show(source, ID);
    const before = await cpu();
    await setTimeout(ANIMATED_MS);
    return { "CPU, ms a second": ((await cpu()) - before) / (ANIMATED_MS / 1e6) };
  });
}

/** Runs in the widget. */
function fillAll(): void {
  for (const field of document.querySelectorAll("input")) {
    field.value = "twenty-two characters.";
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** Runs in the page. From the call until the card is ready. */
async function timeOpening(source: string, attributes: object): Promise<number> {
  const [start, card] = [performance.now(), show(source, attributes)];
  while (card.dataset.state !== "ready") await nextFrame();
  return performance.now() - start;
}

function reopen(fields: number): Promise<Record<string, number>> {
  return inFreshBrowser(async (page, { cpu }) => {
    const card = await page.show(form(fields), ID);
    await card.inside(fillAll);
    await card.call("values");
    const [keys, before] = ["and twenty more keys", await cpu()];
    await card.widget.locator("input").first().pressSequentially(keys, { delay: 100 });
    const typing = (((await cpu()) - before) * 1000) / keys.length;
    await reachesStore(page, keys);
    const open = async (attributes: object): Promise<number> => {
      await page.clear();
      return page.evaluate(
        `(${timeOpening})(${JSON.stringify(form(fields))}, ${JSON.stringify(attributes)})`,
      );
    };
    return {
      "CPU a key, ms": typing,
      "ms to open empty": await open({}),
      "ms to open filled": await open(ID),
    };
  });
}

/** One form is filled, and edits that are never drawn carry it into the others. */
function manyForms(): Promise<Record<string, number>> {
  return inFreshBrowser(async (page) => {
    const card = await page.show(form(10), ID);
    await card.inside(fillAll);
    await card.call("values");
    await page.evaluate(
      async ([source, count]) => {
        for (let index = 0; index < count; index++) {
          const copy = document.createElement("inlay-widget");
          copy.setAttribute("widget-id", `form ${index}`);
          copy.push(json(source));
          copy.accept({ previous: "w" });
          await copy.values();
        }
      },
      [form(10), FORMS],
    );
    await reachesStore(page, "twenty-two", `form ${FORMS - 1}`);
    await page.reload();
    const records = Object.values(await page.evaluate(readDatabase));
    const first = await page.show(form(10), { "widget-id": "form 0" });
    return {
      "records stored": records.length,
      MB: records.join("").length / 1e6,
      "fields of the first": (await first.call("values")).length,
    };
  });
}

export function work(): Promise<object> {
  return medians({
    "animation, state in a variable": () => animate(particles("")),
    "animation, state declared": () => animate(particles("inlay.state")),
    "form of 10 fields": () => reopen(10),
    "form of 500 fields": () => reopen(500),
    "1,000 forms": manyForms,
  });
}
