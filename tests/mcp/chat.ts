// The test host's page in Chromium, as a user sees it.

import { Card } from "../support/browser.ts";
import { until } from "../support/server.ts";
import { startHost } from "./host.ts";

export async function hostPage(t, browser, options) {
  const host = await startHost(options);
  t.after(host.close);
  const page = await browser.newPage({ viewport: { width: 760, height: 900 } });
  await page.goto(host.url);
  const view = (index) => page.locator("iframe").nth(index).contentFrame().frameLocator("iframe");
  const call = (...given) => page.evaluate((given) => host.call(...given), given);
  const seen = (kind) => page.evaluate((kind) => host.seen.filter((each) => each.kind === kind), kind);
  return Object.assign(page, {
    view,
    call,
    seen,
    card: (index) => new Card(page, view(index).locator("inlay-widget")),
    show: (widget_code, options) => call("show_widget", { title: "Test", widget_code }, options),
    /** Waits for a request of this kind that matches, and gives the latest. */
    hears: (kind, pattern = /./) =>
      until(async () => (await seen(kind)).findLast((each) => pattern.test(JSON.stringify(each)))),
    restart: host.restart,
    /** The user comes back to the chat another day. */
    async reopen() {
      await page.goto("about:blank");
      await host.restart();
      await page.goto(host.url);
      await page.evaluate(() => host.reopen());
    },
  });
}
