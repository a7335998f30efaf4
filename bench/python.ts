// What the wheel's host costs, and whether its memory is level.

import { installWheel, run } from "../tests/python/installed.ts";
import { html } from "./inputs.ts";

const SCRIPT = `import json, sys, time
from inlay_widget import Host

def converse():
    start, host = time.perf_counter(), Host()
    host.receipt(host.call("c", "show_widget", {"title": "Bench", "widget_code": sys.argv[1]}).result_seq, [])
    return 1000 * (time.perf_counter() - start)

def megabytes():
    return int(open("/proc/self/statm").read().split()[1]) / 256

rows = {"the first": {"ms": converse(), "megabytes": megabytes()}}
for count in range(1000, 5001, 1000):
    rows[f"to {count}"] = {"ms": sorted(converse() for _ in range(1000))[500], "megabytes": megabytes()}
print(json.dumps(rows))`;

export async function python(): Promise<object> {
  const wheel = await installWheel();
  const running = run(process.env.INLAY_PYTHON, ["-c", SCRIPT, html(5000)], { env: wheel.env });
  return JSON.parse((await running.finally(wheel.remove)).stdout);
}
