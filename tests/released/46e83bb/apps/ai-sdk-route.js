// The route of docs/ai-sdk.md, with a scripted model.

import { jsonSchema, simulateReadableStream, streamText } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { withWidgets } from "inlay-widget/ai-sdk";

function chunksOf(block) {
  if (!block.tool)
    return ["start", "delta", "end"].map((stage) => ({ type: `text-${stage}`, id: "text", delta: block }));
  const { id, tool: toolName, json } = block;
  const ending = [
    { type: "tool-input-end", id },
    { type: "tool-call", toolCallId: id, toolName, input: json },
  ];
  return [
    { type: "tool-input-start", id, toolName },
    { type: "tool-input-delta", id, delta: json },
    ...(block.upTo ? [] : ending),
  ];
}

export async function route({ id, messages }, { answer, files, options }) {
  let staysOpen = false;
  const model = new MockLanguageModelV3({
    async doStream({ prompt }) {
      const blocks = answer(prompt);
      staysOpen = blocks.some((block) => block.upTo);
      const finishReason = { unified: blocks.some((block) => block.tool) ? "tool-calls" : "stop" };
      const finish = { type: "finish", finishReason, usage: { inputTokens: {}, outputTokens: {} } };
      return { stream: simulateReadableStream({ chunks: [...blocks.flatMap(chunksOf), finish] }) };
    },
  });
  const glob = {
    inputSchema: jsonSchema({ type: "object" }),
    execute({ pattern }) {
      if (!pattern) throw new Error("pattern is required");
      return Object.keys(files).join("\n");
    },
  };
  const readData = (reference) => files[reference];
  const settings = await withWidgets({
    id,
    messages,
    system: "Be brief.",
    tools: { glob },
    readData,
    ...options,
  });
  const events = await streamText({ model, ...settings })
    .toUIMessageStreamResponse({ onError: (error) => error.message })
    .text();
  return { staysOpen, events: staysOpen ? events.slice(0, events.indexOf('data: {"type":"finish')) : events };
}
