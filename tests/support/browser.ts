// Chromium, and a card as a user sees it.

import assert from "node:assert/strict";
import { existsSync, globSync, readdirSync, readFileSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { serveSite, until } from "./server.ts";

const CORPUS = process.env.CORPUS ?? "../shared/corpus";
export const STRICT_PAGE = `?csp=${encodeURIComponent("script-src 'self' 'wasm-unsafe-eval'; style-src 'self'")}`;

/** Each window would start a renderer for its address bar, which costs as much as the page under test. */
export const ADDRESS_BAR_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup";
/** Only the last list counts, so this repeats what matters here of Playwright's own. */
const DISABLED_FEATURES = [
  ADDRESS_BAR_FEATURES,
  "SpareRendererForSitePerProcess",
  "AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect,DestroyProfileOnBrowserClose",
  "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,SuppressFullscreenFromUnfocusedView",
  "ThirdPartyStoragePartitioning,AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying",
  "OptimizationHints,PreconnectToSearch",
];

/** Playwright's defaults would leave sandboxed frames in the page's own process. */
export function launch(args = []) {
  return chromium.launch({
    executablePath: process.env.INLAY_CHROMIUM,
    args: [
      "--site-per-process",
      "--enable-features=IsolateSandboxedIframes",
      `--disable-features=${DISABLED_FEATURES}`,
      "--enable-unsafe-swiftshader",
      "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1",
      ...args,
    ],
  });
}

function sourcesIn(directory) {
  const names = existsSync(directory)
    ? readdirSync(directory).filter((name) => /\.(html|svg)$/.test(name))
    : [];
  return names.map((name) => ({ name, source: readFileSync(`${directory}/${name}`, "utf8") }));
}

/** `ONLY` is a pattern that narrows a test's inputs by name. */
export const isChosen = ({ name }) => new RegExp(process.env.ONLY ?? "").test(name);

export const corpus = sourcesIn(CORPUS);
export const needsCorpus = { skip: corpus.length === 0 && `the corpus is not at ${CORPUS}` };
/** Whole pages, in folders beside the corpus. */
export const pages = globSync(`${CORPUS}/../pages/**/*.html`)
  .sort()
  .map((path) => ({ name: path.split("/pages/")[1], source: readFileSync(path, "utf8") }));
export const needsPages = { skip: pages.length === 0 && `the whole pages are not beside ${CORPUS}` };
/** The options of a test that takes too long for CI, and that also `needs` some inputs. */
export const onRequest = (needs) => ({
  skip: needs.skip || (process.env.ALL_INPUTS !== "yes" && "ALL_INPUTS=yes runs this"),
  timeout: 3_600_000,
});
/** Written for this project, in the sizes and styles that models write. */
export const ownWidgets = sourcesIn("tests/inputs/widgets");
/** A model wrote these from the system prompt and the description of `show_widget` alone, with no preview. */
export const declaringWidgets = sourcesIn("tests/inputs/declared");
export const samples = sourcesIn("crates/playground/samples");
/** One for each shipped library. */
export const libraryWidgets = sourcesIn("tests/inputs/libraries");
/** Vue and Alpine compile their templates with `eval`, and FullCalendar has a `data:` font. */
export const needsLoosePolicy = ({ name }) => /^(vue|alpine|fullcalendar)\b/.test(name);
export const sample = (name) => samples.find((entry) => entry.name === name).source;

export class Card {
  constructor(page, host) {
    Object.assign(this, {
      page,
      host,
      widget: host.frameLocator("iframe").frameLocator("iframe:last-of-type"),
    });
  }

  /** Calls a method of the element. */
  call(method, ...args) {
    return this.host.evaluate((card, [method, args]) => card[method](...args), [method, args]);
  }

  reaches(state) {
    return until(async () => (await this.host.getAttribute("data-state")) === state);
  }

  async report(index = 0) {
    return until(() => this.host.evaluate((card, index) => card.reports[index], index));
  }

  /** Runs in the widget's own realm. Playwright counts this as a user gesture. */
  inside(action, argument) {
    return this.widget.locator(":root").evaluate(action, argument);
  }

  button(name) {
    return this.host.getByRole("button", { name, exact: true });
  }

  async fromMenu(name) {
    await this.button("More actions").click();
    await this.button(name).click();
  }

  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.fromMenu(name)]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** Clicks first, since a card gives back a focus that leaves a composer with no gesture. */
  async enter(label, text) {
    await this.reaches("ready");
    await this.widget.getByLabel(label).click();
    await this.widget.getByLabel(label).fill(text);
  }

  /** Picks the part that is at the centre of `target`, or at `[x, y]` within it. */
  async point(target, at) {
    await this.button("Ask about a part").click();
    await this.host.locator(".cover").waitFor();
    const { x, y, width, height } = await target.boundingBox();
    await this.page.mouse.click(x + (at?.[0] ?? width / 2), y + (at?.[1] ?? height / 2));
  }

  /** Types a question where the focus is, once the card has asked for one. */
  async ask(question) {
    await this.host.locator(".asking input:focus").waitFor();
    await this.page.keyboard.type(question);
    await this.page.keyboard.press("Enter");
    await this.host.locator(".asked").waitFor();
  }

  /** Waits for a notice or a status. */
  says(text) {
    return this.host.locator(".notices,.status").filter({ hasText: text }).first().waitFor();
  }

  async height() {
    return (await this.host.locator(".stage").boundingBox()).height;
  }

  hasHeight(test) {
    return until(async () => test(await this.height()));
  }

  async picture() {
    return PNG.sync.read(await this.host.locator(".stage").screenshot());
  }
}

