// Each way to install the command, outside the checkout.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { run, scratch } from "../../support/examples.ts";
import { connect, ENV, textOf } from "../command.ts";

const TARBALL = resolve("dist/inlay-widget.tgz");

async function draws(cwd, command, ...args) {
  const env = { ...ENV, npm_config_cache: join(cwd, "npm") };
  const transport = new StdioClientTransport({ command, args, cwd, env });
  // The first reply waits for the whole install, which on a busy machine outlasts the client's minute.
  const client = await connect({ transport, timeout: 400_000 });
  const result = await client.use("show_widget", { title: "Test", widget_code: "<p>Here</p>" });
  await client.close();
  assert.match(textOf(result), /found no fault.*Here/s);
}

test("npx runs the tarball", (t) => draws(scratch(t), "npx", "-y", `file:${TARBALL}`, "mcp"));

test("npx runs the dist branch", async (t) => {
  const directory = scratch(t);
  await run(directory, "git", "init", "--quiet", "--bare", "--initial-branch=dist", "inlay.git");
  const repository = join(directory, "inlay.git");
  await run(repository, "git", "config", "user.name", "Inlay tests");
  await run(repository, "git", "config", "user.email", "tests@inlay.invalid");
  await run(".", "node", "scripts/release.ts", repository);
  await draws(directory, "npx", "-y", `git+file://${repository}#dist`, "mcp");
});

test("the bundle runs by its own manifest", async (t) => {
  const directory = scratch(t);
  await run(".", "mcpb", "unpack", "dist/inlay-widget.mcpb", directory);
  const { command, args } = JSON.parse(readFileSync(join(directory, "manifest.json"))).server.mcp_config;
  await draws(directory, command, ...args.map((each) => each.replace(/\$\{.*\}/, directory)));
});

test("the package brings no other with it", async (t) => {
  const directory = scratch(t);
  await run(directory, "npm", "install", "--no-audit", "--no-fund", "--prefix", ".", TARBALL);
  assert.deepEqual(
    readdirSync(join(directory, "node_modules")).filter((name) => name[0] !== "."),
    ["inlay-widget"],
  );
});
