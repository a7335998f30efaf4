// A mock model, so that the example needs no key. Put any provider's model in its place.
// It draws a widget that has a fault, and mends it if its receipt says so. Ask it to "cut" for a
// reply that runs out of tokens. To anything else from a tool or a card, it says what it was told.

import { simulateReadableStream } from "ai";
import { MockLanguageModelV3 } from "ai/test";

const TIP = `<label>Bill <input id="bill" type="number" value="80"></label> <output id="tip"></output>
<button onclick="sendPrompt('Is 18% of ' + bill.value + ' fair?')">Ask</button>
<script>(bill.oninput = () => { tip.value = "Tip: " + (bill.value * 0.18).toFixed(2) })()</script>`;

function call(toolName: string, args: object, length = Infinity): object[] {
  const [id, input] = ["call_1", JSON.stringify(args).slice(0, length)];
  return [
    { type: "tool-input-start", id, toolName },
    ...(input.match(/.{1,20}/g) ?? []).map((delta) => ({ type: "tool-input-delta", id, delta })),
    { type: "tool-input-end", id },
    { type: "tool-call", toolCallId: id, toolName, input },
  ];
}

function say(delta: string): object[] {
  return ["start", "delta", "end"].map((stage) => ({ type: `text-${stage}`, id: "text", delta }));
}

function reply(role: string, told: string): object[] {
  const id = /"id": "(w\d+)"/.exec(told)?.[1];
  if (id) return call("edit_widget", { id, edits: [{ old: "toFixd", new: "toFixed" }] });
  if (told.includes("[Widget ")) return say(`I was told: ${told}`);
  if (role === "tool") return say(`I was told: ${told}`);
  return call(
    "show_widget",
    { title: "Tip", widget_code: TIP.replace("toFixed", "toFixd") },
    told === "cut" ? 150 : Infinity,
  );
}

export const model = new MockLanguageModelV3({
  async doStream({ prompt }) {
    const news = prompt
      .slice(prompt.findLastIndex(({ role }) => role === "assistant") + 1)
      .filter(({ role }) => role !== "system");
    const heard = news.flatMap(({ content }) => content as { text?: string; output?: { value?: unknown } }[]);
    const parts = reply(
      news.at(-1)?.role ?? "",
      heard.map((part) => part.text ?? part.output?.value).join("\n"),
    );
    const finishReason = { unified: parts.length > 3 ? "tool-calls" : "stop" };
    const finish = { type: "finish", finishReason, usage: { inputTokens: {}, outputTokens: {} } };
    return { stream: simulateReadableStream({ chunks: [...parts, finish] as never[], chunkDelayInMs: 30 }) };
  },
});
