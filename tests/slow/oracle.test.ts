// A plain browser is the oracle: each model-written file is drawn in a card and in an ordinary page.
// `ONLY` is a pattern that narrows the files.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { corpus, needsCorpus, pages, useChat } from "../support/browser.ts";
import { routeToPackages } from "../support/cdn.ts";
import { unexplainedChanges } from "../support/differences.ts";

const open = useChat();
const AGREEING_SHARE = 0.95;
/** Nothing says when a page has finished, so it is read once its text has stood this long. */
const QUIET_MS = 800;
/** Some text never stands still. */
const LONGEST_MS = 4000;
const MOST_PLAIN_RUNS = 5;
/** These are about looks, so they explain no difference in text or errors. */
const LOOKS = ["clipped-text", "overlapping-text", "tiny-text", "low-contrast", "overflow"];

/** The words that a frame and those inside it show, with what their fields hold. */
async function wordsIn(frame) {
  const text = await frame.evaluate(() => {
    const fields = [...document.querySelectorAll("input,textarea,select")]
      .filter((field) => field.checkVisibility({ visibilityProperty: true }))
      .map((field) => (/^(checkbox|radio)$/.test(field.type) ? field.checked : field.value));
    // biome-ignore lint/performance/useDomNodeTextContent: only the text on show counts
    return [document.body?.innerText, ...fields].join(" ");
  });
  const inner = await Promise.all(frame.childFrames().map((child) => wordsIn(child).catch(() => [])));
  return [...(text.match(/\S+/g) ?? []), ...inner.flat()];
}

async function settledWords(frame) {
  const start = Date.now();
  let [words, since] = [await wordsIn(frame), Date.now()];
  while (Date.now() - since < QUIET_MS && Date.now() - start < LONGEST_MS) {
    await setTimeout(200);
    const now = await wordsIn(frame);
    if (now.join(" ") !== words.join(" ")) [words, since] = [now, Date.now()];
  }
  return words;
}

/**
 * Every document gets the same random numbers, and the same time, from which some seed their own.
 * That displaces the card's own two, which are for replays.
 */
function fixChance() {
  let state = 20_250_807;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  Object.defineProperty(Math, "random", { get: () => random, set() {} });
  const now = () => 1_754_568_000_000;
  Object.defineProperty(Date, "now", { get: () => now, set() {} });
  window.Date = new Proxy(Date, {
    construct: (real, given, kind) => Reflect.construct(real, given.length > 0 ? given : [now()], kind),
  });
}

function uncaughtErrors(page) {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  return errors;
}

async function inCard(source) {
  const page = await open({ init: fixChance });
  const [errors, start] = [uncaughtErrors(page), Date.now()];
  const card = await page.show(source);
  const words = await settledWords(await (await card.widget.locator(":root").elementHandle()).ownerFrame());
  const ageMs = Date.now() - start;
  const findings = await card.host.evaluate((card) => card.reports.flat());
  await page.context().close();
  return { words, errors, findings, ageMs };
}

/** Resolves once the page has loaded, to what reads and closes it. */
async function openPlainPage(source, viewport) {
  const { browser, site } = open.shared;
  const page = await browser.newPage({ viewport });
  const errors = uncaughtErrors(page);
  const body = /<html|<!doctype/i.test(source) ? source : `<!doctype html><body>${source}`;
  await page.addInitScript(fixChance);
  await routeToPackages(page);
  let lacksScript = false;
  page.on("requestfailed", (request) => {
    lacksScript ||= request.resourceType() === "script";
  });
  await page.route(`${site.url}/`, (route) =>
    route.fulfill({ body, contentType: "text/html; charset=utf-8" }),
  );
  await page.goto(site.url);
  return async () => {
    const words = await settledWords(page.mainFrame());
    await page.close();
    return { words, errors, lacksScript };
  };
}

/** The window that a widget is told it has. */
async function widgetViewport() {
  const page = await open();
  const card = await page.show("<p>Size</p>");
  const viewport = await card.inside(() => ({ width: innerWidth, height: innerHeight }));
  await page.context().close();
  return viewport;
}

