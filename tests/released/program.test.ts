import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { becomes, useProject, widgetOf } from "./installed.ts";

const { directory, installed, open } = useProject();
const SCRIPTED = "<p id=p>text</p><script>p.append(' ran')</script>";
const asking = (call) =>
  `<button onclick="${call}.then(({queued}) => o.value = 'queued ' + queued)">Ask</button><output id=o></output>`;
const reaches = (card, state) => becomes(() => card.getAttribute("data-state"), state);
const reads = (card, text) => widgetOf(card).getByText(text, { exact: true }).waitFor();
const button = (card, name) => card.getByRole("button", { name, exact: true });
const heightOf = async (locator) => (await locator.boundingBox()).height;
const styleOf = (card, selector, name) =>
  widgetOf(card)
    .locator(selector)
    .evaluate((node, name) => getComputedStyle(node).getPropertyValue(name), name);

function run(command, ...args) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd: directory, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

test("the files that the manual names are in the package", () => {
  for (const path of [
    "dist/element/inlay.js",
    "dist/element/frame.html",
    "dist/element/libraries/LICENSES.txt",
    "dist/host/host.js",
    "dist/host/streams.js",
  ])
    assert.ok(statSync(join(installed, path)).size > 0, path);
});

test("a server's program runs", () => {
  assert.equal(run(process.execPath, "server.ts"), "ran to the end\n");
});

test("the programs pass a strict type check", () => {
  const options = "--noEmit --strict --module nodenext --target esnext --types node --typeRoots".split(" ");
  const tsc = resolve("node_modules/.bin/tsc");
  assert.equal(run(tsc, ...options, resolve("node_modules/@types"), "server.ts", "types.ts"), "");
});

test("push, cut, accept, update and reject take a card through its states", async () => {
  const page = await open();
  const card = page.locator("inlay-widget");
  await page.evaluate(() => void add());
  await reaches(card, "waiting");
  await page.evaluate((source) => card.push(`{"title":"Figure","widget_code":"${source}`), SCRIPTED);
  await reaches(card, "streaming");
  await page.evaluate(() => card.cut());
  await reaches(card, "cut");
  await reads(card, "text");
  await page.evaluate(() => void [card.push('"}'), card.accept()]);
  await reaches(card, "ready");
  await reads(card, "text ran");
  await becomes(() => page.evaluate(() => reports), [[]]);
  await page.evaluate(() => card.update({ title: "Second", widget_code: "<h2>other</h2>" }));
  await reads(card, "other");
  await page.evaluate(() => card.reject("There is no room."));
  await reaches(card, "failed");
  await card.getByText("There is no room.").first().waitFor();
});

test("each of a widget's globals sends a follow-up through remote, which may refuse", async () => {
  const page = await open();
  const names = ["sendPrompt", "dshWidget.sendPrompt", "__widgetSendMessage"];
  for (const [name, text] of [...names.map((name) => [name, name]), ["sendPrompt", "refuse"]]) {
    const card = await page.show(asking(`${name}('${text}')`));
    await widgetOf(card).getByText("Ask").click();
    await reads(card, `queued ${text !== "refuse"}`);
  }
  assert.deepEqual(
    await page.evaluate(() => sent),
    names.map((text) => ({ resultSeq: 7, text })),
  );
});

test("a fault is reported by its code, and Fix this reaches remote", async () => {
  const page = await open();
  const card = await page.show("<p>text</p><script>boom()</script>");
  await page.waitForFunction(() => reports.length > 0);
  const [{ code, message }] = await page.evaluate(() => reports[0]);
  assert.deepEqual([code, /boom/.test(message)], ["script-error", true]);
  await button(card, "Fix this").click();
  await becomes(() => page.evaluate(() => sent), [{ resultSeq: 7, codes: ["script-error"] }]);
});

