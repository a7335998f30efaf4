// Clicks and types at random in a widget, opens it again, and compares. `SEED` picks other input.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { limitWebGlFrameRate } from "./frame-rate.ts";
import { ID, notices, pointAway, saved, snapshot } from "./restoring.ts";

const ACTIONS = 8;
/** With no GPU, a heavy shader takes seconds to see one click. */
const ACTING_MS = 15_000;
const WORDS = ["7", "42", "1500", "hello world", "李小龙", '{"a":[1,2]}'];
const INTERACTIVE =
  /<(button|input|select|textarea|details)\b|\bon(click|input|change)\b|addEventListener\(.(click|key|mouse|pointer)/i;
const CLOCK = /setInterval|requestAnimationFrame/;
/** Longer than a clock's tick. Stillness can only be seen by letting time pass. */
const STILL_MS = 1100;

export const isInteractive = ({ name, source }) => name.endsWith(".html") && INTERACTIVE.test(source);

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

/** Whether a user could still reach it. The widget may remove, hide or move it at any time. */
function isReachable(element) {
  const { left, top, right, bottom, width } = element.getBoundingClientRect();
  const isInFrame = right > 0 && bottom > 0 && left < visualViewport.width && top < visualViewport.height;
  return (
    element.isConnected && element.checkVisibility({ visibilityProperty: true }) && width > 0 && isInFrame
  );
}

/** Whether a control was used. It is an error to fail on one that a user could reach. */
async function act(card, pick) {
  const control = (await card.widget.locator(":root").evaluateHandle(pickControl, pick(1e6))).asElement();
  if (!control) return false;
  try {
    await use(card, control, pick);
  } catch (error) {
    if (await control.evaluate(isReachable)) throw error;
    return false;
  }
  const reply = card.button(pick(2) ? "OK" : "Cancel");
  if (await reply.isVisible()) await reply.click();
  return true;
}

async function use(card, control, pick) {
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

/** The parts of the snapshot that hold still, and whether that is all of them. */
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

/** Gives the kind of widget and how it came back. It fails if the widget differs and does not say so. */
export async function outcomeOfRandomInput(open, { name, source }) {
  const [page, pick] = [
    await open({ init: [noteTimers, limitWebGlFrameRate] }),
    random(name + (process.env.SEED ?? "")),
  ];
  page.setDefaultTimeout(60_000);
  let card = await page.show(source, ID);
  let done = 0;
  for (let count = 0, end = Date.now() + ACTING_MS; count < ACTIONS && Date.now() < end; count++)
    done += await act(card, pick);
  assert.ok(done > 0, `nothing in ${name} could be used`);
  await pointAway(card);
  await page.mouse.click(1, 1);
  const { still, isMoving } = await atRest(card);
  await saved(card);
  await page.clear();
  card = await page.show(source, ID);
  const kind = isMoving ? "moving" : CLOCK.test(source) ? "has a clock, at rest" : "no clock";
  if (/restarted/.test(await notices(card))) return `${kind}, restarted`;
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
  return `${kind}, identical`;
}
