import assert from "node:assert/strict";
import { test } from "node:test";
import { sample, useChat } from "./support/browser.ts";
import { call } from "./support/completions.ts";
import { connectModel, KEY, openPlayground } from "./support/playground.ts";
import { anthropic, COMPLETIONS, fetching, responses } from "./support/providers.ts";
import { held, listen, readBody, until } from "./support/server.ts";

const chat = useChat();
const CLIPPED = '<svg viewBox="0 0 600 40"><text x="560" y="24">Quarterly revenue</text></svg>';

const open = (speed) => openPlayground(chat, { speed });

async function connect(t) {
  const page = await open();
  return { page, model: await connectModel(t, page) };
}

test("every sample plays to its end, and only the careless one has findings", async () => {
  const page = await open();
  const names = await page.locator("nav button").allTextContents();
  assert.ok(names.length >= 8);
  let drawn = 0;
  for (const name of names) {
    await page.press(name);
    // An edit draws a second card.
    drawn += name === "Edit" ? 2 : 1;
    await page.card(drawn - 1).reaches(name === "Cut stream" ? "cut" : "ready");
    await page.isIdle();
    if (name === "With faults") await page.locator(".findings li").first().waitFor();
    else assert.equal(await page.locator(".findings li").count(), 0, name);
  }
});

test("Cut keeps what was drawn, and the theme switch reaches it", async () => {
  const page = await open("Slow");
  await page.press("Diagram");
  const label = page.card(0).widget.getByText("App", { exact: true });
  await label.waitFor();
  await page.press("Cut");
  await page.card(0).reaches("cut");
  await page.getByLabel("Dark theme").check();
  await until(async () => (await label.evaluate((text) => getComputedStyle(text).colorScheme)) === "dark");
});

test("with no model a click is labelled but not sent, and the fifth in a minute is refused", async () => {
  const page = await open();
  await page.press("Follow-up");
  await page.card(0).reaches("ready");
  for (let count = 1; count <= 5; count++) {
    await page.card(0).widget.getByRole("button").first().click();
    if (count < 5)
      await page
        .locator(".follow-up")
        .nth(count - 1)
        .waitFor();
  }
  await page.card(0).says("4 follow-ups a minute");
  const messages = await page.locator(".follow-up").allTextContents();
  assert.equal(messages.length, 4);
  assert.match(messages[0], /^Not sent.*\[Widget follow-up\].*insertion sort/s);
});

test("a pasted source, pasted arguments and a dropped file draw alike, with their findings", async () => {
  const page = await open();
  await page.submit(`\`\`\`svg\n${CLIPPED}\n\`\`\``);
  await page.locator(".findings li").waitFor();
  await page.submit(JSON.stringify({ widget_code: CLIPPED, title: "图" }, null, 2));
  await page.locator(".findings li").nth(1).waitFor();
  await page.isIdle();
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([`\ufeff${text}\r\n`], "figure.svg"));
    return transfer;
  }, CLIPPED);
  await page.locator(".page").dispatchEvent("drop", { dataTransfer });
  await page.locator(".findings li").nth(2).waitFor();
  const findings = new Set(await page.locator(".findings li").allTextContents());
  assert.equal(findings.size, 1);
  assert.match([...findings][0], /^clipped-text The label “Quarterly revenue” \(line 1\)/);
});

test("a live model reads the guidelines, draws, reads its report, repairs, and gets a follow-up", async (t) => {
  const { page, model } = await connect(t);
  model.script(
    [{ reasoning_content: "Plan." }, { name: "widget_guidelines", json: '{"modules":["diagram"]}' }],
    [call({ widget_code: CLIPPED })],
    [call({ widget_code: sample("follow-up.html"), replaces: "w2" })],
  );
  await page.submit("Draw it.");
  await page.getByText("Done.").waitFor();
  const { messages, authorization } = model.requests.at(-1);
  const of = (role) => messages.filter((message) => message.role === role);
  assert.equal(authorization, `Bearer ${KEY}`);
  assert.deepEqual(
    of("assistant").map(({ reasoning_content }) => reasoning_content),
    ["Plan.", "", ""],
  );
  assert.match(of("tool")[0].content, /viewBox/);
  assert.match(JSON.stringify(messages.slice(5)), /clipped-text.*Quarterly revenue/);
  await page.card(0).says("Replaced");

  await page.card(1).widget.getByRole("button").first().click();
  await until(() => model.lastMessage().content.startsWith("[Widget follow-up]"));
  const everywhere = [
    ...(await Promise.all(page.frames().map((frame) => frame.content()))),
    await page.evaluate(() => JSON.stringify([localStorage, sessionStorage, document.cookie, location.href])),
  ];
  assert.ok(!everywhere.join().includes(KEY));
});

