import { rmSync } from "node:fs";
import { join } from "node:path";
import { openMcp } from "../../released/46e83bb/apps/mcp.ts";
import { useProject } from "../../released/installed.ts";
import { until } from "../../support/server.ts";
import { FILES } from "../cases.ts";
import { runCases, textOf } from "../hosts.ts";
import { hasWork } from "../stored.ts";

const project = useProject();
const LACKS = {
  trimming: "each result holds all that its view needs",
  "other tools": "an MCP server sees no tool's result but its own",
  turns: "an MCP host holds a view's values as context, and itself chooses when they go",
};

runCases(async (t) => {
  let app = await openMcp(t, project, { files: FILES });
  const messageCount = () => app.page.evaluate(() => messages.length);
  const heard = async () =>
    textOf(
      await app.page.evaluate(() => [
        calls.map(({ result, context }) => [result?.content, context]),
        messages,
      ]),
    );
  return {
    heard,
    async turn(...replies) {
      const results = [];
      for (const reply of replies)
        for (const { tool, args } of typeof reply === "function" ? reply(await heard()) : reply)
          results.push(await app.show({ name: tool, args: JSON.parse(JSON.stringify(args)) }));
      return textOf(results.map(({ content }) => content));
    },
    async turnBy(action) {
      const before = await messageCount();
      await action();
      await app.page.waitForFunction((before) => messages.length > before, before);
      return textOf(await app.page.evaluate(() => messages.at(-1)));
    },
    newest: async () => app.card(await app.page.evaluate(() => calls.length - 1)),
    workWith: (text) =>
      until(async () => {
        const states = await app.page.evaluate(() => calls.map(({ state }) => state));
        return states.some((state) => hasWork(state?.["inlay/storage"] ?? {}, text)) && states;
      }),
    async reopen({ work } = {}) {
      const stored = await app.page.evaluate(() => calls.map(({ context, ...call }) => call));
      await app.page.close();
      if (work) rmSync(join(project.directory, "cache"), { recursive: true, maxRetries: 3 });
      app = await openMcp(t, project, { files: FILES });
      for (const [index, call] of stored.entries())
        await app.show(work ? { ...call, state: work[index] } : call);
    },
  };
}, LACKS);