export function pixel({ data, width }, x, y) {
  return [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];
}

/** The share of a picture's pixels that pass the test. */
export function share({ data }, test) {
  let count = 0;
  for (let at = 0; at < data.length; at += 4) if (test(data[at], data[at + 1], data[at + 2])) count++;
  return count / (data.length / 4);
}

export async function openChat(browser, site, { path = "/", width = 722, init, beside, ...options } = {}) {
  const context =
    beside?.context() ?? (await browser.newContext({ viewport: { width, height: 900 }, ...options }));
  const page = await context.newPage();
  for (const script of [init ?? []].flat()) await page.addInitScript(script);
  await page.goto(site.url + path);
  const card = (index) => new Card(page, page.locator("inlay-widget").nth(index));
  const latest = async () => card((await page.locator("inlay-widget").count()) - 1);
  return Object.assign(page, {
    card,
    latest,
    async add(attributes) {
      await page.evaluate((attributes) => void addCard(attributes), attributes);
      return latest();
    },
    /** Resolves once the widget is drawn and measured. */
    async show(source, attributes) {
      await page.evaluate(([source, attributes]) => void show(source, attributes), [source, attributes]);
      const card = await latest();
      card.findings = await card.report();
      return card;
    },
    clear: () => page.evaluate(() => document.querySelector("main").replaceChildren()),
    sent: () => page.evaluate(() => sent),
  });
}

/** An empty sandboxed frame keeps the widgets' process alive, which takes a third off the next card's cost. */
async function clearKeepingProcess() {
  window.emptyFrame ??= Object.assign(await addBareFrame("", 0), { hidden: true });
  document.querySelector("main").replaceChildren();
}

/** One browser and one site for a file of tests. No test may leave an error in the page itself. */
export function useChat() {
  const shared = {};
  const errors = [];
  const start = async () => Object.assign(shared, { browser: await launch(), site: await serveSite() });
  let started = Promise.resolve();
  before(() => {
    started = start();
    return started;
  });
  afterEach(async () => {
    await Promise.all(shared.browser.contexts().map((context) => context.close()));
    assert.deepEqual(errors.splice(0), []);
  });
  after(async () => {
    // When a name pattern matches no test, this does not wait for `before`.
    await started;
    await shared.browser.close();
    shared.site.close();
  });
  const open = async (options) => {
    const page = await openChat(shared.browser, shared.site, options);
    page.on("pageerror", (error) => error.stack?.includes(shared.site.url) && errors.push(error.stack));
    return Object.assign(page, { clear: () => page.evaluate(clearKeepingProcess) });
  };
  return Object.assign(open, { shared });
}

/**
 * Checks each named row in one page, which costs far less than a page for each. Every row is
 * tried, and the test then fails with the name and the error of each that failed.
 */
export function testEach(open, name, rows, check, options?) {
  test(name, async () => {
    const [page, failures] = [await open(options), []];
    for (const [label, row] of Object.entries(rows)) {
      await check(page, row, label).catch((error) => failures.push(`${label}: ${error.stack}`));
      await page.clear();
    }
    assert.ok(failures.length === 0, failures.join("\n\n"));
  });
}
