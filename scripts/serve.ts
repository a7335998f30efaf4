// Serves the built playground.

import { parseArgs } from "node:util";
import { context } from "esbuild";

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
