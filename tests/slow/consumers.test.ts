// Each example is copied out of the checkout, installs the packed package, and runs in a browser.

import assert from "node:assert/strict";
import { cpSync, globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { openChat, sample, share, useChat } from "../support/browser.ts";
import { call, scriptedModel } from "../support/completions.ts";
import { install, run, scratch, start } from "../support/examples.ts";
import { WAYS } from "../support/loading.ts";
import { freeAddress, held, listen, sendFile, until } from "../support/server.ts";

const { shared } = useChat();

async function serve(t, root, model) {
  const site = await listen((request, response) =>
    request.url === "/chat" ? model.handle(request, response) : sendFile(root, request.url, response),
  );
  t.after(site.close);
  return site;
}

async function streamsAndFollowsUp(model, open) {
  const source = sample("follow-up.html");
  const widget = held(call({ widget_code: source }), source.indexOf("Quick"));
  model.script([widget]);
  const page = await open();
  await page.locator("inlay-widget").waitFor();
  const card = await page.latest();
  await card.widget.getByText("Merge").waitFor();
  assert.equal(await card.host.getAttribute("data-state"), "streaming");
  widget.release();
  await card.reaches("ready");
  await card.widget.getByRole("button").last().click();
  await card.says("Sent:");
  await until(() => /^\[Widget follow-up\].*quicksort/s.test(model.lastMessage().content));
  const [tool] = model.requests.at(-1).tools;
  assert.equal((tool.function ?? tool).name, "show_widget");
  // A bundler must also find what is loaded only for a download.
  assert.match((await card.download("Download HTML")).bytes.toString(), /Merge/);
  return page;
}

test("the manual's example is the code that the script tag runs, in ten lines", () => {
  const code = readFileSync("examples/script-tag/chat.js", "utf8");
  assert.ok(readFileSync("docs/web-chat.md", "utf8").includes(`\`\`\`js\n${code}\`\`\``));
  assert.ok(code.trim().split("\n").length <= 10);
});

test("a script tag streams, follows up, repairs, and outlives a failed request", async (t) => {
  const model = scriptedModel();
  const site = await serve(t, await install(t, "script-tag"), model);
  const page = await streamsAndFollowsUp(model, () => openChat(shared.browser, site));
  const ask = (index) => page.card(0).widget.getByRole("button").nth(index).click();
  await until(async () =>
    (await page.locator("main").textContent()).endsWith("quicksort the right choice?Done."),
  );

  model.script((response) => response.writeHead(429).end("slow down"));
  await ask(0);
  await page.locator(".error", { hasText: "HTTP 429: slow down" }).waitFor();

  model.script([call({ widget_code: "<p>second</p>", replaces: "w0" }), { name: "search", json: '{"q":1}' }]);
  await ask(1);
  await page.locator("inlay-widget[replaced]").waitFor();
  await until(() => model.lastMessage().output?.includes("search"));
});

test("Vite and React need no configuration, in development or in a build", async (t) => {
  const [directory, model] = [await install(t, "react"), scriptedModel()];
  const vite = join(directory, "node_modules/vite/bin/vite.js");
  await run(directory, "node", vite, "build");
  const built = await serve(t, join(directory, "dist"), model);
  const free = await freeAddress();
  const development = await start(t, directory, {}, vite, "--host=127.0.0.1", `--port=${free.port}`);
  for (const site of [built, development]) {
    const page = await streamsAndFollowsUp(model, async () => {
      const page = await openChat(shared.browser, site);
      await page.route(`${development.url}/chat`, (route) => route.continue({ url: `${built.url}/chat` }));
      await page.getByRole("button", { name: "Ask" }).click();
      return page;
    });
    model.script([call({ widget_code: sample("chart.html") })]);
    await page.getByRole("button", { name: "Ask" }).click();
    await page.card(1).reaches("ready");
    await until(
      async () => share(await page.card(1).picture(), (red, _, blue) => Math.abs(red - blue) > 80) > 0.02,
    );
    model.script([call({ widget_code: sample("diagram.svg") })]);
    await page.getByRole("button", { name: "Ask" }).click();
    await page.card(2).reaches("ready");
    assert.match((await page.card(2).download("Download SVG")).bytes.toString(), /Cache/);
  }
});

async function vueDrawsAndFollowsUp(t, directory) {
  await run(directory, "node", "node_modules/vite/bin/vite.js", "build");
  const page = await openChat(shared.browser, await serve(t, join(directory, "dist")));
  await page.card(0).reaches("ready");
  await page.card(0).widget.getByRole("button").click();
  await page.locator("main>output", { hasText: "Hello from Vue" }).waitFor();
}

async function slimElementDraws(t, directory) {
  writeFileSync(
    join(directory, "main.js"),
    `import "inlay-widget/element/slim";
    const card = document.querySelector("main").appendChild(document.createElement("inlay-widget"));
    card.setAttribute("libraries-url", "/packs");
    card.update({ title: "T", widget_code: ${JSON.stringify(`<b id=o></b>${WAYS["named imports"]}`)} });
    card.accept();`,
  );
  await run(directory, "node", "node_modules/vite/bin/vite.js", "build");
  assert.deepEqual(globSync("dist/**/*.txt", { cwd: directory }), []);
  const packs = join(directory, "node_modules/inlay-widget/dist/element/libraries");
  cpSync(packs, join(directory, "dist/packs"), { recursive: true });
  const page = await openChat(shared.browser, await serve(t, join(directory, "dist")));
  await page.card(0).widget.getByText("3").waitFor();
}

test("the Vue example", async (t) => {
  const directory = await install(t, "vue");
  await t.test("draws a stored call and gets its follow-up", (t) => vueDrawsAndFollowsUp(t, directory));
  await t.test("with the slim element, copies no library, and the host serves them", (t) =>
    slimElementDraws(t, directory),
  );
});

test("a Node server holds the host, and can import the element and use the types", async (t) => {
  const [directory, model] = [await install(t, "node"), scriptedModel()];
  const env = { MODEL_URL: `${(await serve(t, directory, model)).url}/chat` };
  const site = await start(t, directory, env, "server.js");
  await streamsAndFollowsUp(model, () => openChat(shared.browser, site));
  const forged = await fetch(`${site.url}/follow-up`, {
    method: "POST",
    body: '{"resultSeq":99,"text":"x"}',
  });
  assert.equal(forged.status, 400);

  writeFileSync(
    join(directory, "typed.ts"),
    `import "inlay-widget/element";
    import { createHost } from "inlay-widget/host";
    import type { Chat } from "inlay-widget/streams";
    // @ts-expect-error a delta is text
    export const misuse = (chat: Chat) => [chat.send("x"), document.createElement("inlay-widget").push(1)];
    console.log(JSON.stringify((await createHost()).tools("anthropic")));`,
  );
  await run(
    directory,
    resolve("node_modules/.bin/tsc"),
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "typed.ts",
  );
  const [tool] = JSON.parse((await run(directory, "node", "typed.ts")).stdout).filter(
    ({ name }) => name === "show_widget",
  );
  assert.deepEqual([tool.eager_input_streaming, tool.input_schema.type], [true, "object"]);
});

test("a Rust server needs only cargo to use the host crate from git", async (t) => {
  // A repository of its own, because cargo cannot fetch from a shallow checkout.
  const [directory, repository] = [scratch(t), scratch(t)];
  for (const path of [
    "Cargo.toml",
    "crates",
    "libraries/manifest.json",
    "fuzz/Cargo.toml",
    "fuzz/fuzz_targets",
  ])
    cpSync(path, join(repository, path), { recursive: true });
  await run(
    repository,
    "sh",
    "-c",
    "git init -q && git add . && git -c user.name=test -c user.email= commit -qm test",
  );
  mkdirSync(join(directory, "src"));
  writeFileSync(
    join(directory, "Cargo.toml"),
    `[package]\nname = "server"\nedition = "2024"\n[profile.dev]\ndebug = false\n[dependencies]\ninlay-host = { git = "file://${repository}" }`,
  );
  writeFileSync(
    join(directory, "src/main.rs"),
    `fn main() { print!("{}", inlay_host::Conversation::new(Default::default()).call("1", "show_widget", r#"{"title":"T","widget_code":"x"}"#).text) }`,
  );
  // With our versions and our target folder, it reuses the dependencies that the Rust pin compiles.
  cpSync("Cargo.lock", join(directory, "Cargo.lock"));
  const target = resolve(process.env.CARGO_TARGET_DIR ?? "target");
  assert.match(
    (await run(directory, "cargo", "run", "--quiet", "--target-dir", target)).stdout,
    /^Accepted /,
  );
});
