// Loopback servers for tests.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { FRAME_HEADERS } from "../../web/hosts/frame-headers.ts";

const TYPES = {
  ".js": "text/javascript",
  ".wasm": "application/wasm",
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export async function listen(handler) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { server, url: `http://127.0.0.1:${server.address().port}`, close };
}

/** For a program that must be told its port. */
export async function freeAddress() {
  const { url, close } = await listen();
  close();
  return new URL(url);
}

export async function sendFile(root, path, response) {
  const file = join(root, normalize(path.endsWith("/") ? `${path}index.html` : path));
  const body = await readFile(file).catch(() => undefined);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(file)] ?? "text/plain" }).end(body);
}

/** Serves dist/, and at `/` a bare chat page. Its `csp` parameter becomes the page's policy. */
export async function serveSite() {
  const requests = [];
  const site = await listen((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://site");
    requests.push(pathname);
    if (pathname === "/page.js") return sendFile("tests/support", pathname, response);
    if (pathname.endsWith("/frame.html")) response.setHeaders(new Headers(FRAME_HEADERS));
    if (pathname !== "/") return sendFile("dist", pathname, response);
    if (searchParams.has("csp")) response.setHeader("content-security-policy", searchParams.get("csp"));
    response.writeHead(200, { "content-type": TYPES[".html"] });
    response.end(
      '<!doctype html><html lang="en"><title>Chat</title><script type="module" src="/page.js"></script><main></main>',
    );
  });
  return { ...site, requests };
}

export async function readBody(request) {
  return JSON.parse(Buffer.concat(await request.toArray()).toString());
}

/** Polls until `probe` gives something truthy, and returns that. */
export async function until(probe, timeoutMs = Number(process.env.PATIENCE_MS ?? 60_000)) {
  const start = Date.now();
  for (;;) {
    const value = await probe();
    if (value) return value;
    const waitedMs = Date.now() - start;
    if (waitedMs > timeoutMs) throw new Error(`Timed out waiting for ${probe}`);
    // A probe costs CPU time that the thing awaited needs, so a long wait probes less often.
    await new Promise((resolve) => setTimeout(resolve, Math.min(25 + waitedMs / 10, 250)));
  }
}

/** A scripted call that stops part-way until it is released. */
export function held(call, upTo) {
  const { promise, resolve } = Promise.withResolvers();
  return { ...call, upTo, pause: promise, release: resolve };
}
