// `./x bench [names]`. `RUNS` sets how many runs a median is taken over, and `RENDERERS` narrows the peers.

import { cpus } from "node:os";
import * as crowds from "./crowds.ts";
import * as data from "./data.ts";
import { interfaces } from "./interfaces.ts";
import { longChat } from "./long-chat.ts";
import * as mcp from "./mcp.ts";
import * as peers from "./peers.ts";
import { python } from "./python.ts";
import * as streaming from "./streaming.ts";
import { tables } from "./tables.ts";
import { work } from "./work.ts";

const BENCHMARKS = {
  ...peers,
  interfaces,
  ...streaming,
  ...crowds,
  ...data,
  tables,
  work,
  longChat,
  python,
  ...mcp,
};
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !(name in BENCHMARKS));
if (unknown) throw new Error(`No benchmark “${unknown}”. There are: ${Object.keys(BENCHMARKS).join(", ")}.`);

console.log(`${cpus().length} × ${cpus()[0].model}`);
for (const name of names) {
  const rows = await BENCHMARKS[name]();
  console.log(name);
  console.table(
    JSON.parse(JSON.stringify(rows), (_, value) =>
      typeof value === "number" ? Number(value.toFixed(2)) : value,
    ),
  );
}
