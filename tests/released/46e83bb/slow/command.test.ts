// The command, as docs/render.md and docs/mcp.md show it.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { PNG } from "pngjs";
import { becomes, useProject } from "../../installed.ts";

const { directory, installed } = useProject();
const options = { cwd: directory, env: { ...process.env, XDG_CACHE_HOME: join(directory, "cache") } };
const command = () =>
  join(installed, JSON.parse(readFileSync(join(installed, "package.json"), "utf8")).bin["inlay-widget"]);
const render = (line) => spawnSync(process.execPath, [command(), "render", ...line.split(" ")], options);
const write = (name, text) => writeFileSync(join(directory, name), text);
const picture = (name) => PNG.sync.read(readFileSync(join(directory, name)));

test("render takes its options, and exits with 0, 1 or 2", () => {
  write("rows.csv", "item\nTea\n");
  const widget_code = "<p id=p></p><script>p.append(inlay.csv(inlay.data.rows)[0].item)</script>";
  write("call.json", JSON.stringify({ title: "Rows", widget_code, data: { rows: "rows.csv" } }));
  const sound = render("call.json --out out.png --width 400 --theme dark --data .");
  assert.equal(sound.status, 0, `${sound.stdout}${sound.stderr}`);
  const { width, data } = picture("out.png");
  assert.deepEqual([width, data[0] < 128], [400, true]);

  write("broken.html", "<p>Sum</p><script>missing()</script>");
  const { status, stdout } = render("broken.html --json");
  assert.deepEqual([status, picture("broken.png").width], [1, 720]);
  assert.partialDeepStrictEqual(JSON.parse(stdout), { findings: [{ code: "script-error" }] });
  assert.equal(render("absent.html").status, 2);
});

test("mcp --http offers its tools, and gives a host with no views a picture and _meta", async (t) => {
  const free = createServer();
  await once(free.listen(0, "127.0.0.1"), "listening");
  const { port } = free.address();
  await once(free.close(), "close");
  const server = spawn(process.execPath, [command(), "mcp", "--http", `${port}`], {
    ...options,
    env: { ...options.env, INLAY_MCP_TOKEN: "pin" },
  });
  const url = new URL(`http://127.0.0.1:${port}/mcp?token=pin`);
  const client = new Client({ name: "pin", version: "1" });
  t.after(async () => {
    await client.close();
    if (server.kill()) await once(server, "exit");
  });
  await becomes(async () => (await fetch(url)).status > 0, true);
  await client.connect(new StreamableHTTPClientTransport(url));
  const names = (await client.listTools()).tools.map(({ name }) => name);
  for (const name of ["show_widget", "edit_widget", "widget_guidelines"])
    assert.ok(names.includes(name), name);

  const args = { title: "Sum", widget_code: "<p>Sum</p>" };
  const { content, _meta } = await client.callTool({ name: "show_widget", arguments: args });
  assert.partialDeepStrictEqual(content, [{ type: "text" }, { type: "image", mimeType: "image/png" }]);
  assert.match(content[0].text, /No view confirmed showing it to the user/);
  const [, id] = /id is w(\d+)/.exec(content[0].text);
  assert.equal(_meta["inlay/widget"].resultSeq, Number(id) + 1);
});
