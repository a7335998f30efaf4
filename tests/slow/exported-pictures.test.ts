// Each kind of file is compared with a screenshot of its card.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { pixel, sample, useChat } from "../support/browser.ts";
import { differences, inner, openFile, pictureOf } from "../support/files.ts";
import { until } from "../support/server.ts";

const open = useChat();
const lines = (tag) => Array.from({ length: 20 }, (_, n) => `<${tag}>Line ${n} ${"#".repeat(n)}</${tag}>`);

async function fill({ widget }) {
  await widget.locator("#tick").check();
  await widget.locator("#second").check();
  await widget.locator("#name").fill("image(2) & more");
  await widget.locator("#notes").fill("\nTwo\nlines");
  await widget.locator("#size").selectOption("Large");
  await widget.locator("#level").fill("90");
  await widget.locator("summary").click();
}

const FORM = `<body class=page><style>html{font-size:18px}:root{--edge:teal}.page h2{font-size:1.4rem}
  .box{border:2px solid var(--edge);border-left-width:9px;padding:8px}#tick:checked+span{padding:6px;background:#b84;color:#000}
  @media (prefers-color-scheme:dark){h2{color:orange}}.box::before{content:"Note";background:var(--edge);background-size:1px}</style>
  <h2>An order</h2><div class=box><input id=tick type=checkbox><span>Gift</span>
  <input type=radio name=r checked><input id=second type=radio name=r><input id=name value=Ann>
  <select id=size><option>Small<option>Large</select><input id=level type=range></div>
  <textarea id=notes rows=4></textarea><details><summary>More</summary>Shown once open</details>`;

const SCROLLERS = `<div id=list style="height:90px;overflow:auto"><table><tr><th style="position:sticky;top:0;background:teal">Head
  ${lines("td").join("<tr>").replace(/^/, "<tr>")}</table></div><pre id=wide>${"a wide line, ".repeat(9)}${"WIDER ".repeat(40)}</pre>`;
const scroll = (card) =>
  card.inside(() => {
    for (const box of document.querySelectorAll("#list,#wide,textarea")) box.scrollTo(500, 150);
  });

const fullscreen = async (card) => {
  await card.button("Fullscreen").click();
  await card.hasHeight((height) => height > 800);
};

/** A source, the files that it is checked in, and what the user does first. */
const WIDGETS = {
  "a form": [FORM, ["PNG", "HTML"], fill],
  "a form with a script": [
    `${FORM}<p id=echo></p><script>size.oninput=()=>echo.textContent=size.value</script>`,
    ["PNG", "HTML"],
    fill,
  ],
  "a form whose file opens on a still copy": [
    `${FORM}<button onclick="this.textContent++">0</button>`,
    ["PNG", "HTML"],
    (card) => fill(card).then(() => card.widget.locator("button").click()),
  ],
  "a diagram": [sample("diagram.svg"), ["PNG", "SVG"]],
  "a drawing with default text": [
    `<svg viewBox="0 0 600 80"><style>@media (prefers-color-scheme:dark){circle{fill:gold}}</style>
     <rect width=200 height=80 fill="#fff"/><text x=9 y=40>On white, in any theme</text><text x=300 y=40>Plain words</text><circle cx=500 cy=40 r=30 /></svg>`,
    ["PNG", "SVG", "HTML"],
  ],
  "a chart": [sample("chart.html"), ["PNG"]],
  KaTeX: [
    `<link rel=stylesheet href="https://cdn.jsdelivr.net/npm/katex/dist/katex.min.css"><p id=p></p>
     <script src="https://cdn.jsdelivr.net/npm/katex/dist/katex.min.js"></script><script>katex.render('\\\\sum_1^n \\\\frac{x^2}{y}',p,{displayMode:true})</script>`,
    ["PNG"],
  ],
  Mermaid: [
    `<pre class=mermaid>graph LR; A-->B; B-->C</pre><script src="https://cdn.jsdelivr.net/npm/mermaid/dist/mermaid.min.js"></script>`,
    ["PNG"],
    (card) => card.widget.locator("svg .node").first().waitFor(),
  ],
  "scrolled boxes": [SCROLLERS, ["PNG", "HTML"], scroll],
  "a scrolled field": [`<textarea rows=3>${lines("i").join("\n")}</textarea>`, ["PNG"], scroll],
  "a page's background": [
    "<style>body{margin:30px;background:linear-gradient(teal,navy);color:#fff}svg{border:3px solid}</style><p>Text<svg width=40 height=40><circle r=30 /></svg>",
    ["PNG"],
  ],
  "a dialog, a shadow tree and rules from a script": [
    `<style></style><p id=host style="height:200px"><i>slotted</i></p><h2>Ruled</h2><dialog>Sure?</dialog><script>
     host.attachShadow({mode:'open'}).innerHTML='<style>b{background:teal}</style><b>Shadow <slot></slot></b>';
     document.styleSheets[0].insertRule('h2{border:4px solid var(--c-red);border-top:0}');document.querySelector('dialog').showModal()</script>`,
    ["PNG"],
  ],
  "a paused animation": [
    `<svg viewBox="0 0 600 60"><circle r=20 fill=teal><animateMotion dur=10s path="M30 30H570"/></circle></svg>`,
    ["PNG"],
    (card) =>
      card.inside(() =>
        [document.querySelector("svg")].map((svg) => [svg.pauseAnimations(), svg.setCurrentTime(5)]),
      ),
  ],
  "a tall drawing in fullscreen": [
    `<svg viewBox="0 0 100 300"><rect width=100 height=300 fill=teal /><circle cx=50 cy=280 r=20 fill=gold /></svg>`,
    ["PNG"],
    fullscreen,
  ],
  "a page in fullscreen": [
    `<div style="height:100vh;display:grid;align-content:end;background:teal">At the foot</div>`,
    ["PNG"],
    fullscreen,
  ],
};

