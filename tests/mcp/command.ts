// The packed command, unpacked outside the checkout, and clients of its server.

import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const home = mkdtempSync(join(tmpdir(), "inlay-command-"));
process.on("exit", () => rmSync(home, { recursive: true, force: true, maxRetries: 3 }));
execFileSync("tar", ["xzf", resolve("dist/inlay-widget.tgz")], { cwd: home });

export const CLI = join(home, "package/dist/cli/cli.js");
/** The command's browsers keep their profiles here, which names their processes too. */
export const TEMPORARY = join(home, "temporary");
export const ENV = { ...process.env, XDG_CACHE_HOME: join(home, "cache"), TMPDIR: TEMPORARY };
export const WITH_VIEWS = {
  extensions: { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } },
};
mkdirSync(TEMPORARY);

export function start(args, options = {}) {
  return spawn(process.execPath, [CLI, ...args], { env: ENV, ...options });
}

export async function connect({ args = [], capabilities = {}, env, transport, timeout } = {}) {
  const client = new Client({ name: "test", version: "1" }, { capabilities });
  const child = { command: process.execPath, args: [CLI, "mcp", ...args], env: { ...ENV, ...env } };
  await client.connect(transport ?? new StdioClientTransport(child), { timeout });
  return Object.assign(client, { use: (name, args) => client.callTool({ name, arguments: args }) });
}

/** What the server keeps of a widget that a view has shown. */
export function cached(id) {
  const path = join(ENV.XDG_CACHE_HOME, "inlay-widget", `${id}.json`);
  return existsSync(path) ? readFileSync(path, "utf8") : "";
}

export const textOf = (result) => result.content[0].text;
export const idIn = (result) => /\bw\d+/.exec(textOf(result))[0];
