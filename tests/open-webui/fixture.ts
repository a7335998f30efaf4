// One Open WebUI and one browser, for a file of tests.

import { after, afterEach, before } from "node:test";
import { Card, launch } from "../support/browser.ts";
import { until } from "../support/server.ts";
import { MODEL, startOpenWebUi } from "./app.ts";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);

/** A test sets `it.handle`, which answers the app's requests for completions. */
export function useOpenWebUi() {
  const it = {
    /** `beside` is a page whose browser profile this one shares. */
    async open({ user = it.app.admin, path = `/?model=${MODEL}`, beside, stored = {}, height = 1000 } = {}) {
      const context =
        beside?.context() ??
        (await it.browser.newContext({
          viewport: { width: 1000, height },
          locale: "en-US",
          colorScheme: "light",
        }));
      const page = await context.newPage();
      page.setDefaultTimeout(PATIENCE_MS);
      await page.goto(`${it.app.url}/health`);
      await page.evaluate((items) => void Object.assign(localStorage, items), {
        ...stored,
        token: user.token,
      });
      await page.goto(it.app.url + path);
      const chatId = () => /\/c\/([\w-]+)/.exec(page.url())?.[1];
      return Object.assign(page, {
        chatId,
        card: (index = 0) => new Card(page, page.locator("inlay-widget").nth(index)),
        async send(text) {
          await page.locator("#chat-input").fill(text);
          await page.locator("#send-message-button:enabled").click();
        },
        async attach(files) {
          await page.locator("#chat-input").waitFor();
          const given = Object.entries(files).map(([name, content]) => ({
            name,
            mimeType:
              { csv: "text/csv", png: "image/png" }[name.split(".").pop()] ?? "application/octet-stream",
            buffer: Buffer.from(content),
          }));
          await page.locator("input[type=file][multiple]").first().setInputFiles(given);
        },
        /** The last reply is stored, and the page knows that it has ended. */
        async isIdle() {
          await until(async () => {
            const { history } = (await it.app.api(`/v1/chats/${await until(chatId)}`, undefined, user)).chat;
            return history.messages[history.currentId].done;
          });
          await page.getByRole("button", { name: "Stop", exact: true }).waitFor({ state: "detached" });
        },
      });
    },
  };
  before(async () => {
    it.app = await startOpenWebUi((request, response) => it.handle(request, response));
    it.browser = await launch();
  });
  afterEach(() => Promise.all(it.browser.contexts().map((context) => context.close())));
  after(async () => {
    if (process.env.APP_LOG) console.log(it.app.log);
    await it.browser?.close();
    await it.app?.dispose();
  });
  return it;
}
