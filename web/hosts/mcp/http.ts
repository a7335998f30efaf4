// Streamable HTTP on loopback. Each client has a session, which is what keeps its widgets its own.
// MCP 2026-07-28 has no sessions, so a client that tries it falls back to the earlier handshake.

import { createHash, randomUUID, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import {
  localhostHostValidation,
  localhostOriginValidation,
  NodeStreamableHTTPServerTransport as Transport,
} from "@modelcontextprotocol/node";
import { MCP_SESSIONS } from "#generated/limits.ts";
import type { Client } from "./client.ts";
import { serverFor } from "./server.ts";

/** Threat: a web page reaches loopback, directly or by a name of its own that resolves there. */
const GUARDS = [localhostHostValidation(), localhostOriginValidation()];
const NO_TOKEN = "The token is missing or wrong. Use the whole address that the command printed.";

function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify({ jsonrpc: "2.0", id: null, error: { code: -32000, message } }));
}

/** Threat: any program on the machine can connect. Some clients can set no header, so the address may hold it. */
function hasToken({ headers, url = "" }: IncomingMessage, token: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  const inHeader = /^Bearer +(.+)$/i.exec(headers.authorization ?? "")?.[1];
  const inAddress = new URLSearchParams(url.split("?")[1]).get("token");
  return [inHeader, inAddress].some((given) => given && timingSafeEqual(digest(given), digest(token)));
}

/** Resolves to its address, with the token. */
export async function serveHttp(port: number, token: string, newClient: () => Client): Promise<string> {
  /** The one that was used longest ago is first. */
  const sessions = new Map<string, Transport>();

  function open(): Transport {
    const transport = new Transport({
      sessionIdGenerator: randomUUID,
      async onsessioninitialized(id): Promise<void> {
        const client = newClient();
        transport.onclose = (): void => {
          if (sessions.delete(id)) client.close();
        };
        await serverFor(client).connect(transport);
        const [oldest] = sessions.set(id, transport).values();
        if (sessions.size > MCP_SESSIONS) await oldest?.close();
      },
    });
    return transport;
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!GUARDS.every((allows) => allows(request, response))) return;
    if (!/^\/(mcp\/?)?(\?|$)/.test(request.url ?? "")) return refuse(response, 404, "The server is at /mcp.");
    if (!hasToken(request, token)) return refuse(response, 401, NO_TOKEN);
    const id = request.headers["mcp-session-id"]?.toString();
    const transport = id === undefined ? open() : sessions.get(id);
    if (!transport) return refuse(response, 404, "This session has ended. Start another.");
    if (id !== undefined && sessions.delete(id)) sessions.set(id, transport);
    await transport.handleRequest(request, response);
  }

  const server = createServer((request, response) =>
    handle(request, response).catch(() => response.destroy()),
  );
  await once(server.listen(port, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp?${new URLSearchParams({ token })}`;
}
