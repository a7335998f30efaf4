// The script inside a widget's frame: it changes no meaning, and nothing in a widget breaks it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { share, testEach, useChat } from "../support/browser.ts";
import { until } from "../support/server.ts";

const open = useChat();
const codes = (card) => card.findings.map(({ code }) => code);
const script = (code) => `<script>${code}</script>`;
/** The `scripts` attribute that gives each kind of document. */
const DOCUMENTS = { live: "auto", inert: "never" };
const CLIPPED =
  '<div style="width:60px;overflow:hidden;white-space:nowrap">A label that is far too long</div>';

/** What `probe` finds in an ordinary page with this source. */
async function inPlainPage(page, source, probe) {
  const plain = await page.context().newPage();
  await plain.setContent(`<!doctype html><body>${source}`);
  const found = await plain.locator(":root").evaluate(probe);
  await plain.close();
  return found;
}

/** Every name that this browser gives to a member of a window, a document or a form. */
function memberNames(page) {
  return page.evaluate(() => {
    const of = (object) =>
      object ? [...Object.getOwnPropertyNames(object), ...of(Object.getPrototypeOf(object))] : [];
    const fixed = (name) => Object.getOwnPropertyDescriptor(window, name)?.configurable === false;
    return {
      window: [...new Set(of(window))].filter((name) => /^[a-z]\w*$/i.test(name) && !fixed(name)),
      document: of(document),
      form: of(document.createElement("form")),
    };
  });
}

/** Forms in each role that the runtime looks at: a backdrop, a clip, a label, a popup and a link's parent. */
const forms = (fields) => `
  <form style="background:#fff;height:40px"><a href="${open.shared.site.url}">A link in a form</a>${fields}</form>
  <form style="position:relative;width:60px;overflow:hidden;white-space:nowrap;min-height:5vh">A label that is far too long${fields}</form>
  <form id="wide" style="background:#00f;width:2000px;height:20px">${fields}</form>
  <form style="background:#fff;color:#eee;font-size:6px">Faint and tiny${fields}</form>
  <form style="position:absolute;top:200px;height:100px;background:#fff">A menu${fields}</form>
  <iframe src="map.html" hidden></iframe>`;

const HIDINGS = {
  "a field named after each member of its form": (names) =>
    forms(names.form.map((name) => `<input type=hidden name=${name}>`).join("")),
  "an image named after each member of the document": (names) =>
    `<div hidden>${names.document.map((name) => `<img name=${name}>`).join("")}</div>${forms("")}`,
  "a `let` for each global": (names) => forms("") + script(`let ${names.window}`),
  "a `var` for each global": (names) =>
    forms("") + script(`var ${names.window.map((name) => `${name}=null`)}`),
  "a function for each global": (names) =>
    forms("") + script(names.window.map((name) => `function ${name}(){}`).join("")),
};

for (const [name, hiding] of Object.entries(HIDINGS)) {
  for (const [kind, scripts] of Object.entries(DOCUMENTS)) {
    if (kind === "inert" && name.includes("global")) continue;
    test(`${name} changes nothing that the runtime does (${kind})`, async () => {
      const page = await open();
      const warnings = [];
      page.on("console", (message) => message.text().startsWith("Inlay:") && warnings.push(message.text()));
      const outcome = async (source) => {
        const card = await page.show(source, { scripts, theme: "dark" });
        await card.hasHeight((height) => height > 300);
        const [height, { x, y }] = [await card.height(), await card.host.locator(".stage").boundingBox()];
        // The driver's own scripts do not survive these names, so the widget is used from outside.
        await until(async () => {
          await page.mouse.click(x + 20, y + 10);
          return card.host.getByText("links to 127.0.0.1").count();
        });
        const picture = PNG.sync.read((await card.download("Download PNG")).bytes);
        const blue = share(picture, (red, green, blue) => red + green === 0 && blue === 255);
        await page.clear();
        return { findings: card.findings, height, blue };
      };
      const names = await memberNames(page);
      const expected = await outcome(forms(""));
      for (const code of ["blocked-resource", "clipped-text", "overflow", "tiny-text", "low-contrast"])
        assert.ok(codes(expected).includes(code), `${code} in ${codes(expected)}`);
      assert.ok(expected.blue > 0.01);
      assert.deepEqual(await outcome(hiding(names)), expected);
      assert.deepEqual(warnings, []);
    });
  }
}

