// `inlay-widget mcp`, as a client with no views meets it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { PNG } from "pngjs";
import { useChat } from "../../support/browser.ts";
import { scratch } from "../../support/examples.ts";
import { connect, idIn, start, textOf, WITH_VIEWS } from "../command.ts";

const open = useChat();
const show = (client, widget_code, more) =>
  client.use("show_widget", { title: "Test", widget_code, ...more });

async function client(t, options) {
  const client = await connect(options);
  t.after(() => client.close());
  return client;
}

test("a terminal agent gets the report, the picture and two files, and can edit", async (t) => {
  const agent = await client(t);
  const { tools } = await agent.listTools();
  assert.deepEqual(
    tools
      .filter(({ _meta }) => !_meta.ui?.visibility)
      .map(({ name }) => name)
      .sort(),
    ["edit_widget", "show_widget", "widget_guidelines"],
  );
  assert.match(textOf(await agent.use("widget_guidelines", {})), /--color-text-primary/);
  const first = await show(
    agent,
    "<button onclick=\"this.append(' twice')\">Once</button><script>missing()</script>",
  );
  assert.match(textOf(first), /No view confirmed.*missing is not defined/s);
  const second = await agent.use("edit_widget", { id: idIn(first), edits: [{ old: "missing()", new: "" }] });
  assert.match(textOf(second), /No view confirmed.*found no fault/s);
  assert.equal(second.structuredContent, undefined);

  const [png, html] = textOf(second).match(/(?<=")[^"]+\.(png|html)(?=")/g);
  assert.deepEqual(readFileSync(png), Buffer.from(second.content[1].data, "base64"));
  assert.equal(PNG.sync.read(readFileSync(png)).width, 720);
  const page = await open();
  await page.goto(pathToFileURL(html).href);
  const widget = page.frameLocator("iframe").frameLocator("iframe");
  await widget.getByText("Once").click();
  await widget.getByText("Once twice").waitFor();
});

test("a loop is a fault of its own widget only, and with no browser the receipt says what to install", async (t) => {
  const agent = await client(t);
  const [looping, next] = await Promise.all(
    ["<p>a</p><script>for (;;);</script>", "<p>b</p>"].map((source) => show(agent, source)),
  );
  assert.match(textOf(looping), /stopped responding/);
  assert.match(textOf(next), /found no fault/);
  const bare = await client(t, { env: { INLAY_CHROMIUM: "", PATH: "" } });
  assert.match(textOf(await show(bare, "<p>b</p>")), /none has confirmed.*not measured.*Install/s);
});

test("data is read only under the folders of the command line", async (t) => {
  const root = scratch(t);
  for (const name of ["open", "open-too"]) {
    mkdirSync(join(root, name));
    writeFileSync(join(root, name, "a.csv"), `${name}\n1`);
  }
  symlinkSync(join(root, "open-too/a.csv"), join(root, "open/out.csv"));
  symlinkSync(join(root, "open/a.csv"), join(root, "open/in.csv"));
  const read = (agent, rows) =>
    show(agent, "<p id=p></p><script>p.append(inlay.data.rows)</script>", { data: { rows } });
  const agent = await client(t, { args: ["--data", join(root, "open")] });
  for (const path of ["a.csv", "in.csv", "../open/a.csv", join(root, "open/a.csv")])
    assert.match(textOf(await read(agent, path)), /from open 1/, path);
  for (const path of ["out.csv", "../open-too/a.csv", join(root, "open-too/a.csv")])
    assert.match(textOf(await read(agent, path)), /no such file/, path);
  assert.equal((await read(await client(t), join(root, "open/a.csv"))).isError, true);
  for (const name of ["../package.json", "libraries/../../host/host.wasm", "data/../a"])
    assert.match(textOf(await agent.use("inlay_view", { kind: "file", name, from: 0 })), /The server has no/);
});

test("the view is within 4 MiB, and an earlier build's address still gives one", async (t) => {
  const host = await client(t, { capabilities: WITH_VIEWS });
  const [{ text, mimeType }] = (await host.readResource({ uri: "ui://inlay/view-0.html" })).contents;
  assert.ok(Buffer.byteLength(text) <= 4 << 20 && mimeType === "text/html;profile=mcp-app");
});

test("over HTTP, Host and Origin are checked, and one client never has another's widgets", async (t) => {
  const server = start(["mcp", "--http", "0"]);
  t.after(() => server.kill());
  const url = new URL(/http:\S+/.exec(await once(server.stderr, "data"))[0]);
  const status = async (headers) => {
    const params = {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name: "raw", version: "1" },
    };
    const usual = { "content-type": "application/json", accept: "application/json, text/event-stream" };
    const asking = request(url, { method: "POST", headers: { ...usual, ...headers } });
    const [response] = await once(
      asking.end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })),
      "response",
    );
    return response.resume().statusCode;
  };
  const tried = [
    {},
    { origin: url.origin },
    { host: "rebound.invalid" },
    { origin: "https://site.invalid" },
    { origin: "null" },
  ];
  assert.deepEqual(await Promise.all(tried.map(status)), [200, 200, 403, 403, 403]);

  const [one, other] = await Promise.all(
    [0, 1].map(() => client(t, { transport: new StreamableHTTPClientTransport(url) })),
  );
  const shown = await show(one, "<p>Private</p>");
  const { resultSeq } = shown._meta["inlay/widget"];
  const widget = { resultSeq, args: { title: "Test", widget_code: "<p>Private</p>" } };
  await one.use("inlay_view", { kind: "lend", widget, entries: "salary" });
  const borrow = async (client) => textOf(await client.use("inlay_view", { kind: "borrow", resultSeq }));
  assert.deepEqual([await borrow(one), await borrow(other)], ['"salary"', "null"]);
  const edit = (client) => client.use("edit_widget", { id: idIn(shown), edits: [{ old: "Priv", new: "" }] });
  assert.deepEqual([(await edit(other)).isError, (await edit(one)).isError], [true, undefined]);
});
