// Faults behind a click, in the held-out pages. It presses each page's first buttons, and prints each fault beside a
// picture, to be labelled. It then plants one fault in the page, and says whether that is found.

import { mkdirSync, rmSync } from "node:fs";
import { launch, openChat } from "../tests/support/browser.ts";
import { limitWebGlFrameRate } from "../tests/support/frame-rate.ts";
import { heldOut, photograph } from "../tests/support/held-out.ts";
import { serveSite, until } from "../tests/support/server.ts";
import { STEP_FAULTS, takeStep } from "../tests/support/step-faults.ts";

const PICTURES = ".scratch/held-out-steps";
const PRESSES = 4;
const WAIT_MS = 6000;
const PANEL =
  "position:fixed;z-index:2147483647;top:0;left:0;width:320px;padding:8px;background:#fff;color:#000;font:14px/20px sans-serif";

const [browser, site] = [await launch(), await serveSite()];
const page = await openChat(browser, site, { init: limitWebGlFrameRate });
page.setDefaultTimeout(WAIT_MS);
page.on("dialog", (dialog) => dialog.dismiss());
rmSync(PICTURES, { recursive: true, force: true });
mkdirSync(PICTURES, { recursive: true });

const show = (source: string) => page.clear().then(() => page.show(source, { "shares-values": "" }));
const stepFaults = async (): Promise<string[]> => {
  const findings = await page.evaluate("card.reports.at(-1)");
  return findings
    .map(({ code, message }) => `${code} ${message}`)
    .filter((text) => /^\S+ After the user/.test(text));
};

const planted = Object.entries(STEP_FAULTS);
const counts = { presses: 0, faults: 0, planted: 0, found: 0 };
for (const [index, { name, source }] of heldOut.entries()) {
  if (!name.match(process.env.ONLY ?? "")) continue;
  const [card, told] = [await show(source), new Set()];
  const measurements = () => card.inside(() => performance.getEntriesByName("inlay-measure").length);
  for (let press = 0; press < PRESSES; press++) {
    const [button, before] = [
      card.widget.locator("button:visible:enabled").nth(press),
      await measurements().catch(() => 0),
    ];
    if (!(await button.count()) || (await button.click({ timeout: 1500 }).catch(() => "covered"))) continue;
    await until(async () => (await measurements().catch(() => 0)) > before, WAIT_MS).catch(() => undefined);
    // A fault is read a second time before it is reported.
    await page.waitForTimeout(500);
    counts.presses++;
    const fresh = (await stepFaults()).filter((fault) => !told.has(fault) && told.add(fault));
    if (fresh.length === 0) continue;
    const path = `${PICTURES}/${name.replaceAll("/", "-")}-${press}.png`;
    await photograph(card, path);
    console.log([path, ...fresh].join("\n  "));
    counts.faults += fresh.length;
  }
  const [kind, [markup, expected]] = planted[index % planted.length];
  const panel = `<div style="${PANEL}">${markup.replace(/\b(o|c)\b(?=["> .])/g, "planted")}</div>`;
  const withFault = await show(source + panel);
  const code = expected.source.match(/[\w-]+/)[0];
  const isFound = async (): Promise<boolean> => (await stepFaults()).some((fault) => fault.startsWith(code));
  const found = await takeStep(withFault)
    .then(() => until(isFound, WAIT_MS))
    .catch(() => false);
  if (!found) console.log(`missed: ${kind} in ${name}`);
  counts.planted++;
  counts.found += Number(found);
}
console.log(JSON.stringify(counts));
await browser.close();
site.close();