for (const theme of ["light", "dark"]) {
  for (const [name, [source, kinds, use]] of Object.entries(WIDGETS)) {
    test(`${name} looks like its card as ${kinds.join(", ")} (${theme})`, async (t) => {
      const page = await open({ deviceScaleFactor: 2 });
      const card = await page.show(source, { theme });
      await use?.(card);
      for (const kind of kinds) {
        let count = Infinity;
        // The widget may still be growing, or its chart still rising.
        await until(async () => {
          const file = await card.download(`Download ${kind}`);
          const shown = await card.picture();
          const viewer = kind !== "PNG" && (await openFile(t, page, file));
          if (name.includes("still copy") && viewer)
            await viewer.locator("form", { hasText: "still copy" }).evaluate((notice) => notice.remove());
          const compare = async () => {
            const picture = viewer
              ? await pictureOf(viewer, shown, kind === "SVG" ? 0 : undefined)
              : inner(PNG.sync.read(file.bytes));
            count = differences(shown, picture);
            return count === 0;
          };
          return viewer ? until(compare).finally(() => viewer.close()) : compare();
        }).catch((error) => assert.fail(`${kind} differs in ${count} cells: ${error.message.slice(0, 200)}`));
      }
    });
  }
}

test("a PNG holds the whole widget, however it is zoomed or scrolled", async () => {
  const page = await open({ deviceScaleFactor: 2 });
  const picture = async (card) => inner(PNG.sync.read((await card.download("Download PNG")).bytes));
  const drawing = await page.show(sample("diagram.svg"));
  const whole = await drawing.picture();
  await drawing.button("Zoom in").click({ clickCount: 2 });
  await until(() => drawing.inside(() => scrollX > 300));
  assert.equal(differences(whole, await picture(drawing)), 0);

  const tall = await page.show(
    '<div style="height:1500px"></div><p style="height:50px;background:#00f">End</p>',
  );
  await fullscreen(tall);
  await tall.inside(() => scrollTo(0, 300));
  const file = await picture(tall);
  assert.deepEqual(pixel(file, 600, 2 * 1530), [0, 0, 255]);
});

test("the comparison sees another font, and a missing tick", async () => {
  const page = await open({ deviceScaleFactor: 2 });
  const picture = async (font, tick) =>
    (
      await page.show(`<p style="font-family:${font};height:24px">A few words <input type=checkbox ${tick}>`)
    ).picture();
  const plain = await picture("inherit", "checked");
  for (const other of [await picture("serif", "checked"), await picture("inherit", "")]) {
    const count = differences(plain, other);
    assert.ok(count > 0 && count < Infinity, `${count}`);
  }
});
