// Draws the corpus, the samples and a widget for each library in both themes, and prints each finding beside its picture's name.

import { mkdirSync } from "node:fs";
import { corpus, launch, libraryWidgets, openChat, samples } from "../tests/support/browser.ts";
import { serveSite } from "../tests/support/server.ts";

const PER_SHEET = 12;
const [browser, site] = [await launch(), await serveSite()];
const widgets = [...corpus, ...samples, ...libraryWidgets].filter(({ name }) =>
  new RegExp(process.env.ONLY ?? "").test(name),
);
mkdirSync(".scratch/sheets", { recursive: true });

for (const theme of (process.env.THEMES ?? "light,dark").split(",")) {
  const page = await openChat(browser, site, { width: Number(process.env.WIDTH ?? 722) });
  await page.evaluate((theme) => document.documentElement.style.setProperty("color-scheme", theme), theme);
  const pictures = [];
  for (const { name, source } of widgets) {
    const card = await page.show(source);
    for (const { code, message } of card.findings) console.log(`${theme} ${name} ${code}: ${message}`);
    await page.setViewportSize({
      ...page.viewportSize(),
      height: Math.max(900, (await card.height()) + 400),
    });
    const picture = await card.host.screenshot({ path: `.scratch/sheets/${theme}-${name}.png` });
    pictures.push(
      `<div>${name}<img style="width:100%" src="data:image/png;base64,${picture.toString("base64")}"></div>`,
    );
    await page.clear();
  }
  await page.setViewportSize({ width: 2000, height: 400 });
  for (let first = 0; first < pictures.length; first += PER_SHEET) {
    await page.setContent(
      `<!doctype html><html style="color-scheme:${theme}"><body style="display:grid;grid-template-columns:repeat(4,1fr);gap:8px">${pictures.slice(first, first + PER_SHEET).join("")}`,
    );
    await page.screenshot({
      path: `.scratch/sheets/${theme}-sheet-${first / PER_SHEET + 1}.png`,
      fullPage: true,
    });
  }
  await page.close();
}
await browser.close();
site.close();
