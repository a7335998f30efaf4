// The AI SDK example, on the real packages, built by Next.js with webpack and by esbuild.

import assert from "node:assert/strict";
import { cpSync, globSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { isStored } from "../conversation/stored.ts";
import { openChat, useChat } from "../support/browser.ts";
import { install, run, start } from "../support/examples.ts";
import { freeAddress, listen, sendFile, until } from "../support/server.ts";

const { shared } = useChat();

async function talk(site) {
  const page = await openChat(shared.browser, site);
  const [requests, errors] = [[], []];
  page.on(
    "request",
    (request) => request.url().endsWith("/api/chat") && requests.push(request.postDataJSON()),
  );
  page.on("pageerror", (error) => error.stack?.includes(site.url) && errors.push(error.stack));
  const say = async (text) => {
    await page.getByLabel("Message").fill(text);
    await page.keyboard.press("Enter");
  };
  // The form works only once React has taken the page over.
  await page.waitForFunction(() => Object.keys(document.querySelector("form") ?? {}).length > 0);
  await say("Draw it.");
  await page.getByText(/I was told: Accepted "Tip".*id is w2.*found no fault.*It replaces w0/s).waitFor();
  await page.card(0).says("Replaced");
  await say("cut");
  await page.card(2).reaches("cut");
  await page.getByText(/I was told: The arguments ended early/).waitFor();
  await page.card(1).enter("Bill", "50");
  await until(() => page.evaluate(() => sessionStorage.messages.includes('"value":"50"')));
  await until(() => page.evaluate(() => sessionStorage.messages.includes("output-error")));
  await until(() => isStored(page, '"50"'));

  const count = requests.length;
  await page.reload();
  await page.card(0).says("Replaced");
  await page.card(1).widget.getByText("Tip: 9.00").waitFor();
  await page.card(2).reaches("cut");
  await page.card(2).widget.getByText("Bill").waitFor();
  assert.equal(requests.length, count);
  await page.card(1).widget.getByText("Ask").click();
  await page.getByText(/I was told: \[Widget follow-up\].*18% of 50/s).waitFor();
  const followUp = requests.at(-1);
  await page.card(1).point(page.card(1).widget.getByText("Tip: 9.00"));
  await page.card(1).ask("Why?");
  await page
    .getByText(/I was told: \[Widget values\].*"Bill": "50".*\[Widget part\].*w2.*"Tip: 9.00".*Why\?$/s)
    .waitFor();
  assert.match((await page.card(1).download("Download HTML")).bytes.toString(), /Bill/);
  assert.deepEqual(errors, []);
  return followUp;
}

test("Inlay takes at most 15 lines of the example, and the manual shows each", () => {
  const lines = globSync("examples/ai-sdk/app/**/*.ts*").flatMap((path) =>
    readFileSync(path, "utf8").split("\n"),
  );
  const ours = lines.filter((line) => /widgets?\b/i.test(line) && line.endsWith("// Inlay"));
  const manual = readFileSync("docs/ai-sdk.md", "utf8");
  assert.ok(ours.length > 0 && lines.filter((line) => line.endsWith("// Inlay")).length <= 15);
  for (const line of ours) assert.ok(manual.includes(line.replace(" // Inlay", "").trim()), line);
});

test("the example repairs, reloads, salvages and follows up", async (t) => {
  const directory = await install(t, "ai-sdk");

  await t.test("under Next.js with webpack, whose build checks its types under strict", async (t) => {
    writeFileSync(
      join(directory, "app/typed.tsx"),
      `import "inlay-widget/react";
      import { createChat } from "inlay-widget/streams";
      export const card = <inlay-widget theme="dark" frameless ref={(card) => card?.push("{")} />;
      // @ts-expect-error there is no such theme
      export const wrong = <inlay-widget theme="blue" />;
      import { withWidgets } from "inlay-widget/ai-sdk";
      // @ts-expect-error the tools keep their names
      export const tool = () => withWidgets({ messages: [] }).then(({ tools }) => tools.other);
      export const chat = () => createChat({ into: document.body, provider: "anthropic", request: ({ system }) => fetch(system) });`,
    );
    const next = "node_modules/next/dist/bin/next";
    await run(directory, "node", next, "build", "--webpack");
    const { port } = await freeAddress();
    const site = await start(t, directory, {}, next, "start", "--hostname=127.0.0.1", `--port=${port}`);
    const followUp = await talk(site);

    const statuses = [];
    for (let count = 0; count < 8; count++) {
      const body = JSON.stringify({ ...followUp, id: "another" });
      const response = await fetch(`${site.url}/api/chat`, { method: "POST", body });
      statuses.push(response.ok && (await response.text()).includes("follow-up"));
    }
    assert.deepEqual(statuses, [true, true, true, true, false, false, false, false]);
  });

  await t.test("under esbuild, which copies no file, with the WASM served elsewhere", async (t) => {
    const automatic = "sendAutomaticallyWhen: unlessMeasuring(lastAssistantMessageIsCompleteWithToolCalls)";
    const page = readFileSync(join(directory, "app/page.tsx"), "utf8")
      .replace('id: "example"', `$&, ${automatic}`)
      .replace("useWidgets(chat)", 'useWidgets(chat, { wasmUrl: "/inlay/host/host.wasm" })')
      .replace("<Widget ", '<Widget wasm-url="/inlay/element/inlay.wasm" ');
    const mount = `import { lastAssistantMessageIsCompleteWithToolCalls } from "ai"; import { unlessMeasuring } from "inlay-widget/react";
      import { StrictMode } from "react"; import { createRoot } from "react-dom/client";
      createRoot(document.querySelector("div")).render(<StrictMode><Page /></StrictMode>);`;
    const common = { bundle: true, absWorkingDir: directory, jsx: "automatic", logLevel: "error" };
    buildSync({
      ...common,
      stdin: { contents: page + mount, loader: "tsx", resolveDir: directory },
      outfile: "out/page.js",
    });
    buildSync({ ...common, entryPoints: ["app/api/chat/route.ts"], platform: "node", outfile: "route.cjs" });
    writeFileSync(
      join(directory, "out/index.html"),
      '<!doctype html><meta charset="utf-8"><div></div><script src="page.js"></script>',
    );
    cpSync(resolve("dist/package/dist"), join(directory, "out/inlay"), { recursive: true });
    const { POST } = (await import(join(directory, "route.cjs"))).default;
    const site = await listen(async (request, response) => {
      if (request.method === "GET") return sendFile(join(directory, "out"), request.url, response);
      const answer = await POST(new Response(request));
      response.writeHead(200, Object.fromEntries(answer.headers));
      for await (const chunk of answer.body) response.write(chunk);
      response.end();
    });
    t.after(site.close);
    await talk(site);
  });
});
