// The real MCP Inspector, whose policy is the strictest that we know.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { test } from "node:test";
import { Card, launch, share } from "../../support/browser.ts";
import { scratch } from "../../support/examples.ts";
import { CDN } from "../../support/loading.ts";
import { freeAddress, listen, until } from "../../support/server.ts";
import { start } from "../command.ts";

const TOKEN = "for-this-test";
const widget_code = `<canvas id=c></canvas><button onclick="sendPrompt('More')">Ask</button>
<script type=module>import Chart from "${CDN}/chart.js/auto/+esm";
new Chart(c, { type: "bar", data: { labels: ["a", "b"], datasets: [{ label: "n", data: [1, 2], backgroundColor: "#00f" }] } })</script>`;

test("the Inspector draws a chart, gets its report in the same call, and takes a follow-up", async (t) => {
  const server = start(["mcp", "--http", "0"]);
  t.after(() => server.kill());
  const address = /http:\S+/.exec(await once(server.stderr, "data"))[0];
  const answers = [];
  const tap = await listen((asked, response) => {
    const onward = request(address, { method: asked.method, headers: asked.headers }, (answer) => {
      response.writeHead(answer.statusCode, answer.headers).flushHeaders();
      answer
        .on("data", (text) => answers.push(text))
        .on("error", () => response.destroy())
        .pipe(response);
    });
    asked.pipe(onward).on("error", () => response.destroy());
  });
  t.after(tap.close);
  const serverUrl = `${tap.url}/mcp`;
  const [web, sandbox] = [await freeAddress(), await freeAddress()];
  const env = {
    PATH: process.env.PATH,
    HOME: scratch(t),
    HOST: "127.0.0.1",
    CLIENT_PORT: web.port,
    MCP_SANDBOX_PORT: sandbox.port,
    MCP_INSPECTOR_API_TOKEN: TOKEN,
    MCP_AUTO_OPEN_ENABLED: "false",
    MCP_INSPECTOR_SECRET_STORE: "memory",
  };
  const inspector = spawn(process.env.INLAY_INSPECTOR, ["--web"], { env, stdio: "ignore", detached: true });
  t.after(() => process.kill(-inspector.pid, "SIGKILL"));
  await until(() => fetch(web).catch(() => false));

  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1400, height: 1000 } });
  const appArgs = Buffer.from(JSON.stringify({ title: "Bars", widget_code })).toString("base64url");
  const query = new URLSearchParams({
    serverUrl,
    transport: "http",
    autoConnect: TOKEN,
    openApp: "show_widget",
    appArgs,
  });
  await page.goto(`${web.origin}/?${query}`);
  await page.getByTestId("open-app").click();
  await page.locator("[data-app-status=ready]").waitFor();
  const card = new Card(page, page.frameLocator("iframe").frameLocator("iframe").locator("inlay-widget"));
  await card.reaches("ready");
  await until(async () => share(await card.picture(), (r, g, b) => r + g === 0 && b === 255) > 0.1);
  await card.widget.getByText("Ask").click();
  await card.says("Sent:");
  await page.getByText(/\[Widget follow-up\].*More/s).waitFor();
  const [receipt] = await until(() => /Accepted \\"Bars.*/.exec(answers.join("")));
  assert.match(receipt, /drawn in the user's chat, and measuring it found no fault.*a = 1; b = 2/);
});