test("scripts, follow-ups and stall-ms keep their meaning", async () => {
  const page = await open();
  const never = await page.show(SCRIPTED, { scripts: "never" });
  const asked = await page.show(SCRIPTED, { scripts: "ask" });
  await reads(asked, "text");
  await button(asked, "Run").click();
  await reads(asked, "text ran");
  await reads(never, "text");

  const confirming = await page.show(asking("sendPrompt('more')"), { "follow-ups": "confirm" });
  await widgetOf(confirming).getByText("Ask").click();
  await button(confirming, "Send").waitFor();
  assert.deepEqual(await page.evaluate(() => sent), []);
  await button(confirming, "Send").click();
  await becomes(() => page.evaluate(() => sent), [{ resultSeq: 7, text: "more" }]);

  await page.evaluate(() => add({ "stall-ms": "50" }).push('{"widget_code":"<p>x'));
  // Sooner than the default of 20 s would cut it.
  await page.locator("inlay-widget[data-state=cut]").waitFor({ timeout: 15_000 });
});

test("tool, theme, lang, frameless and replaced keep their meaning", async () => {
  const page = await open();
  const fixed = await page.show(
    { html: SCRIPTED, height: 99, allowScripts: true },
    { tool: "render_widget" },
  );
  await reads(fixed, "text ran");
  await becomes(() => heightOf(fixed.locator("iframe")), 99);

  const source = "<div style='height:200px'>tall</div>";
  const bare = await page.show(source, { frameless: "", theme: "dark", lang: "zh" });
  await becomes(() => heightOf(bare), 200);
  await becomes(() => styleOf(bare, "html", "color-scheme"), "dark");
  await button(bare, "全屏").waitFor({ state: "attached" });

  const old = await page.show(source, { replaced: "" });
  await button(old, "Figure").waitFor();
  assert.ok((await heightOf(old)) < 60);
  await button(old, "Figure").click();
  await reads(old, "tall");
});

test("frame-url draws on a page with the policy that the manual gives", async () => {
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  const page = await open({ query: `?csp=${encodeURIComponent(policy)}` });
  const url = "/node_modules/inlay-widget/dist/element/frame.html";
  await reads(await page.show(SCRIPTED, { "frame-url": url }), "text ran");
});

test("a page lends its colours and fonts by the --inlay variables", async () => {
  const LENT = [
    ["background", "background-color", "--color-background-primary", "rgb(255, 250, 240)"],
    ["surface", "background-color", "--color-background-secondary", "rgb(250, 240, 230)"],
    ["text", "color", "--color-text-primary", "rgb(10, 20, 30)"],
    ["muted", "color", "--color-text-secondary", "rgb(50, 40, 30)"],
    ["border", "color", "--color-border-tertiary", "rgb(200, 190, 180)"],
    ["accent", "color", "--color-text-info", "rgb(0, 0, 120)"],
    ["danger", "color", "--color-text-danger", "rgb(120, 0, 0)"],
    ["success", "color", "--color-text-success", "rgb(0, 70, 0)"],
    ["warning", "color", "--color-text-warning", "rgb(80, 50, 0)"],
    ["font", "font-family", "--font-sans", "Georgia"],
    ["font-mono", "font-family", "--font-mono", "Courier"],
    ["font-size", "font-size", "--font-text-md-size", "19px"],
  ];
  const page = await open();
  await page.evaluate((lent) => {
    for (const [name, , , value] of lent) main.style.setProperty(`--inlay-${name}`, value);
  }, LENT);
  const card = await page.show(
    LENT.map(([name, property, variable]) => `<p id=${name} style="${property}:var(${variable})">x</p>`).join(
      "",
    ),
  );
  for (const [name, property, , value] of LENT)
    await becomes(
      async () => [name, (await styleOf(card, `#${name}`, property)).slice(0, value.length)],
      [name, value],
    );
});

test("every variable and SVG class that a widget could use is still there", async () => {
  const variables = readFileSync(join(directory, "variables.txt"), "utf8").trim().split(/\s+/);
  const hues = "blue teal purple coral pink gray green amber red".split(" ").map((hue) => `c-${hue}`);
  const shapes = [
    ...["t", "ts", "th"].map((name) => [name, "<text y='20' CLASS>x</text>"]),
    ...["arr", "leader"].map((name) => [name, "<path d='M0 0h9' CLASS/>"]),
    ["box", "<rect width='9' height='9' CLASS/>"],
    ...["node", ...hues].map((name) => [name, "<g CLASS><rect width='9' height='9'/></g>"]),
  ];
  const pair = ([name, shape]) =>
    `<svg id="${name}" height="30" font-size="30">${shape.replace("CLASS", `class="${name}"`)}${shape.replace("CLASS", "")}</svg>`;
  const card = await (await open()).show(`<div>${shapes.map(pair).join("")}</div>`);
  await reaches(card, "ready");
  const missing = (body, variables) => {
    const look = (node) => {
      const style = getComputedStyle(node.firstElementChild ?? node);
      return String([...style].map((name) => style.getPropertyValue(name)));
    };
    const drawings = [...body.querySelectorAll("svg[id]")];
    return [
      drawings.length,
      ...variables.filter((name) => !getComputedStyle(body).getPropertyValue(name)),
      ...drawings.filter((svg) => look(svg.firstChild) === look(svg.lastChild)).map(({ id }) => id),
    ];
  };
  await becomes(() => widgetOf(card).locator("body").evaluate(missing, variables), [shapes.length]);
});

