// A mock model, so that the example needs no key. Put any provider's model in its place.
// It draws a widget that has a fault, and mends it if its receipt says so. Ask it to "cut" for a
// reply that runs out of tokens. To anything else from a tool or a widget, it says what it was told.

import { simulateReadableStream } from "ai";
import { MockLanguageModelV3 } from "ai/test";

const TIP = `<label>Bill <input id="bill" type="number" value="80"></label> <output id="tip"></output>
<button onclick="sendPrompt('Is 18% of ' + bill.value + ' fair?')">Ask</button>
<script>(bill.oninput = () => { tip.value = "Tip: " + (bill.value * 0.18).toFixed(2) })()</script>`;

function call(args: object, length = Infinity): object[] {
  const [id, toolName, input] = ["call_1", "show_widget", JSON.stringify(args).slice(0, length)];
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
  const replaces = /"replaces": "(w\d+)"/.exec(told)?.[1];
  if (replaces) return call({ title: "Tip", widget_code: TIP, replaces });
  if (role === "tool" || told.startsWith("[Widget")) return say(`I was told: ${told}`);
  return call(
    { title: "Tip", widget_code: TIP.replace("toFixed", "toFixd") },
    told === "cut" ? 150 : Infinity,
  );
}

export const model = new MockLanguageModelV3({
  async doStream({ prompt }) {
    const { role = "", content = [] } = prompt.at(-1) ?? {};
    const [part] = content as { text?: string; output?: { value?: unknown } }[];
    const parts = reply(role, String(part?.text ?? part?.output?.value));
    const finishReason = { unified: parts.length > 3 ? "tool-calls" : "stop" };
    const finish = { type: "finish", finishReason, usage: { inputTokens: {}, outputTokens: {} } };
    return { stream: simulateReadableStream({ chunks: [...parts, finish] as never[], chunkDelayInMs: 30 }) };
  },
});
