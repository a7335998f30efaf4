#!/usr/bin/env node
// The package's command.

import { constants } from "node:os";
import { VERSION } from "#built/view.ts";
import { messageOf } from "../hosts/abort.ts";
import { loadWasm } from "../hosts/wasm/load.ts";

const USAGE = `inlay-widget render FILE [--out FILE.png] [--width PX] [--theme light|dark] [--json] [--data FOLDER]
  Draws an SVG, HTML or argument file, writes a PNG, and prints the report.
  Exits 0 with no fault, 1 with one, and 2 if it could not render.

inlay-widget mcp [--http PORT] [--data FOLDER]...
  Serves widgets to an MCP host, on stdio or at the address that it prints.
  That address holds a token: a new one each time, or the one in INLAY_MCP_TOKEN.

A widget's \`data\` may name files only under a --data folder.
Both use an installed Chrome, Edge or Chromium, or the one that INLAY_CHROMIUM names.`;

async function main([command, ...args]: string[]): Promise<void> {
  if (command === "--version") return console.log(VERSION);
  if (command === "help" || [command, ...args].some((word) => word === "--help" || word === "-h"))
    return console.log(USAGE);
  if (command !== "render" && command !== "mcp") throw new Error(`The commands are:\n\n${USAGE}`);
  await loadWasm();
  // Loaded apart, so that `render` does not wait for the SDK.
  await (command === "mcp" ? (await import("./mcp.ts")).mcp : (await import("./render.ts")).render)(args);
}

// A signal would otherwise skip the `exit` event, on which the browser is closed.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
  process.on(signal, () => process.exit(128 + constants.signals[signal]));

main(process.argv.slice(2)).catch((error) => {
  console.error(`inlay-widget: ${messageOf(error)}`);
  process.exitCode = 2;
});
