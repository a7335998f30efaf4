// One dsh with the packed plugin, one scripted model and one browser, for a file of tests.

import { after, afterEach, before } from "node:test";
import { Card, launch } from "../support/browser.ts";
import { Dsh, INSTALL_LINE } from "./harness.ts";
import { startModel, textOf } from "./model.ts";

/** The plugin is installed by the README's own line, unless `install` says otherwise. */
export function useDsh({ install = (dsh) => dsh.shell(INSTALL_LINE), setUp = () => undefined } = {}) {
  const replies = [];
  const it = {
    /** The model's next replies. After them it says "Done.". */
    script: (...next) => replies.push(...next),
    lastRequest: () => it.model.requests.at(-1),
    heard: () => textOf(it.lastRequest().messages),

    async open(sessionId, prepare = () => undefined) {
      const context = await it.browser.newContext({
        viewport: { width: 1100, height: 900 },
        locale: "en-US",
      });
      const page = await context.newPage();
      await page.addInitScript((sessionId) => {
        if (window !== top) return;
        // On a machine with only loopback, dsh would show itself as disconnected.
        Object.defineProperty(navigator, "onLine", { get: () => true });
        localStorage.setItem("dsh.sessions.current", JSON.stringify({ sessionId }));
        // An iframe's load does not leave the shadow root, so each root is watched.
        window.shellLoads = 0;
        const { attachShadow } = Element.prototype;
        Element.prototype.attachShadow = function (options) {
          const root = attachShadow.call(this, options);
          if (this.localName === "inlay-widget")
            root.addEventListener("load", () => window.shellLoads++, true);
          return root;
        };
      }, sessionId);
      await prepare(page);
      await page.goto(it.dsh.loginUrl);
      await page.locator("[data-composer-input][contenteditable=true]").waitFor();
      return Object.assign(page, {
        card: (index = 0) => new Card(page, page.locator("inlay-widget").nth(index)),
      });
    },

    /** A new session, open in the browser. */
    async chat(prepare) {
      const id = await it.dsh.session();
      return { id, page: await it.open(id, prepare) };
    },

    async restart(signal) {
      await it.dsh.stop(signal);
      await it.dsh.start();
    },
  };
  before(async () => {
    it.model = await startModel((request) => {
      const next = replies.shift() ?? ["Done."];
      const reply = typeof next === "function" ? next(request) : next;
      return Array.isArray(reply) ? { blocks: reply } : reply;
    });
    it.dsh = new Dsh(it.model.url);
    await install(it.dsh);
    await setUp(it.dsh);
    await it.dsh.start();
    it.browser = await launch();
  });
  afterEach(async () => {
    replies.length = 0;
    await Promise.all(it.browser.contexts().map((context) => context.close()));
  });
  after(async () => {
    await it.browser?.close();
    await it.dsh.dispose();
    it.model.close();
  });
  return it;
}

/** Gives a slow machine time to report, in the tests that expect a report. */
export const patient = (dsh) => dsh.patch([{ id: "inlay", config: { reportWaitMs: 60_000 } }]);

/** Resolves once dsh has the entry. The click before it may announce values of its own. */
export function share(card, label, text) {
  const hasText = (response) =>
    response.url().endsWith("/visualizer/values") && response.request().postData().includes(text);
  return Promise.all([card.host.page().waitForResponse(hasText), card.enter(label, text)]);
}
