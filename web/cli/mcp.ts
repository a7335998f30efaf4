// `inlay-widget mcp`. Standard output belongs to the protocol.

import { parseArgs } from "node:util";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { Renderer } from "../headless/renderer.ts";
import { Client } from "../hosts/mcp/client.ts";
import { realFolder } from "../hosts/mcp/folders.ts";
import { serveHttp } from "../hosts/mcp/http.ts";
import { serverFor } from "../hosts/mcp/server.ts";
import { wholeNumber } from "./options.ts";

export async function mcp(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { http: { type: "string" }, data: { type: "string", multiple: true, default: [] } },
  });
  const [folders, renderer] = [[...values.data, ...positionals].map(realFolder), new Renderer()];
  const newClient = (): Client => new Client(folders, renderer, { isOnlyClient: values.http === undefined });
  if (values.http !== undefined) {
    const address = await serveHttp(wholeNumber("--http", values.http, 0, 65_535), newClient);
    return console.error(`Inlay's MCP server is at ${address}`);
  }
  serveStdio(() => serverFor(newClient()), { onerror: ({ message }) => console.error(message) });
  // The browser would keep this process alive. The SDK also closes the stream on a message that is too large.
  process.stdin.on("end", () => process.exit()).on("pause", () => process.exit());
}
