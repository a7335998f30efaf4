// Packs the built package as an MCP bundle, which a desktop app installs and runs on its own Node.

import { cpSync, rmSync } from "node:fs";
import { BUILT, read, start, write } from "./files.ts";
import { whenChanged } from "./steps.ts";

const ROOT = `${BUILT}/mcpb`;
const BUNDLE = "dist/inlay-widget.mcpb";
const CONTENTS = ["package.json", "LICENSE", "dist/cli", "dist/element"];
const ENTRY = "dist/cli/cli.js";

/** The host fills these in. */
function variable(name: string): string {
  return `\${${name}}`;
}

async function pack(): Promise<void> {
  const { name, version, description, license, engines } = JSON.parse(read("package.json"));
  const folders = {
    type: "directory",
    title: "Data folders",
    description: "A widget may read its data from files in these folders.",
    multiple: true,
    default: [],
  };
  const manifest = {
    manifest_version: "0.3",
    ...{ name, display_name: "Inlay", version, description, license },
    author: { name: "The Inlay project" },
    server: {
      type: "node",
      entry_point: ENTRY,
      mcp_config: {
        command: "node",
        args: [`${variable("__dirname")}/${ENTRY}`, "mcp", variable("user_config.folders")],
      },
    },
    user_config: { folders },
    compatibility: { runtimes: { node: engines.node } },
  };
  rmSync(ROOT, { recursive: true, force: true });
  write(`${ROOT}/manifest.json`, `${JSON.stringify(manifest, null, 2)}\n`);
  for (const path of CONTENTS) cpSync(`dist/package/${path}`, `${ROOT}/${path}`, { recursive: true });
  await start("mcpb", "pack", ROOT, BUNDLE);
}

export function packMcpb(): Promise<void> {
  const inputs = [import.meta.filename, ...CONTENTS.map((path) => `dist/package/${path}`)];
  return whenChanged({ name: "mcpb", inputs, outputs: [BUNDLE] }, pack);
}
