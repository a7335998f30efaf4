// Serves the playground, and builds it again when its source changes.

import { spawnSync } from "node:child_process";
import { watch } from "node:fs";
import { parseArgs } from "node:util";
import { context } from "esbuild";

const SOURCES = ["crates", "libraries", "web"];
/** An editor saves a file in several steps. */
const QUIET_MS = 200;

const { values } = parseArgs({
  options: {
    address: { type: "string", default: "127.0.0.1" },
    port: { type: "string", default: "8080" },
  },
});
const server = await context({});
const { port } = await server.serve({
  servedir: "dist/playground",
  host: values.address,
  port: Number(values.port),
});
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
