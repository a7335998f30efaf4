import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { pixel, useChat } from "./support/browser.ts";
import { until } from "./support/server.ts";

const open = useChat();
const THEMES = ["light", "dark"];
const variable = (card, name) =>
  card.inside((root, name) => getComputedStyle(root).getPropertyValue(name), name);

function contrast(...colours) {
  const [a, b] = colours.map((css) => {
    const [r, g, b] = css
      .match(/\d+/g)
      .map((value) =>
        value / 255 <= 0.04045 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4,
      );
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  });
  return Math.max(a / b, b / a);
}

test("a transparent widget shows a tinted host in both themes, and keeps its state across the switch", async () => {
  const page = await open();
  await page.evaluate(() => document.body.style.setProperty("background", "rgb(200, 120, 40)"));
  const card = await page.show("<style>:root{color-scheme:light dark}</style><input>");
  await card.widget.locator("input").evaluate((input) => Object.assign(input, { mark: 1 }).id);
  for (const theme of THEMES) {
    await card.call("setAttribute", "theme", theme);
    await until(async () => (await variable(card, "color-scheme")) === theme);
    const picture = await card.picture();
    assert.deepEqual(pixel(picture, picture.width - 2, 1), [200, 120, 40]);
  }
  assert.equal(await card.widget.locator("input").evaluate((input) => input.mark), 1);
});

test("the host page's theme and variables feed the widget, live", async () => {
  const page = await open();
  const card = await page.show("<p>x</p>");
  await page.evaluate(() => {
    document.body.style.cssText =
      "background:#101418;--dsw-alias-label-primary:#ffeedd;--inlay-accent:oklch(80% .1 150);--inlay-font-size:17px";
  });
  await until(async () => (await variable(card, "--foreground")) === "#ffeedd");
  assert.equal(await variable(card, "--dsw-alias-bg-base"), "#101418");
  assert.equal(await card.inside(() => getComputedStyle(document.body).fontSize), "17px");
  assert.match(await variable(card, "--dsw-alias-brand-primary"), /^#8.d.9.$/);
});

test("every variable and class that the guidelines name exists", async () => {
  const files = readdirSync("crates/host/text", { recursive: true }).filter((file) => file.endsWith(".md"));
  const text = files.map((file) => readFileSync(`crates/host/text/${file}`, "utf8")).join("\n");
  const names = [...new Set(text.match(/--[a-z][\w-]+/g))];
  const classes = [
    ...text
      .slice(text.indexOf("Ready-made classes"))
      .split("```")[0]
      .matchAll(/`([a-z-]+)`/g),
  ].map(([, name]) => name);
  const card = await (await open()).show("<p>x</p>");
  assert.ok(names.length > 20 && classes.length === 16);
  for (const name of names) assert.notEqual(await variable(card, name), "", name);
  const css = await card.inside(() =>
    [...document.adoptedStyleSheets[0].cssRules].map((rule) => rule.cssText).join(),
  );
  for (const name of classes) assert.match(css, new RegExp(`\\.${name}\\b`));
});

for (const theme of THEMES) {
  test(`all three families and the SVG classes are at WCAG AA in ${theme}`, async () => {
    const texts = [
      "color-text-primary",
      "color-text-secondary",
      "color-text-tertiary",
      "color-text-info",
      "color-text-danger",
      "foreground",
      "muted-foreground",
    ];
    texts.push(
      ...["label-primary", "label-secondary", "label-tertiary", "brand-primary", "state-error-primary"].map(
        (name) => `dsw-alias-${name}`,
      ),
    );
    const grounds = [
      "color-background-primary",
      "color-background-secondary",
      "card",
      "dsw-alias-bg-layer-1",
      "dsw-alias-bg-layer-2",
      "dsw-alias-interactive-bg-hover",
    ];
    const pairs = [
      ...texts.flatMap((text) => grounds.map((ground) => [text, ground])),
      ["dsw-alias-label-primary-inverted", "dsw-alias-button-primary-fill"],
      ["dsw-alias-label-primary-inverted", "dsw-alias-brand-primary"],
    ];
    const hues = [
      "box",
      ...["blue", "teal", "purple", "coral", "pink", "gray", "green", "amber", "red"].map(
        (hue) => `c-${hue}`,
      ),
    ];
    const card = await (await open()).show(
      `${pairs.map(([text, ground]) => `<i style="color:var(--${text},red);background:var(--${ground},red)"></i>`).join("")}
       <svg>${hues.map((hue) => `<g class="${hue}"><rect/><text class="t"/><text class="ts"/><text class="th"/></g>`).join("")}</svg>`,
      { theme },
    );
    const painted = await card.inside(() =>
      [
        ...[...document.querySelectorAll("i")]
          .map((node) => getComputedStyle(node))
          .map(({ color, backgroundColor }) => [color, backgroundColor]),
        ...[...document.querySelectorAll("text")].map((text) =>
          [text, text.parentNode.firstChild].map((node) => getComputedStyle(node).fill),
        ),
      ]
        .flat()
        .map(String),
    );
    assert.equal(painted.length, 2 * (pairs.length + 30));
    for (let at = 0; at < painted.length; at += 2)
      assert.ok(
        contrast(painted[at], painted[at + 1]) >= 4.5,
        `${pairs[at / 2]} ${painted[at]} on ${painted[at + 1]}`,
      );
  });
}

test("a widget's own rules and attributes win over the ready-made classes", async () => {
  const card = await (await open()).show(
    '<style>.node{fill:#010203}</style><svg><rect class="node c-blue"/><rect class="box" fill="#040506"/></svg>',
  );
  const fills = await card.inside(() =>
    [...document.querySelectorAll("rect")].map((rect) => getComputedStyle(rect).fill),
  );
  assert.deepEqual(fills, ["rgb(1, 2, 3)", "rgb(4, 5, 6)"]);
});

test("theme-coloured text stays readable on a background that the widget fixed", async () => {
  const card = await (await open()).show(
    '<div style="background:#fff"><p>plain</p></div><svg><rect width="99" height="40" fill="#fde"/><text y="20">drawn</text></svg>',
    { theme: "dark" },
  );
  const inks = await card.inside(() => [
    getComputedStyle(document.querySelector("p")).color,
    getComputedStyle(document.querySelector("text")).fill,
  ]);
  for (const ink of inks) assert.ok(contrast(ink, "255 221 238") > 7, ink);
  assert.deepEqual(card.findings, []);
});

test("prefers-color-scheme follows the card, in styles and in scripts", async () => {
  const card = await (await open({ colorScheme: "light" })).show(
    `<style>p{width:10px}@media (prefers-color-scheme:dark){p{width:20px}}</style><p id=p></p>
     <script>const dark=matchMedia('(prefers-color-scheme: dark)');p.append(dark.matches);dark.onchange=e=>p.textContent=e.matches</script>`,
    { theme: "dark" },
  );
  const seen = () => card.widget.locator("p").evaluate((p) => `${p.offsetWidth} ${p.textContent}`);
  assert.equal(await seen(), "20 true");
  await card.call("setAttribute", "theme", "light");
  await until(async () => (await seen()) === "10 false");
});

test("a wide drawing with no viewBox is scaled to fit, and its default text reads on its own panel", async () => {
  const card = await (await open()).show(
    '<svg width="1360" height="200"><rect width="1360" height="200" fill="#cde"/><text x="1100" y="99" font-size="40">far end</text></svg>',
    { theme: "dark" },
  );
  assert.deepEqual([card.findings, await card.height()], [[], 100]);
});
