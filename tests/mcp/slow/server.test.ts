// `inlay-widget mcp`, as a client with no views meets it.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { PNG } from "pngjs";
import { useChat } from "../../support/browser.ts";
import { scratch } from "../../support/examples.ts";
import { until } from "../../support/server.ts";
import { connect, ENV, idIn, start, textOf, WITH_VIEWS } from "../command.ts";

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
  await show(agent, "<p>warm</p>");
  const sources = [...Array(2).fill("<p>a</p><script>for (;;);</script>"), "<p>b</p>"];
  const [looping, , next] = await Promise.all(sources.map((source) => show(agent, source)));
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
  mkdirSync(join(root, "open/.git"));
  for (const name of [".env", ".git/config"]) writeFileSync(join(root, "open", name), "secret");
  symlinkSync(join(root, "open/.env"), join(root, "open/env.csv"));
  const read = (agent, rows) =>
    show(agent, "<p id=p></p><script>p.append(inlay.data.rows)</script>", { data: { rows } });
  const agent = await client(t, { args: ["--data", join(root, "open")] });
  for (const path of ["a.csv", "in.csv", "../open/a.csv", join(root, "open/a.csv")])
    assert.match(textOf(await read(agent, path)), /\| open 1"/, path);
  for (const path of [
    ".env",
    ".git/config",
    "env.csv",
    "out.csv",
    "../open-too/a.csv",
    join(root, "open-too/a.csv"),
  ])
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

test("over HTTP, the token, Host and Origin are checked, and one client never has another's widgets or data", async (t) => {
  const [folder, rows] = [scratch(t), "salary\n".repeat(9000)];
  writeFileSync(join(folder, "a.csv"), rows);
  const server = start(["mcp", "--http", "0", "--data", folder]);
  t.after(() => server.kill());
  const url = new URL(/http:\S+/.exec(await once(server.stderr, "data"))[0]);
  const status = async ([headers, address = url]) => {
    const params = {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name: "raw", version: "1" },
    };
    const usual = { "content-type": "application/json", accept: "application/json, text/event-stream" };
    const asking = request(address, { method: "POST", headers: { ...usual, ...headers } });
    const [response] = await once(
      asking.end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })),
      "response",
    );
    return response.resume().statusCode;
  };
  const tried = [
    [{}],
    [{ origin: url.origin }],
    [{ authorization: `Bearer ${url.searchParams.get("token")}` }, `${url.origin}/mcp`],
    [{ host: "rebound.invalid" }],
    [{ origin: "https://site.invalid" }],
    [{ origin: "null" }],
    [{}, `${url.origin}/mcp`],
    [{ authorization: "Bearer guess" }, `${url.origin}/mcp?token=`],
  ];
  assert.deepEqual(await Promise.all(tried.map(status)), [200, 200, 200, 403, 403, 403, 401, 401]);

  const [one, other] = await Promise.all(
    [0, 1].map(() => client(t, { transport: new StreamableHTTPClientTransport(url) })),
  );
  const shown = await show(one, "<p>Private</p>", { data: { rows: "a.csv" } });
  const { resultSeq, sources } = shown._meta["inlay/widget"];
  const [{ digest, key }] = sources;
  const file = async (client, name) =>
    textOf(await client.use("inlay_view", { kind: "file", name, from: 0 }));
  assert.match(await file(other, `data/${digest}`), /The server has no/);
  assert.equal(JSON.parse(await file(one, `data/${digest}/${key}`)).text, rows);
  const widget = { resultSeq, args: { title: "Test", widget_code: "<p>Private</p>" } };
  await one.use("inlay_view", { kind: "lend", widget, entries: "salary" });
  const borrow = async (client) => textOf(await client.use("inlay_view", { kind: "borrow", resultSeq }));
  assert.deepEqual([await borrow(one), await borrow(other)], ['"salary"', "null"]);
  const edit = (client) => client.use("edit_widget", { id: idIn(shown), edits: [{ old: "Priv", new: "" }] });
  assert.deepEqual([(await edit(other)).isError, (await edit(one)).isError], [true, undefined]);
});

test("a browser that a greedy widget has used is closed, and any other is kept", async (t) => {
  const env = { TMPDIR: scratch(t) };
  const [agent, browsers] = [
    await client(t, { env }),
    () => readdirSync(env.TMPDIR).filter((name) => name.startsWith("inlay-browser")),
  ];
  await show(agent, "<p>a</p>");
  const [first] = browsers();
  await show(agent, "<p>b</p><script>kept = new Uint8Array(400e6)</script>");
  await until(() => browsers().length === 0);
  assert.ok(first);
  assert.match(textOf(await show(agent, "<p>c</p>")), /found no fault/);
});

test("an oversized call gets an error, and the server goes on", async (t) => {
  const agent = await client(t);
  await assert.rejects(
    agent.use("edit_widget", { id: "w1", edits: "x".repeat(13e6) }),
    /is 1300\d+ bytes; the limit/,
  );
  assert.match(textOf(await show(agent, "x".repeat(5e6))), /`arguments` is 500\d+ bytes/);
  assert.match(textOf(await agent.use("widget_guidelines", {})), /--color-text-primary/);
});

test("cached data that is not whole is never given", async (t) => {
  const [agent, cache] = [await client(t), join(ENV.XDG_CACHE_HOME, "inlay-widget")];
  const digest = createHash("sha256").update("a\nb").digest("hex");
  mkdirSync(cache, { recursive: true });
  for (const [text, answer] of [
    ["a\n", /The server has no/],
    ["a\nb", /"a\\nb"/],
  ]) {
    writeFileSync(join(cache, `${digest}.data`), text);
    assert.match(
      textOf(await agent.use("inlay_view", { kind: "file", name: `data/${digest}`, from: 0 })),
      answer,
    );
  }
});

test("a host that drops the instructions, or knows no views, can still use every tool, even with a folder missing", async (t) => {
  const folder = join(scratch(t), "unplugged");
  const agent = await client(t, { args: [folder], env: { INLAY_CHROMIUM: "", PATH: "" } });
  const { tools } = await agent.listTools();
  for (const { name, inputSchema } of tools) assert.ok(Object.keys(inputSchema.properties).length > 0, name);
  assert.match(tools[0].description, /Prefer a widget.*`eval`.*unplugged/s);
  mkdirSync(folder);
  writeFileSync(join(folder, "a.csv"), "a");
  assert.match(textOf(await show(agent, "<p>a</p>", { data: { a: "a.csv" } })), /is 1 bytes/);
});

test("a browser's log goes to the terminal, and not to the model", async (t) => {
  const program = join(scratch(t), "browser");
  writeFileSync(program, "#!/bin/sh\necho private log >&2", { mode: 0o755 });
  const receipt = textOf(await show(await client(t, { env: { INLAY_CHROMIUM: program } }), "<p>a</p>"));
  assert.match(receipt, /not measured.*ended early\.$/s);
});

test("a name that is not found gets the nearest ones, and none that is hidden or linked to", async (t) => {
  const [folder, outside] = [scratch(t), scratch(t)];
  for (const name of ["2026", ".private"]) mkdirSync(join(folder, name));
  for (const name of ["2026/sales.csv", ".sales.csv", ".private/sales.csv"])
    writeFileSync(join(folder, name), "a");
  writeFileSync(join(outside, "sales.csv"), "a");
  symlinkSync(outside, join(folder, "linked"));
  const refusal = textOf(
    await show(await client(t, { args: [folder] }), "<p>a</p>", { data: { a: "Sales.csv" } }),
  );
  assert.match(refusal, /The nearest names are: 2026\/sales.csv\. Files are read from/);
});
