// Serves each renderer's page, and plays the libraries' CDN, over a link of a given speed.
// `DIST` names another checkout's dist/, to compare two builds.

import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { brotliCompressSync, constants } from "node:zlib";
import { buildSync } from "esbuild";
import { fileAt } from "../tests/support/cdn.ts";
import { listen } from "../tests/support/server.ts";

export interface Link {
  latencyMs: number;
  bitsPerSecond: number;
}

interface Download {
  bytes: number;
  /** How many downloads had to end, one after another, before this one did. */
  depth: number;
}

export const RENDERERS = ["inlay", "copilotkit", "plain"];

const DIST = process.env.DIST ?? "dist";
const TYPES = { ".wasm": "application/wasm", ".txt": "text/plain", ".html": "text/html; charset=utf-8" };
/** These have loaded before any clock starts. */
const APP_SCRIPTS = /^\/(copilotkit\/main|element\/inlay)\.js/;
const PACKET_BYTES = 4096;

const compressed = new Map<string, Buffer>();
let copilotKit: Map<string, Uint8Array> | undefined;

/** As an app's bundler would, which leaves the sandbox's own code for the first widget to fetch. */
function bundleCopilotKit(): Map<string, Uint8Array> {
  const { outputFiles } = buildSync({
    stdin: {
      contents: readFileSync("bench/renderers/copilotkit.js"),
      resolveDir: process.env.INLAY_COPILOTKIT,
    },
    outdir: "/copilotkit",
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    loader: { ".css": "empty" },
    write: false,
  });
  return new Map(outputFiles.map(({ path, contents }) => [path.replace("stdin", "main"), contents]));
}

function contentOf(path: string): Uint8Array | string | undefined {
  const [, folder, ...rest] = path.split("/");
  if (folder === "element") return readFileSync(DIST + path);
  if (folder === "cdn") return readFileSync(fileAt(`https://${rest.join("/")}`));
  if (folder === "copilotkit") {
    copilotKit ??= bundleCopilotKit();
    return copilotKit.get(path);
  }
  if (path.endsWith(".js")) return readFileSync(`bench/renderers${path}`);
  const name = folder.replace(".html", "");
  if (!RENDERERS.includes(name)) return undefined;
  const script = name === "copilotkit" ? "/copilotkit/main.js" : `/${name}.js`;
  return `<!doctype html><html lang=en><script type=module src=/page.js></script><script type=module src=${script}></script><body>`;
}

/** A real server has compressed its files beforehand, so this does so before a clock starts. */
function bodyOf(path: string): Buffer {
  const quality = APP_SCRIPTS.test(path) ? 1 : constants.BROTLI_MAX_QUALITY;
  const params = { [constants.BROTLI_PARAM_QUALITY]: quality };
  if (!compressed.has(path)) compressed.set(path, brotliCompressSync(contentOf(path) ?? "", { params }));
  return compressed.get(path);
}

const FETCHED_LATER = [
  ...["inlay.wasm", "linker.js", "linker.wasm", "libraries/chart.txt"].map((name) => `/element/${name}`),
  "/cdn/cdnjs.cloudflare.com/ajax/libs/Chart.js/4.4.1/chart.umd.js",
];

export async function serveRenderers() {
  FETCHED_LATER.forEach(bodyOf);
  const downloads: Download[] = [];
  let link: Link | undefined;
  /** When the link has sent all that it has been given. */
  let freeAt = 0;
  const site = await listen(async ({ url }, response) => {
    const [body, depth] = [bodyOf(url), 1 + Math.max(0, ...downloads.map((each) => each.depth))];
    if (link) await setTimeout(link.latencyMs);
    response.writeHead(200, {
      "content-type": TYPES[extname(url)] ?? "text/javascript; charset=utf-8",
      "content-encoding": "br",
      "cache-control": "max-age=3600",
    });
    for (let sent = 0; sent < body.length; sent += PACKET_BYTES) {
      const packet = body.subarray(sent, sent + PACKET_BYTES);
      if (link) {
        freeAt = Math.max(freeAt, performance.now() - 2) + (8000 * packet.length) / link.bitsPerSecond;
        const waitMs = freeAt - performance.now();
        if (waitMs > 0) await setTimeout(waitMs);
      }
      response.write(packet);
    }
    response.end();
    downloads.push({ bytes: body.length, depth });
  });
  return {
    ...site,
    downloads,
    /** Call it once the app's own page has loaded. */
    connect(chosen?: Link): void {
      [link, downloads.length] = [chosen, 0];
    },
    /** Inlay has its own copy of each library, and the others ask the CDN. */
    sourceFor: (renderer: string, source: string): string =>
      renderer === "inlay" ? source : source.replaceAll(/(?<=src=")https:\//g, `${site.url}/cdn`),
  };
}
