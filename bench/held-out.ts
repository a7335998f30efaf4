// Draws the held-out pages, wide in light and narrow in dark, and prints each fault beside its card's picture, to be labelled.

import { mkdirSync, rmSync } from "node:fs";
import { launch, openChat } from "../tests/support/browser.ts";
import { draw, faults, heldOut, photograph } from "../tests/support/held-out.ts";
import { serveSite } from "../tests/support/server.ts";

const PICTURES = ".scratch/held-out";
const VIEWS = [
  { width: 722, theme: "light" },
  { width: 360, theme: "dark" },
];
const [browser, site] = [await launch(), await serveSite()];
const chosen = heldOut.filter(({ name }) => name.match(process.env.ONLY ?? ""));
// A picture left by an earlier run would be labelled as this one's.
rmSync(PICTURES, { recursive: true, force: true });
mkdirSync(PICTURES, { recursive: true });

for (const { width, theme } of VIEWS) {
  const page = await openChat(browser, site, { width });
  await page.evaluate((theme) => document.documentElement.style.setProperty("color-scheme", theme), theme);
  const counts = { cards: chosen.length, faulty: 0, faults: 0 };
  for (const { name, source } of chosen) {
    const card = await draw(page, source);
    const found = faults(card);
    if (found.length === 0) continue;
    const path = `${PICTURES}/${theme}-${width}-${name.replaceAll("/", "-")}.png`;
    await photograph(card, path);
    console.log(path);
    for (const { code, message } of found) console.log(`  ${code}: ${message}`);
    counts.faulty++;
    counts.faults += found.length;
  }
  console.log(`${theme} at ${width} px: ${JSON.stringify(counts)}`);
  await page.close();
}
await browser.close();
site.close();