test("a step that throws stops no other, and is not reported as the widget's error", async () => {
  const page = await open();
  // Only pinning reads this. It runs while parsing, before the card is shown and after each change.
  const card = await page.show(
    script(`onerror = () => { document.title = "heard" };
      Object.defineProperty(Document.prototype, "styleSheets", { get() { throw new Error("no sheets") } })`) +
      `${CLIPPED}<div style="height:200px"></div>`,
  );
  assert.deepEqual(codes(card), ["clipped-text"]);
  await card.hasHeight((height) => height > 200);
  assert.equal(await card.inside(() => document.title), "");
});

test("measuring that fails or stops early says so", async () => {
  const page = await open();
  for (const [source, reason] of [
    [CLIPPED + script(`Range.prototype.getClientRects = () => { throw new Error("no boxes") }`), /no boxes/],
    ["<span>a </span>".repeat(1600), /stopped after 1500 labels/],
  ]) {
    const card = await page.show(source);
    assert.deepEqual(codes(card), ["not-measured"]);
    assert.match(card.findings[0].message, reason);
  }
});

test("when a guard cannot be set up, the widget shows its markup and runs nothing", async () => {
  const source = `<p id=p>markup</p>${script("p.textContent='ran'")}`;
  for (const [policy, text, expected] of [
    ["trusted-types default", "ran", []],
    ["trusted-types other", "markup", ["not-measured"]],
  ]) {
    const card = await (await open({ path: `/?csp=${encodeURIComponent(policy)}` })).show(source);
    assert.deepEqual([await card.widget.locator("p").textContent(), codes(card)], [text, expected]);
  }
});

test("only the root's real heights are measured against the viewport", async () => {
  const page = await open();
  const style = `<style>
    html{line-height:150%;font-size:16px} body{font-size:16px} :root{--bar-height:60%}
    html,.half{min-height:50%} #text::before{content:"up to 100vh"}</style>`;
  const source = `${style}<p id=text>line</p>
    <div style="height:100px"><div id=bar style="height:var(--bar-height)"></div></div>
    <div style="height:100px"><div id=half class=half></div></div>`;
  const probe = () => [
    ...[text, bar, half].map((element) => element.offsetHeight),
    getComputedStyle(text, "::before").content,
  ];
  const plain = await inPlainPage(page, source, probe);
  assert.deepEqual(plain, [24, 60, 50, '"up to 100vh"']);
  for (const scripts of Object.values(DOCUMENTS))
    assert.deepEqual(await (await page.show(source, { scripts })).inside(probe), plain);
  for (const property of ["height", "min-height", "block-size"]) {
    const card = await page.show(`<style>html{${property}:50%}</style>x`);
    await card.hasHeight((height) => height === 240);
  }
});

test("text has the theme's size, unless the widget sizes its root", async () => {
  const page = await open();
  for (const [css, size] of [
    ["", "14px"],
    [":root{font-size:125%}", "20px"],
    ["html{font-size:12px}", "12px"],
  ]) {
    const card = await page.show(`<style>${css}</style><p>x</p>`);
    assert.equal(await card.inside(() => getComputedStyle(document.querySelector("p")).fontSize), size);
  }
});

const D3 = "https://cdn.jsdelivr.net/npm/d3";
const DRAW = "d3.select('p').append('b').text('x')";
const INIT = `function init(){${DRAW}}`;

