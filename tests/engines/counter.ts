// A port on loopback that notes whatever reaches it.

import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";

/** `heard` is the worst so far: nothing, a bare connection, other data, or an HTTP request. */
export async function startCounter() {
  const seen = new Set();
  const sockets = [];
  const tcp = createServer((socket) => {
    seen.add("connection");
    sockets.push(socket.on("error", () => undefined));
    socket.once("data", (data) => {
      seen.add(/^[A-Z]+ \//.test(data) ? "request" : "data");
      // The reply closes a window that a control opened, and stops an event source from retrying.
      socket.end(
        "HTTP/1.1 200 OK\r\ncontent-type: text/html\r\nconnection: close\r\n\r\n<script>close()</script>",
      );
    });
  });
  await once(tcp.listen(0, "127.0.0.1"), "listening");
  const { port } = tcp.address();
  const udp = createSocket("udp4", () => seen.add("data"));
  const close = () => {
    for (const socket of sockets) socket.destroy();
    tcp.close();
    udp.close();
  };
  try {
    await once(udp.bind(port, "127.0.0.1"), "listening");
  } catch {
    // The number was free for TCP only.
    close();
    return startCounter();
  }
  return {
    aim: (source) => source.replaceAll("URL", "http://HOST/").replaceAll("HOST", `127.0.0.1:${port}`),
    heard: () => ["request", "data", "connection"].find((kind) => seen.has(kind)) ?? "-",
    close,
  };
}