test("each shipped library gives its global, from a CDN's address", async () => {
  const page = await open();
  for (const [global, path] of [
    ["Chart", "chart.js@4/dist/chart.umd.js"],
    ["d3", "d3@7/dist/d3.min.js"],
    ["echarts", "echarts@5/dist/echarts.min.js"],
    ["katex", "katex@0.16.9/dist/katex.min.js"],
    ["mermaid", "mermaid@10/dist/mermaid.min.js"],
    ["THREE", "three@0.128.0/build/three.min.js"],
  ]) {
    const tag = `<script src="https://cdn.jsdelivr.net/npm/${path}"></script>`;
    await reads(
      await page.show(`<p id=p></p>${tag}<script>p.append(${global} && 'loaded')</script>`),
      "loaded",
    );
  }
});

test("createChat runs a turn with a report, a repair and a follow-up", async () => {
  const page = await open();
  const messages = await page.evaluate(async (repaired) => {
    const replies = [
      ["Here.", { title: "First", widget_code: "<p>text</p><script>boom()</script>" }],
      ["Mended.", { title: "Second", widget_code: repaired, replaces: "w0" }],
    ];
    window.bodies = [];
    const chat = await createChat({
      into: main,
      reportWaitMs: 60_000,
      request(body) {
        bodies.push(structuredClone(body));
        return reply(...(replies.shift() ?? ["Done."]));
      },
    });
    await chat.send("Draw it.");
    return chat.messages;
  }, asking("sendPrompt('More')"));
  assert.deepEqual(
    messages.map(({ role }) => role),
    ["system", "user", "assistant", "tool", "assistant", "tool", "assistant"],
  );
  assert.match(messages[3].content, /script-error.*boom/);
  assert.partialDeepStrictEqual(await page.evaluate(() => bodies[0]), {
    stream: true,
    messages: [{ role: "user", content: "Draw it." }],
    tools: [{ function: { name: "show_widget" } }, { function: { name: "widget_guidelines" } }],
  });
  assert.match(await page.locator("main").textContent(), /Draw it\..*Here\..*Mended\..*Done\./s);
  await page.locator("inlay-widget[replaced]").waitFor();
  await widgetOf(page.locator("inlay-widget").last()).getByText("Ask").click();
  await page.waitForFunction(() =>
    /no user authorization.*More$/s.test(bodies.at(-1).messages.at(-1).content),
  );
});

test("drawStream draws one reply, and gives its calls and messages", async () => {
  const page = await open();
  const drawn = await page.evaluate(async (widget_code) => {
    const { calls, ...rest } = await drawStream(reply("Here.", { title: "One", widget_code }), {
      into: main,
      host: await createHost(),
      onText: (text) => sent.push(text),
      onCard: (card, { id }) => card.setAttribute("widget-id", id),
    });
    return {
      ...rest,
      sent,
      calls: calls.map((call) => ({ ...call, card: call.card.getAttribute("widget-id") })),
    };
  }, SCRIPTED);
  assert.partialDeepStrictEqual(drawn, {
    text: "Here.",
    reason: "tool_calls",
    sent: ["Here."],
    calls: [
      {
        id: "call_One",
        name: "show_widget",
        ending: "complete",
        card: "call_One",
        result: { isError: false },
      },
    ],
    messages: [
      { role: "assistant", content: "Here." },
      { role: "tool", tool_call_id: "call_One" },
    ],
  });
  await reads(page.locator("inlay-widget"), "text ran");
});
