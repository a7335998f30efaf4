// `inlay-widget mcp`. Standard output belongs to the protocol.

import { randomBytes } from "node:crypto";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { Renderer } from "../headless/renderer.ts";
import { Client } from "../hosts/mcp/client.ts";
import { isFolder } from "../hosts/mcp/folders.ts";
import { serveHttp } from "../hosts/mcp/http.ts";
import { serverFor } from "../hosts/mcp/server.ts";
import { stdioTransport } from "../hosts/mcp/stdio.ts";
import { wholeNumber } from "./options.ts";

export async function mcp(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { http: { type: "string" }, data: { type: "string", multiple: true, default: [] } },
  });
  const [folders, renderer] = [[...values.data, ...positionals].map((path) => resolve(path)), new Renderer()];
  // A drive that is unplugged must not cost the user every widget.
  for (const path of folders.filter((folder) => !isFolder(folder)))
    console.error(`${path} is not a folder. No data can be read from it until it is.`);
  const newClient = (): Client => new Client(folders, renderer, { isOnlyClient: values.http === undefined });
  if (values.http !== undefined) {
    const token = process.env.INLAY_MCP_TOKEN || randomBytes(24).toString("base64url");
    const address = await serveHttp(wholeNumber("--http", values.http, 0, 65_535), token, newClient);
    return console.error(`Inlay's MCP server is at ${address}`);
  }
  serveStdio(() => serverFor(newClient()), {
    transport: stdioTransport(),
    onerror: ({ message }) => console.error(message),
  });
  // The browser would keep this process alive.
  process.stdin.on("end", () => process.exit());
  process.stdout.on("error", () => process.exit());
}