test("Stop, a token limit and a dropped stream keep the picture, and no cut arguments are replayed", async (t) => {
  const { page, model } = await connect(t);
  for (const [index, end] of ["stop", "length", "drop"].entries()) {
    const widget = held(call({ widget_code: "<p>kept</p><p>never sent</p>" }, { end }), 46);
    // After a token limit the turn asks again, and that request must not take this reply.
    await page.isIdle();
    model.script([widget]);
    await page.submit(end);
    await page.card(index).widget.getByText("kept").waitFor();
    if (end === "stop") await page.press("Stop");
    else widget.release();
    await page.card(index).reaches("cut");
  }
  await page.getByRole("alert").filter({ hasText: "dropped" }).waitFor();
  await page.submit("Go on.");
  await until(() => model.lastMessage().content === "Go on.");
  const calls = model.requests.at(-1).messages.flatMap(({ tool_calls = [] }) => tool_calls);
  assert.deepEqual(
    calls.map((call) => call.function.arguments),
    ["{}", "{}", "{}"],
  );
  assert.equal(await page.getByRole("alert").count(), 1);
});

test("a 401, a 429 and a CORS failure each say what to do, and keep the conversation", async (t) => {
  const { page, model } = await connect(t);
  const refuse = (status) => (response) =>
    response.writeHead(status).end(JSON.stringify({ error: { message: `No: ${KEY}` } }));
  const withoutCors = (response) => response.removeHeader("access-control-allow-origin") ?? response.end();
  for (const [reply, advice] of [
    [refuse(401), "refused the key"],
    [refuse(429), "limiting requests"],
    [withoutCors, "CORS"],
  ]) {
    model.script(reply);
    await page.submit(advice);
    await page.getByRole("alert").filter({ hasText: advice }).waitFor();
  }
  await page.submit("Again.");
  await page.getByText("Done.").waitFor();
  assert.equal(model.requests.at(-1).messages.length, 5);
  assert.ok(!(await page.locator("main").textContent()).includes(KEY));
});

test("one conversation goes on through all three APIs, each of which refuses the others' forms", async (t) => {
  const standIns = {
    "/v1/chat/completions": COMPLETIONS.DeepSeek,
    "/v1/responses": responses,
    "/v1/messages": anthropic,
  };
  const keys = new Set();
  const server = await listen(async (request, response) => {
    const allowed = { "access-control-allow-origin": "*", "access-control-allow-headers": "*,authorization" };
    if (request.method === "OPTIONS") return response.writeHead(200, allowed).end();
    keys.add(`${request.url} ${request.headers.authorization ?? request.headers["x-api-key"]}`);
    const answer = await fetching(standIns[request.url])("", {
      body: JSON.stringify(await readBody(request)),
    });
    response.writeHead(answer.status, allowed).end(await answer.text());
  });
  t.after(server.close);
  const { page } = await connect(t);
  await page.getByLabel("Endpoint").fill(`${server.url}/v1`);
  for (const [index, api] of ["Chat Completions", "OpenAI Responses", "Anthropic Messages"].entries()) {
    await page.isIdle();
    await page.getByLabel("API").selectOption(api);
    await page.submit("Weather?");
    await page.getByText("Sunny.").nth(index).waitFor();
    await page.press("Edit");
    await page.card(2 * index + 1).reaches("ready");
  }
  await page.submit("Weather?");
  await page.getByText("Sunny.").nth(3).waitFor();
  assert.deepEqual(
    [...keys],
    [`/v1/chat/completions Bearer ${KEY}`, `/v1/responses Bearer ${KEY}`, `/v1/messages ${KEY}`],
  );
});

test("a reload keeps errors, Stopped, the theme, and words that happen to be the key", async (t) => {
  const { page, model } = await connect(t);
  await page.getByLabel("Key", { exact: true }).fill("placeholder");
  await page.getByLabel("Dark theme").check();
  model.script(
    (response) => response.writeHead(500).end("Down"),
    ["A placeholder", held(call({ widget_code: "<p>a</p>" }), 20)],
  );
  await page.submit("One");
  await page.getByRole("alert").waitFor();
  await page.submit("Two");
  await page.card(0).host.waitFor();
  await page.press("Stop");
  await page.isIdle();
  await page.reload();
  await page.isIdle();
  const lines = await page.locator(".transcript > :is(.message, .assistant)").allInnerTexts();
  assert.match(lines.join("|"), /^One\|HTTP 500.*\|Two\|A placeholder\|Stopped$/s);
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
});
