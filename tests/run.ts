// Runs test files, several at a time, and prints how long each took.
//
//   node tests/run.ts [--test-name-pattern=PATTERN] FILE...

import { availableParallelism } from "node:os";
import { relative } from "node:path";
import { run } from "node:test";
import { spec, type TestEvent } from "node:test/reporters";
import { parseArgs } from "node:util";

/** A test spends part of its time waiting, so one more file than there are cores keeps them busy. */
const FILES_AT_ONCE = Number(process.env.JOBS ?? Math.min(availableParallelism() + 1, 6));
const TEST_TIMEOUT_MS = 600_000;
/** These take longest. They start first, in this order, so that none is left running alone at the end. */
const LONGEST = [
  "tests/mcp/slow/engines.test.ts",
  "tests/slow/random-input.test.ts",
  "tests/conversation/slow/open-webui.test.ts",
  "tests/slow/declaring-widgets.test.ts",
  "tests/engines/slow/webkit.test.ts",
  "tests/engines/slow/firefox.test.ts",
  "tests/slow/corpus.test.ts",
  "tests/slow/held-out.test.ts",
  "tests/slow/ai-sdk.test.ts",
  "tests/slow/consumers.test.ts",
  "tests/mcp/slow/view.test.ts",
  "tests/engines/slow/chromium.test.ts",
  "tests/dsh/slow/interruptions.test.ts",
  "tests/dsh/slow/cards.test.ts",
  "tests/slow/libraries.test.ts",
  "tests/mcp/slow/render.test.ts",
  "tests/slow/hangs.test.ts",
  "tests/conversation/ai-sdk.test.ts",
  "tests/conversation/chat.test.ts",
  "tests/restoring.test.ts",
  "tests/main-job.test.ts",
  "tests/engines/chromium.test.ts",
];

function rank(file: string): number {
  return LONGEST.includes(file) ? LONGEST.indexOf(file) : LONGEST.length;
}

/** Adds each file's time, longest first, just before Node's own summary. */
async function* withTimes(events: AsyncIterable<TestEvent>): AsyncGenerator<TestEvent> {
  const times = new Map<string, number>();
  for await (const event of events) {
    if (event.type === "test:complete" && event.data.nesting === 0) {
      const file = relative(".", event.data.name);
      if (files.includes(file)) times.set(file, event.data.details.duration_ms);
    }
    if (event.type === "test:summary" && !event.data.success) process.exitCode = 1;
    if (event.type === "test:plan" && !event.data.file) {
      for (const [file, ms] of [...times].sort(([, a], [, b]) => b - a)) {
        const message = `${(ms / 1000).toFixed(1).padStart(6)} s  ${file}`;
        yield { type: "test:diagnostic", data: { nesting: 0, level: "info", message } };
      }
    }
    yield event;
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { "test-name-pattern": { type: "string", multiple: true } },
});
const files = [...new Set(positionals.map((file) => relative(".", file)))].sort();
if (files.length === 0) throw new Error("Name some test files.");

run({
  files: files.toSorted((a, b) => rank(a) - rank(b)),
  concurrency: FILES_AT_ONCE,
  timeout: TEST_TIMEOUT_MS,
  execArgv: ["--test-force-exit"],
  testNamePatterns: values["test-name-pattern"],
})
  .compose(withTimes)
  .compose(new spec())
  .pipe(process.stdout);