const messages = ({ errors }) => [...new Set(errors.map(({ message }) => message))];

/**
 * The one difference that is meant. A page throws when a script tag's `onload` calls a function that
 * a later script defines, and when that function runs before its data. A card waits for both.
 */
function forgiven({ errors }) {
  const early = /^ReferenceError: (\w+) is not defined\s+at HTMLScriptElement\.onload \S+$/;
  const names = errors.flatMap(({ stack }) => early.exec(stack)?.[1] ?? []);
  const isForgiven = ({ stack }) => early.test(stack) || names.some((name) => stack.includes(`at ${name} (`));
  return messages({ errors: errors.filter(isForgiven) });
}

/** How the card differs from the plain runs, beyond how those differ among themselves. */
function differences(card, runs) {
  const [own, plain] = [messages(card), runs.map(messages)];
  const reported = card.findings.filter(({ code }) => code === "script-error").map(({ message }) => message);
  const isPlain = (text) => plain.flat().some((message) => text.includes(message));
  const isOwn = (message) => [...own, ...reported].some((text) => text.includes(message));
  const inEveryRun = plain[0].filter(
    (message) => plain.every((run) => run.includes(message)) && !forgiven(runs[0]).includes(message),
  );
  return [
    ...[...own, ...reported].filter((text) => !isPlain(text)).map((text) => `only the card threw: ${text}`),
    ...inEveryRun.filter((message) => !isOwn(message)).map((text) => `only the page threw: ${text}`),
    ...unexplainedChanges(
      runs.map(({ words }) => words),
      card.words,
    ),
  ];
}

async function judge({ name, source }, viewport) {
  const read = await openPlainPage(source, viewport);
  const [card, ...runs] = await Promise.all([inCard(source), read()]);
  // To learn what time changes, plain pages load before the card and after it, and are read at more ages.
  while (differences(card, runs).length > 0 && runs.length < MOST_PLAIN_RUNS) {
    const read = await openPlainPage(source, viewport);
    await setTimeout(((runs.length - 1) * card.ageMs) / 3);
    runs.push(await read());
  }
  const isShared = ({ message }) => messages(runs[0]).some((error) => message.includes(error));
  const reasons = card.findings.filter((finding) => !LOOKS.includes(finding.code) && !isShared(finding));
  const isForgiven = forgiven(runs[0]).some((message) => !messages(card).includes(message));
  return {
    name,
    differences: differences(card, runs),
    reasons,
    isForgiven,
    lacksScript: runs[0].lacksScript,
  };
}

const options = { ...needsCorpus, timeout: 1_800_000 };

test("model-written files show in a card what they show in a plain page", options, async (context) => {
  const files = [...corpus, ...pages].filter(({ name }) => new RegExp(process.env.ONLY ?? "").test(name));
  const [viewport, verdicts] = [await widgetViewport(), []];
  for (const file of files) verdicts.push(await judge(file, viewport));

  const others = verdicts.filter(({ differences }) => differences.length > 0);
  for (const { name, differences, reasons } of others) {
    const said = reasons.map(({ code, message }) => `${code}: ${message}`);
    context.diagnostic(`${name}: ${differences.slice(0, 3).join("; ")}. The card says: ${said.join(" ")}`);
  }
  const agreeing = verdicts.filter(({ differences }) => differences.length === 0);
  const count = (mark) => agreeing.filter((verdict) => verdict[mark]).length;
  const summary = `${agreeing.length} of ${files.length} agree.`;
  context.diagnostic(summary);
  context.diagnostic(`In ${count("isForgiven")} of those, the page alone throws from an early onload.`);
  context.diagnostic(
    `In ${count("lacksScript")} of those, neither has a script whose package is not installed.`,
  );
  const unexplained = others.filter(({ reasons }) => reasons.length === 0).map(({ name }) => name);
  assert.deepEqual(unexplained, [], "These differ, and no finding says why.");
  assert.ok(agreeing.length >= AGREEING_SHARE * files.length, summary);
});
