// Every https host, played on loopback. A browser reaches it as its proxy.

import { createServer } from "node:https";
import { generate } from "selfsigned";
import { listen } from "./server.ts";

const TYPES = { js: "text/javascript", css: "text/css", json: "application/json", svg: "image/svg+xml" };

/**
 * `files` has a body or a handler for each address. `hosts` gets each test host that is connected to,
 * and `requests` each address that one is asked for.
 */
export async function startWeb(fallback = (_url, response) => response.writeHead(404).end()) {
  const { private: key, cert } = await generate([{ name: "commonName", value: "web.test" }], {
    keySize: 2048,
    algorithm: "sha256",
  });
  const web = { files: {}, hosts: new Set(), requests: [], headers: [] };
  const secure = createServer({ key, cert }, (request, response) => {
    const url = `https://${request.headers.host}${request.url}`;
    const file = web.files[url];
    if (file !== undefined || request.headers.host.endsWith(".test")) {
      web.requests.push(url);
      web.headers.push(request.headers);
    }
    response.setHeader("access-control-allow-origin", "*");
    response.setHeader("cache-control", "no-store");
    response.setHeader("content-type", TYPES[url.split(".").pop()] ?? "text/plain");
    if (file === undefined) fallback(url, response);
    else if (typeof file === "function") file(response, request);
    else response.end(file);
  });
  const proxy = await listen((_, response) => response.writeHead(403).end());
  const sockets = new Set();
  proxy.server.on("connect", ({ url }, socket) => {
    if (url.endsWith(".test:443")) web.hosts.add(url.replace(":443", ""));
    sockets.add(socket.on("error", () => undefined));
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    secure.emit("connection", socket);
  });
  const hangUp = () => {
    for (const socket of sockets) socket.destroy();
  };
  return Object.assign(web, {
    proxy: new URL(proxy.url),
    /** For a Playwright context. */
    options: { proxy: { server: proxy.url, bypass: "127.0.0.1" }, ignoreHTTPSErrors: true },
    /** Starts again with these files, and with no connection open. */
    serve(files) {
      hangUp();
      Object.assign(web, { files, hosts: new Set(), requests: [], headers: [] });
    },
    close() {
      hangUp();
      proxy.close();
    },
  });
}

export const redirectTo = (location) => (response) => response.writeHead(302, { location }).end();
export const square = (fill) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"><rect width="64" height="64" fill="${fill}"/></svg>`;
