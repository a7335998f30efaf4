import assert from "node:assert/strict";
import { test } from "node:test";
import { openDsh } from "../apps/dsh.ts";
import { FILES_NOW, idsIn, opensWhole, readStored } from "../reopened.ts";

test("a conversation that dsh stored opens whole", async (t) => {
  const log = readStored("dsh/session.v4.jsonl");
  const texts = log
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ type }) => type === "user/message" || type === "tool/result")
    .flatMap(({ data }) => (data.message ?? data).content.map(({ text }) => text))
    .filter((text) => text !== "…");
  const app = await openDsh(t, {
    session: { log, workspace: readStored("dsh/workspace.json") },
    storage: JSON.parse(readStored("dsh/local-storage.json")),
    files: FILES_NOW,
  });
  await opensWhole(app, {
    ids: idsIn(texts.join("\n")),
    checkHistory(request) {
      const blocks = request.flatMap(({ content }) => content).flatMap((block) => block.content ?? block);
      const sent = blocks.map((block) =>
        (block.text ?? block).toString().replaceAll(app.dsh.home, "{{HOME}}"),
      );
      assert.deepEqual(sent.filter((text) => texts.includes(text)).slice(0, texts.length), texts);
    },
  });
});
