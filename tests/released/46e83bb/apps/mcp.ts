// An MCP host over the packed command. Its data and cache folders are in the project.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { buildSync } from "esbuild";

const WITH_VIEWS = {
  extensions: { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } },
};

function writeAll(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
}

export async function openMcp(t, { directory, installed, open }, { files, cache = {} }) {
  writeAll(join(directory, "data"), files);
  writeAll(join(directory, "cache/inlay-widget"), cache);
  const { bin } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
  const client = new Client({ name: "pin", version: "1" }, { capabilities: WITH_VIEWS });
  t.after(() => client.close());
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [join(installed, bin["inlay-widget"]), "mcp", "--data", "data"],
      cwd: directory,
      env: { ...process.env, XDG_CACHE_HOME: join(directory, "cache") },
    }),
  );

  const page = await open();
  await page.setViewportSize({ width: 722, height: 2000 });
  await page.exposeFunction("mcp", (method, params) => client[method](params));
  const entryPoints = [join(import.meta.dirname, "mcp-page.js")];
  await page.addScriptTag({
    content: buildSync({ entryPoints, bundle: true, write: false }).outputFiles[0].text,
  });
  return {
    page,
    show: (call) => page.evaluate((call) => showCall(call), call),
    card: (index) => page.locator("iframe").nth(index).contentFrame().locator("inlay-widget"),
  };
}
