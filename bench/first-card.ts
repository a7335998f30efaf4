// What a user waits for on first seeing a card: its download, and the time to its first drawing.
// `DIST` names another checkout's dist/, to compare two builds.

import { readFileSync } from "node:fs";
import { brotliCompressSync } from "node:zlib";
import { launch } from "../tests/support/browser.ts";
import { listen } from "../tests/support/server.ts";
import { medians } from "./meter.ts";

const DIST = process.env.DIST ?? "dist";
const NETWORKS = {
  loopback: { latency: 0, downloadThroughput: -1 },
  "10 Mbit/s, 40 ms": { latency: 40, downloadThroughput: 10e6 / 8 },
};

const WIDGET = `<p>Sales by month</p><svg viewBox="0 0 100 20"><rect width="60" height="20" /></svg>
<script>requestAnimationFrame(() => setTimeout(() => top.postMessage("painted", "*")));</script>`;

/** Runs in the page. The clock starts before the element's script is asked for. */
async function draw(source: string): Promise<number> {
  const start = performance.now();
  const painted = new Promise((resolve) =>
    addEventListener("message", ({ data }) => data === "painted" && resolve(data)),
  );
  await import("/element/inlay.js");
  const card = document.body.appendChild(document.createElement("inlay-widget"));
  card.push(JSON.stringify({ title: "Bench", widget_code: source }));
  card.accept({ resultSeq: 1 });
  await painted;
  return performance.now() - start;
}

export async function firstCard() {
  const compressed = new Map<string, Buffer>();
  const site = await listen(({ url }, response) => {
    if (!url.startsWith("/element/"))
      return response.writeHead(200, { "content-type": "text/html" }).end("<!doctype html><body>");
    if (!compressed.has(url)) compressed.set(url, brotliCompressSync(readFileSync(DIST + url)));
    const type = url.endsWith(".wasm") ? "application/wasm" : "text/javascript";
    response.writeHead(200, { "content-type": type, "content-encoding": "br" }).end(compressed.get(url));
  });
  const measure = (network) => async () => {
    const browser = await launch();
    try {
      const page = await browser.newPage();
      await page.goto(site.url);
      const session = await page.context().newCDPSession(page);
      await session.send("Network.enable");
      await session.send("Network.emulateNetworkConditions", {
        ...network,
        offline: false,
        uploadThroughput: -1,
      });
      const ms = await page.evaluate(draw, WIDGET);
      return { bytes: [...compressed.values()].reduce((sum, file) => sum + file.length, 0), ms };
    } finally {
      await browser.close();
    }
  };
  try {
    // This run compresses the files, which a server would have done beforehand.
    await measure(NETWORKS.loopback)();
    return await medians(
      Object.fromEntries(Object.entries(NETWORKS).map(([name, each]) => [name, measure(each)])),
    );
  } finally {
    site.close();
  }
}