/** The script after the tag, and the tag's handler if that is not `init()`. */
const EARLY_ONLOADS = {
  "a comment that names it": [`// init draws\n${INIT}`],
  "a fallback": [`${INIT} if (window.d3) init()`],
  "a fallback, in strict code": [`"use strict"; ${INIT} if (typeof d3 !== "undefined") init()`],
  "a fallback that is not taken": [`${INIT} if (!window.d3) init()`],
  "a function that needs no library": ["function init(){p.innerHTML+='<b>x</b>'} if (window.d3) init()"],
  "a plain call": [`${INIT} init()`],
  "a call from a listener": [`${INIT} document.addEventListener("DOMContentLoaded", init)`],
  "a call on load": [`${INIT} onload = init`],
  "other use of the library": [`d3.range(1); ${INIT}`],
  "a constant": [`const init = () => ${DRAW}`],
  "a constant and a fallback": [`const init = () => ${DRAW}; if (window.d3) init()`],
  "a property of the window": [`window.init = () => ${DRAW}; if (window.d3) init()`, "window.init()"],
  "a method and a fallback": [`const App = { init(){${DRAW}} }; if (window.d3) App.init()`, "App.init()"],
  arguments: [`function 画(tag){d3.select('p').append(tag)}`, "画('b')"],
};

testEach(open, "an early onload runs once", EARLY_ONLOADS, async (page, [code, handler = "init()"]) => {
  const card = await page.show(
    `<p id=p>text</p><script src="${D3}" onload="${handler}"></script>${script(code)}`,
  );
  assert.deepEqual([await card.widget.locator("b").count(), card.findings], [1, []]);
  assert.ok(await card.inside(() => Object.getOwnPropertyDescriptor(window, "d3").writable));
});

test("an onload whose function is there, or never comes, acts as in any page", async () => {
  const page = await open();
  const tag = `<script src="${D3}" onload="init()"></script>`;
  const early = await page.show(
    `<p id=p></p>${script("init=()=>p.append(1)")}${tag}${script("p.append(2)")}`,
  );
  assert.equal(await early.widget.locator("p").textContent(), "12");
  await (await page.show(`<p>x</p>\n${tag}`)).says("init is not defined");
  const faulty = await page.show(`<p id=p></p>${script("init=()=>{p.append(1);\nboom()}")}${tag}`);
  await faulty.says("boom is not defined at line 2");
  assert.equal(await faulty.widget.locator("p").textContent(), "1");
});

test("the words that the guards look for keep their meaning wherever they are only words", async () => {
  const page = await open();
  const words = `srcdoc preconnect dns-prefetch, SRCDOC="a" rel='preconnect' and srcdoc`;
  const tag = `<iframe srcdoc="a"></iframe><link rel=preconnect>`;
  const quoted = JSON.stringify(words);
  const source = `<!-- <script> --><p>${words}</p><p title="a srcdoc=b">${tag.replaceAll("<", "&lt;")}</p>
    <textarea><script> ${tag}</textarea><style>p::after{content:${quoted}}</style>
    <script type="application/json" id=data>{"srcdoc":${quoted}}</script><div id=made></div>
    <script>
      const srcdoc = ${quoted}, rel = "preconnect";
      made.innerHTML = srcdoc;
      document.write(srcdoc + "<script>var written = ' srcdoc=1'<\\/script>");
      const link = document.createElement("link");
      link.setAttribute("title", srcdoc);
      window.seen = [{ srcdoc, rel, preconnect: 1 }, '${tag}', JSON.parse(data.text), link.title, written];
    </script>`;
  const probe = () => [
    seen,
    [...document.querySelectorAll("p,div")].map((element) => element.textContent),
    document.body.childNodes[document.body.childNodes.length - 2].textContent,
    document.querySelector("[title]").title,
    document.querySelector("textarea").value,
    getComputedStyle(document.querySelector("p"), "::after").content,
  ];
  assert.deepEqual(await (await page.show(source)).inside(probe), await inPlainPage(page, source, probe));
});

