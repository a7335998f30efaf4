// Compares a card with an ordinary page that has the same source: their text and their uncaught errors.

import { setTimeout } from "node:timers/promises";
import { routeToPackages } from "./cdn.ts";
import { unexplainedChanges } from "./differences.ts";
import { limitWebGlFrameRate } from "./frame-rate.ts";

/** Nothing says when a page has finished, so it is read once its text has stood this long. */
const QUIET_MS = 800;
/** Some text never stands still. */
const LONGEST_MS = 4000;
const MOST_PLAIN_RUNS = 5;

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
 * These replace the card's own versions, which are for replays.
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

/** Resolves once the page has loaded, to what reads and closes it. */
async function openPlainPage({ browser, site, route = routeToPackages }, source, viewport) {
  const page = await browser.newPage({ viewport });
  const errors = uncaughtErrors(page);
  const body = /<html|<!doctype/i.test(source) ? source : `<!doctype html><body>${source}`;
  for (const script of [fixChance, limitWebGlFrameRate]) await page.addInitScript(script);
  await route(page);
  const failed = [];
  page.on("requestfailed", (request) => failed.push(request));
  await page.route(`${site.url}/`, (route) =>
    route.fulfill({ body, contentType: "text/html; charset=utf-8" }),
  );
  await page.goto(site.url);
  return async () => {
    const words = await settledWords(page.mainFrame());
    await page.close();
    return { words, errors, failed };
  };
}

/** The window that a widget is told it has. */
async function widgetViewport(open) {
  const page = await open();
  const card = await page.show("<p>Size</p>");
  const viewport = await card.inside(() => ({ width: innerWidth, height: innerHeight }));
  await page.context().close();
  return viewport;
}

let viewport = null;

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

/** A chat whose widgets get the same time and random numbers as the plain page. */
export async function openFixedChat(open) {
  const page = await open({ init: [fixChance, limitWebGlFrameRate] });
  return Object.assign(page, { errors: uncaughtErrors(page) });
}

/** Accepts the card's call, reads the card once it has settled, and lets `check` use it. */
async function readCard(card, check, answer) {
  const start = Date.now();
  await card.call("accept", { resultSeq: 1 });
  card.findings = await card.report();
  await answer?.(card);
  await card.reaches("ready");
  const words = await settledWords(await (await card.widget.locator(":root").elementHandle()).ownerFrame());
  const findings = await card.host.evaluate((card) => card.reports.flat());
  const seen = { words, findings, errors: [...card.page.errors], ageMs: Date.now() - start };
  await check?.(card);
  await card.page.context().close();
  return seen;
}

/**
 * `card` is in a page from `openFixedChat`, and has the whole source but no verdict yet. Gives the
 * differences from a plain page, and the card's findings. `answer` acts for the user once it has reported.
 */
export async function compareWithPlainPage(open, card, source, check, answer) {
  viewport ??= await widgetViewport(open);
  const read = await openPlainPage(open.shared, source, viewport);
  const [shown, ...runs] = await Promise.all([readCard(card, check, answer), read()]);
  // To learn what time changes, plain pages load before the card and after it, and are read at more ages.
  while (differences(shown, runs).length > 0 && runs.length < MOST_PLAIN_RUNS) {
    const read = await openPlainPage(open.shared, source, viewport);
    await setTimeout(((runs.length - 1) * shown.ageMs) / 3);
    runs.push(await read());
  }
  return {
    differences: differences(shown, runs),
    findings: shown.findings,
    isForgiven: forgiven(runs[0]).some((message) => !messages(shown).includes(message)),
    lacksScript: runs[0].failed.some((request) => request.resourceType() === "script"),
    unanswered: runs[0].failed.map((request) => request.url()),
  };
}
