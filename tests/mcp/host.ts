// An MCP host for tests: a chat page and a sandbox proxy on two loopback origins, over the packed command.

import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { listen, readBody } from "../support/server.ts";
import { connect, WITH_VIEWS } from "./command.ts";

const SPEC = [
  "default-src 'none'",
  "script-src 'self' 'unsafe-inline'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "media-src 'self' data:",
  "connect-src 'none'",
  "frame-src 'none'",
  "object-src 'none'",
  "base-uri 'self'",
].join("; ");
const POLICIES = {
  /** The specification's default. */
  spec: SPEC,
  /** The Inspector's. */
  pictureless: SPEC.replace("img-src 'self' data:", "img-src 'none'"),
  /** Only the view's own script runs, so no frame of it can. */
  nonce: SPEC.replace("script-src 'self' 'unsafe-inline'", "script-src 'nonce-host'"),
};
const HTML = { "content-type": "text/html; charset=utf-8" };
const [{ text: SCRIPT }] = buildSync({
  entryPoints: ["tests/mcp/page.js"],
  bundle: true,
  minify: true,
  write: false,
}).outputFiles;

export async function startHost(options = {}) {
  const open = () => connect({ capabilities: WITH_VIEWS, ...options });
  let client = await open();
  const proxy = await listen(({ url }, response) => {
    response.writeHead(200, { ...HTML, "content-security-policy": POLICIES[url.slice(1)] ?? SPEC });
    response.end(readFileSync("tests/mcp/proxy.html"));
  });
  const page = await listen(async (request, response) => {
    if (request.url === "/page.js")
      return response.writeHead(200, { "content-type": "text/javascript" }).end(SCRIPT);
    if (request.url !== "/mcp")
      return response
        .writeHead(200, HTML)
        .end(`<!doctype html><body data-proxy="${proxy.url}"><script src=/page.js></script>`);
    const { method, params } = await readBody(request);
    const answer = await client[method](params).then(
      (result) => ({ result }),
      ({ message }) => ({ error: message }),
    );
    response.end(JSON.stringify(answer));
  });
  return {
    url: page.url,
    async restart() {
      await client.close();
      client = await open();
    },
    async close() {
      for (const server of [page, proxy]) server.close();
      await client.close();
    },
  };
}
