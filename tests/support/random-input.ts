// Clicks and types at random in a widget, opens it again and then edits it, and compares each time. `SEED` picks other input.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { limitWebGlFrameRate } from "./frame-rate.ts";
import { ID, notices, pointAway, reload, showEdited, snapshot } from "./restoring.ts";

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
  // A secret is meant not to come back.
  const isSecret = ({ id, placeholder, labels }) =>
    /api.?key|token|password|secret/i.test([id, placeholder, labels?.[0]?.textContent].join());
  const usable = [...document.querySelectorAll("body :not(form,:disabled)")].filter(
    (element) =>
      element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
      element.getBoundingClientRect().width > 0 &&
      isControl(element) &&
      !isSecret(element),
  );
  const picked = usable[number % usable.length];
  // Its first value, by which to tell later that it was changed.
  if (picked?.matches("input,select,textarea")) picked.firstValue ??= `${picked.value},${picked.checked}`;
  return picked;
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

/** What a user would see, and each key of declared state. */
async function withState(card, left) {
  const state = await card.inside(() => Object.entries(inlay.state()));
  const keys = state.map(([key, value]) => [`state.${key}`, JSON.stringify(value)]);
  return { ...(await snapshot(card, left)), ...Object.fromEntries(keys) };
}

/** The parts of that which hold still, and whether that is all of them. */
async function atRest(card, read) {
  // A toast holds still too, until its timer takes it away.
  await card.inside(() => timersFired());
  let [before, after] = [undefined, await read(card)];
  for (let tries = 0; tries < 3 && !isDeepStrictEqual(before, after); tries++) {
    await sleep(STILL_MS);
    [before, after] = [after, await read(card)];
  }
  const still = Object.entries(after).filter(([part, value]) => isDeepStrictEqual(value, before[part]));
  return { still, isMoving: !isDeepStrictEqual(before, after) };
}

/** Runs in the widget. Each field on show, or with `areSet` only those that the test changed. */
function fieldsShown(_, areSet) {
  return [...document.querySelectorAll("input,select,textarea")]
    .filter((field) => !areSet || (field.checkVisibility() && field.firstValue))
    .map((field) => ({ field, value: `${field.value},${field.checked}` }))
    .filter(
      ({ field, value }) =>
        !areSet || (value !== field.firstValue && field.value && (field.checked || field.type !== "radio")),
    )
    .map(({ field, value }) => ({
      value,
      text: field.selectedOptions?.[0]?.text ?? (/checkbox|radio/.test(field.type) ? "" : field.value),
    }));
}

/** It fails if a field is neither there nor offered back, or if the widget differs and does not say so. */
async function judge(card, { name, still, fields, read }) {
  const said = await notices(card);
  const [there, offered] = [await card.inside(fieldsShown, false), said.split("You had entered:")[1]];
  const squeezed = (text) => text.replace(/\s+/g, "");
  const isKept = ({ value, text }) =>
    there.some((field) => field.value === value) || (offered && squeezed(offered).includes(squeezed(text)));
  assert.deepEqual(
    fields.filter((field) => !isKept(field)),
    [],
    `${name} lost a field. It says: ${said}`,
  );
  if (/restarted|started again|You had entered|your (earlier )?work/i.test(said))
    return /moving parts/.test(said) ? "moving parts started again" : "restarted";
  let differing = [{}];
  for (let tries = 0; tries < 4 && differing.length > 0; tries++) {
    if (tries > 0) await sleep(STILL_MS);
    const back = await read(card, Object.fromEntries(still));
    differing = still
      .filter(([part, value]) => !isDeepStrictEqual(value, back[part]))
      .map(([part, left]) => ({ part, left, back: back[part] }));
  }
  const side = (which) => Object.fromEntries(differing.map((each) => [each.part, each[which]]));
  assert.deepEqual(side("back"), side("left"), `${name} is silently different`);
  return "identical";
}

/** Gives the kind of widget, and how it came back from a reload and from an edit. */
export async function outcomeOfRandomInput(open, { name, source }) {
  const [page, pick] = [
    await open({ init: [noteTimers, limitWebGlFrameRate] }),
    random(name + (process.env.SEED ?? "")),
  ];
  page.setDefaultTimeout(60_000);
  page.on("dialog", (dialog) => (pick(2) ? dialog.accept(WORDS[pick(WORDS.length)]) : dialog.dismiss()));
  const read = source.includes("inlay.state") ? withState : snapshot;
  let card = await page.show(source, ID);
  let done = 0;
  for (let count = 0, end = Date.now() + ACTING_MS; count < ACTIONS && Date.now() < end; count++)
    done += await act(card, pick);
  assert.ok(done > 0, `nothing in ${name} could be used`);
  await pointAway(card);
  await page.mouse.click(1, 1);
  const { still, isMoving } = await atRest(card, read);
  const left = { still, read, fields: await card.inside(fieldsShown, true) };
  card = await reload(card, source);
  const reloaded = await judge(card, { ...left, name: `${name}, reloaded,` });
  card = await showEdited(card, `${source}<style>:root { --edited: 1 }</style>`);
  // What the reload has owned up to cannot be expected of the edit.
  const edited = await judge(card, {
    ...left,
    still: reloaded === "identical" ? still : [],
    name: `${name}, edited,`,
  });
  const kind = isMoving ? "moving" : CLOCK.test(source) ? "has a clock, at rest" : "no clock";
  return { kind, reloaded, edited: reloaded === "identical" || edited !== "identical" ? edited : reloaded };
}