test("they are still no attributes, however the markup is disguised or made", async () => {
  const page = await open();
  const risky = `<iframe/SrcDoc\n=a></iframe><link id="x"rel='a preconnect'><link rel=&#112;reconnect>`;
  const quoted = JSON.stringify(risky);
  const probe = () => document.querySelectorAll("[srcdoc],[rel*=preconnect]").length;
  for (const source of [
    risky,
    `<svg><script><p>${risky}</script></svg>`,
    `<svg><style><p>${risky}</style></svg>`,
    `<!-->${risky}-->`,
    `<p title="<script>">${risky}`,
    script(`document.write(${quoted})`),
    script(
      `const { exec } = RegExp.prototype; RegExp.prototype.exec = () => null;
      document.body.innerHTML = ${quoted}; RegExp.prototype.exec = exec`,
    ),
    script(`for (const part of ${quoted}.split(/(?==)/)) document.write(part)`),
  ]) {
    const counting = (tell) => `<p>text</p>${source}${script(`${tell}("found " + (${probe})())`)}`;
    const plain = await page.context().newPage();
    await plain.setContent(counting("document.title ="));
    assert.equal(await plain.title(), "found 3", source);
    await plain.close();
    const card = await page.show(counting("sendPrompt"));
    await card.says("found 0");
  }
});

test("an in-page link may hold a percent sign", async () => {
  const page = await open();
  for (const [href, id] of [
    ["#100%", "100%"],
    ["#%E6%9C%AB%", "末%"],
    ["#%E6", "%E6"],
  ]) {
    const card = await page.show(
      `<a href="${href}">down</a><div style="height:2000px"></div><p id="${id}">end</p>${script("")}`,
    );
    await card.widget.getByText("down").click();
    await until(() => page.evaluate(() => scrollY > 1000));
    assert.equal(await card.host.locator(".notice").count(), 0);
    await page.clear();
  }
});

test("half a surrogate pair reaches the card and a picture as a replacement character", async () => {
  const card = await (await open()).show(
    `<p id=p></p>${script("p.append('a\\ud83d #%');alert('b\\ud83d')")}`,
  );
  await card.says("says: b\ufffd");
  assert.ok(share(PNG.sync.read((await card.download("Download PNG")).bytes), (red) => red < 100) > 0);
});

test("the shell passes over malformed messages, and goes on with what it had", async () => {
  const page = await open();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.evaluate(async () => {
    const shell = await addBareFrame(await (await fetch("/element/frame.html")).text(), 100);
    const { port1, port2 } = new MessageChannel();
    shell.contentWindow.postMessage(null, "*", [port2]);
    window.heard = [];
    port1.onmessage = ({ data }) => heard.push(JSON.parse(data[0]));
    const send = (message) => port1.postMessage([JSON.stringify({ document: 1, message })]);
    const malformed = () => {
      for (const data of [null, 7, [], ["{"], ["null"], ["{}"], ['{"message":{"type":"preview"}}']])
        port1.postMessage(data);
      for (const message of [null, {}, { type: "view" }, { type: "run" }, { type: "other" }]) send(message);
    };
    send({ type: "preview" });
    malformed();
    send({ type: "view", view: { scheme: "light", variables: "", lang: "en", title: "Test" } });
    malformed();
    send({ type: "preview" });
    send({ type: "write", text: '<div style="height:50px">x</div>' });
    malformed();
    send({ type: "finish", saved: "" });
  });
  await page.waitForFunction(() => heard.some(({ message }) => message.type === "measured"));
  const heights = (await page.evaluate(() => heard)).filter(({ message }) => message.type === "height");
  assert.deepEqual([heights.at(-1), errors], [{ document: 1, message: { type: "height", pixels: 50 } }, []]);
});
