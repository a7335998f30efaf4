// Copies an example out of the checkout, installs the packed package in it, and starts its server.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { until } from "./server.ts";

const env = { ...process.env, NO_COLOR: "1", NEXT_TELEMETRY_DISABLED: "1" };

export const run = (cwd, command, ...args) => promisify(execFile)(command, args, { cwd, env });

export function scratch(t) {
  const directory = mkdtempSync(join(tmpdir(), "inlay-example-"));
  t.after(() => rmSync(directory, { recursive: true, force: true, maxRetries: 3 }));
  return directory;
}

export async function install(t, name) {
  const directory = scratch(t);
  cpSync(`examples/${name}`, directory, { recursive: true });
  await run(
    directory,
    "npm",
    "install",
    "--no-audit",
    "--no-fund",
    "--prefer-offline",
    resolve("dist/inlay-widget.tgz"),
  );
  return directory;
}

/** Starts a server that prints its address. */
export async function start(t, cwd, more, ...args) {
  const server = spawn("node", args, { cwd, env: { ...env, ...more }, stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill("SIGKILL") && once(server, "exit"));
  let output = "";
  server.stdout.on("data", (data) => {
    output += data;
  });
  return { url: await until(() => /http:\/\/127.0.0.1:\d+(?=\/?\n)/.exec(output)?.[0]) };
}
