import assert from "node:assert/strict";
import { test } from "node:test";
import { useProject } from "../installed.ts";
import { openChat } from "./apps/chat.ts";
import { stringsIn } from "./apps/model.ts";
import { FILES_NOW, idsIn, opensWhole, readStored } from "./reopened.ts";

const project = useProject();
/** The system prompt is the current release's, and no request has the key `inlay`. */
const asSent = (messages) =>
  JSON.parse(
    JSON.stringify(
      messages.filter(({ role }) => role !== "system"),
      (key, value) => (key === "inlay" ? undefined : value),
    ),
  );

/** With fences, user messages in a row go as one. */
function joined(messages) {
  const all = [];
  for (const message of messages) {
    if (message.role === "user" && all.at(-1)?.role === "user")
      all.at(-1).content += `\n\n${message.content}`;
    else all.push(message);
  }
  return all;
}

for (const form of ["openai", "openai-responses", "anthropic", "fences"]) {
  test(`a conversation that createChat stored opens whole: ${form}`, async () => {
    const { messages, storage } = JSON.parse(readStored(`${form}.json`));
    const fences = form === "fences";
    await opensWhole(await openChat(project, form, { messages, storage, files: FILES_NOW }), {
      fences,
      ids: idsIn(stringsIn(messages).join("\n")),
      checkHistory(request) {
        const sent = request.filter(({ role }) => role !== "system");
        if (!fences) return assert.deepEqual(sent.slice(0, -1), asSent(messages));
        const [stored, last] = [joined(asSent(messages)), sent.pop()];
        const start = { ...last, content: last.content.slice(0, stored.at(-1).content.length) };
        assert.deepEqual([...sent, start], stored);
      },
    });
  });
}
