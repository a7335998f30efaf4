// Serves the playground, and builds it again when its source changes.

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { watch } from "node:fs";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { parseArgs } from "node:util";
import { context } from "esbuild";
import { FRAME_HEADERS } from "../web/hosts/frame-headers.ts";

const SOURCES = ["crates", "libraries", "web"];
/** An editor saves a file in several steps. */
const QUIET_MS = 200;

const { values } = parseArgs({
  options: {
    address: { type: "string", default: "127.0.0.1" },
    port: { type: "string", default: "8080" },
  },
});
const files = await (await context({})).serve({ servedir: "dist/playground", host: "127.0.0.1", port: 0 });
// esbuild's server cannot add a header.
const server = createServer(({ url: path, method }, response) => {
  const onward = request({ host: "127.0.0.1", port: files.port, path, method }, (answer) => {
    const more = path?.endsWith("/frame.html") && FRAME_HEADERS;
    answer.pipe(response.writeHead(answer.statusCode ?? 502, { ...answer.headers, ...more }));
  });
  onward.on("error", () => response.destroy()).end();
});
await once(server.listen(Number(values.port), values.address), "listening");
const { port } = server.address() as AddressInfo;
console.log(`The playground is at http://${values.address}:${port}/`);

function rebuild(): void {
  const { status } = spawnSync(process.execPath, ["scripts/build.ts", "playground"], { stdio: "inherit" });
  if (status === 0) console.log("Built again. Reload the page to see the change.");
}

let pending: NodeJS.Timeout | undefined;
for (const directory of SOURCES)
  watch(directory, { recursive: true }, () => {
    clearTimeout(pending);
    pending = setTimeout(rebuild, QUIET_MS);
  });
