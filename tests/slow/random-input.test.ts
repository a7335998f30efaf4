// Random clicks and typing in what models wrote. `SEED` picks other input, and `ONLY` narrows the files.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { corpus, needsCorpus, pages, useChat } from "../support/browser.ts";
import { ID, notices, pointAway, saved, snapshot } from "../support/restoring.ts";

const open = useChat();
const ACTIONS = 8;
/** With no GPU, a heavy shader takes seconds to see one click. */
const ACTING_MS = 15_000;
const WORDS = ["7", "42", "1500", "hello world", "李小龙", '{"a":[1,2]}'];
const INTERACTIVE =
  /<(button|input|select|textarea|details)\b|\bon(click|input|change)\b|addEventListener\(.(click|key|mouse|pointer)/i;
const CLOCK = /setInterval|requestAnimationFrame/;
const files = [...corpus, ...pages].filter(
  ({ name, source }) =>
    name.endsWith(".html") && INTERACTIVE.test(source) && name.match(process.env.ONLY ?? ""),
);
/** Longer than a clock's tick. Stillness can only be seen by letting time pass. */
const STILL_MS = 1100;

function random(text) {
  let state = [...text].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 2147483647, 1);
  return (count) => {
    state = (state * 48271) % 2147483647;
    return state % count;
  };
}

function pickControl(_, number) {
  const isControl = (element) =>
    element.matches(
      "button,summary,select,textarea,canvas,[onclick],[contenteditable],input:not([type=file],[type=password])",
    ) ||
    (getComputedStyle(element).cursor === "pointer" &&
      getComputedStyle(element.parentElement).cursor !== "pointer");
  const usable = [...document.querySelectorAll("body :not(form,:disabled)")].filter(
    (element) =>
      element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
      element.getBoundingClientRect().width > 0 &&
      isControl(element),
  );
  return usable[number % usable.length];
}

async function act(card, pick) {
  const control = (await card.widget.locator(":root").evaluateHandle(pickControl, pick(1e6))).asElement();
  if (!control) return false;
  const { type, options, width, height } = await control.evaluate((element) => {
    const { width, height } = element.getBoundingClientRect();
    return {
      type: element.isContentEditable ? "text" : element.type,
      options: element.options?.length,
      width,
      height,
    };
  });
  if (options) await control.selectOption({ index: pick(options) }, { force: true });
  else if (/^(date|time|color|month|week)/.test(type)) await control.focus();
  else
    await control.click({
      force: true,
      position: { x: (width * (2 + pick(7))) / 10, y: (height * (3 + pick(5))) / 10 },
    });
  if (/^(text|number|search|email|url|tel|date|time)/.test(type))
    await card.page.keyboard.type(WORDS[pick(WORDS.length)]);
  const reply = card.button(pick(2) ? "OK" : "Cancel");
  if (await reply.isVisible()) await reply.click();
  return true;
}

/** Runs in every frame, ahead of the runtime. */
function noteTimers() {
  const { setTimeout: real } = window;
  const time = performance.now.bind(performance);
  let lastDue = 0;
  window.setTimeout = (task, delay = 0, ...given) => {
    if (delay < 10_000) lastDue = Math.max(lastDue, time() + delay);
    return real(task, delay, ...given);
  };
  window.timersFired = () => new Promise((resolve) => real(resolve, lastDue - time() + 1));
}

/** The parts of the sight that hold still, and whether that is all of them. */
async function atRest(card) {
  // A toast holds still too, until its timer takes it away.
  await card.inside(() => timersFired());
  let [before, after] = [undefined, await snapshot(card)];
  for (let tries = 0; tries < 3 && !isDeepStrictEqual(before, after); tries++) {
    await sleep(STILL_MS);
    [before, after] = [after, await snapshot(card)];
  }
  const still = Object.entries(after).filter(([part, value]) => isDeepStrictEqual(value, before[part]));
  return { still, isMoving: !isDeepStrictEqual(before, after) };
}

async function outcome({ name, source }) {
  const [page, pick] = [await open({ init: noteTimers }), random(name + (process.env.SEED ?? ""))];
  page.setDefaultTimeout(60_000);
  let card = await page.show(source, ID);
  let done = 0;
  // A control may be gone by the time that it is pressed.
  for (let count = 0, end = Date.now() + ACTING_MS; count < ACTIONS && Date.now() < end; count++)
    done += await act(card, pick).catch(() => false);
  if (done === 0) return { kind: "nothing to press" };
  await pointAway(card);
  await page.mouse.click(1, 1);
  const { still, isMoving } = await atRest(card);
  await saved(card);
  await page.clear();
  card = await page.show(source, ID);
  const kind = isMoving ? "moving" : CLOCK.test(source) ? "has a clock, at rest" : "no clock";
  if (/restarted/.test(await notices(card))) return { kind: `${kind}, restarted` };
  let differing = [{}];
  for (let tries = 0; tries < 4 && differing.length > 0; tries++) {
    if (tries > 0) await sleep(STILL_MS);
    const back = await snapshot(card, Object.fromEntries(still));
    differing = still
      .filter(([part, value]) => !isDeepStrictEqual(value, back[part]))
      .map(([part, left]) => ({ part, left, back: back[part] }));
  }
  assert.deepEqual(
    differing.map(({ back }) => back),
    differing.map(({ left }) => left),
    `${name} is silently different`,
  );
  return { kind: `${kind}, identical` };
}

const counts = {};
for (const file of files) {
  test(`${file.name} comes back identical, or labelled`, async (t) => {
    const { kind } = await outcome(file);
    counts[kind] = (counts[kind] ?? 0) + 1;
    t.diagnostic(kind);
  });
}

test("nine in ten of those with no clock or animation come back identical", needsCorpus, (t) => {
  t.diagnostic(JSON.stringify(counts));
  const { "no clock, identical": identical = 0, "no clock, restarted": restarted = 0 } = counts;
  assert.ok(identical >= 0.9 * (identical + restarted) && identical > 0);
});
