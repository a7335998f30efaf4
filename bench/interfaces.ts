// The same calls through each interface, from the model's whole call until it has the report.

import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { SOURCES } from "./interface-cases.ts";
import { inFreshBrowser, percentile } from "./meter.ts";

const HOSTS = {
  createChat: "chat.test.ts",
  "AI SDK": "ai-sdk.test.ts",
  dsh: "slow/dsh.test.ts",
  "MCP view": "slow/mcp.test.ts",
};
const start = promisify(execFile);

async function throughHost(file: string): Promise<Record<string, number>> {
  const env = { ...process.env, CASES: join(import.meta.dirname, "interface-cases.ts") };
  const only = "--test-name-pattern=^(\\d|Chart|Parts|An edit to|A table from)";
  const { stdout } = await start("node", ["--test-force-exit", only, `tests/conversation/${file}`], { env });
  return Object.fromEntries([...stdout.matchAll(/^figure (.*)/gm)].map(([, json]) => JSON.parse(json)));
}

async function eachSource(
  time: (source: string) => Promise<number>,
  calls: number,
): Promise<Record<string, number>> {
  const row = {};
  for (const [name, source] of Object.entries(SOURCES)) {
    const times: number[] = [];
    for (let call = 0; call <= calls; call++) times.push(await time(source));
    row[name] = percentile(times.slice(1), 0.5);
  }
  return row;
}

async function untilReport(source: string): Promise<number> {
  const [start, card] = [performance.now(), show(source)];
  card.scrollIntoView();
  await new Promise((resolve) => card.addEventListener("inlay-report", resolve));
  return performance.now() - start;
}

/** The command starts Node and a browser each time, and also writes a picture. */
async function render(source: string): Promise<number> {
  await using folder = await mkdtempDisposable(join(tmpdir(), "inlay-bench-"));
  writeFileSync(join(folder.path, "widget.html"), source);
  const begun = performance.now();
  await start("node", [join(process.cwd(), "dist/cli/cli.js"), "render", "widget.html"], {
    cwd: folder.path,
  });
  return performance.now() - begun;
}

export async function interfaces() {
  const rows = {
    element: await inFreshBrowser((page) => eachSource((source) => page.evaluate(untilReport, source), 5)),
  };
  for (const [name, file] of Object.entries(HOSTS)) rows[name] = await throughHost(file);
  return { ...rows, render: await eachSource(render, 2) };
}
