// A scripted model, and its replies on each wire. A reply is a list of texts and `{ tool, args }`.
// A call with `upTo` falls silent after that many characters, and its stream stays open.

export function scriptedModel() {
  const [replies, requests] = [[], []];
  return {
    replies,
    requests,
    answer(request) {
      requests.push(request);
      const next = replies.shift() ?? ["No reply was scripted."];
      const reply = typeof next === "function" ? next() : next;
      return reply.map((block, index) =>
        block.tool
          ? {
              ...block,
              id: `call_${crypto.randomUUID().slice(0, 8)}_${index}`,
              json: JSON.stringify(block.args).slice(0, block.upTo),
            }
          : block,
      );
    },
  };
}

/** Every string in a value, in order. */
export function stringsIn(value) {
  if (typeof value === "string") return [value];
  return Object.values(value ?? {}).flatMap(stringsIn);
}

export const fallsSilent = (blocks) => blocks.some((block) => block.upTo);
const hasCall = (blocks) => blocks.some((block) => block.tool);

function completions(blocks) {
  let index = 0;
  const deltas = blocks.map((block) => {
    if (!block.tool) return { content: block };
    const called = { name: block.tool, arguments: block.json };
    return { tool_calls: [{ index: index++, id: block.id, type: "function", function: called }] };
  });
  const end = { delta: {}, finish_reason: hasCall(blocks) ? "tool_calls" : "stop" };
  const choices = [...deltas.map((delta) => ({ delta })), ...(fallsSilent(blocks) ? [] : [end])];
  return choices.map((choice) => ({ choices: [choice] }));
}

function responses(blocks) {
  const events = blocks.flatMap((block, output_index) => {
    const id = `item_${crypto.randomUUID().slice(0, 8)}`;
    const [type, delta, empty, whole] = block.tool
      ? [
          "function_call_arguments",
          block.json,
          { type: "function_call", call_id: block.id, name: block.tool, arguments: "" },
          { arguments: block.json },
        ]
      : [
          "output_text",
          block,
          { type: "message", role: "assistant", content: [] },
          { content: [{ type: "output_text", text: block, annotations: [] }] },
        ];
    const done = { type: "response.output_item.done", output_index, item: { id, ...empty, ...whole } };
    return [
      { type: "response.output_item.added", output_index, item: { id, ...empty } },
      { type: `response.${type}.delta`, output_index, item_id: id, delta },
      ...(block.upTo ? [] : [done]),
    ];
  });
  const end = { type: "response.completed", response: { status: "completed" } };
  return fallsSilent(blocks) ? events : [...events, end];
}

function anthropic(blocks) {
  const events = blocks.flatMap((block, index) => {
    const [content_block, delta] = block.tool
      ? [
          { type: "tool_use", id: block.id, name: block.tool, input: {} },
          { type: "input_json_delta", partial_json: block.json },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text: block },
        ];
    return [
      { type: "content_block_start", index, content_block },
      { type: "content_block_delta", index, delta },
      ...(block.upTo ? [] : [{ type: "content_block_stop", index }]),
    ];
  });
  const end = [
    { type: "message_delta", delta: { stop_reason: hasCall(blocks) ? "tool_use" : "end_turn" } },
    { type: "message_stop" },
  ];
  const start = { type: "message_start", message: { role: "assistant", content: [] } };
  return [start, ...events, ...(fallsSilent(blocks) ? [] : end)];
}

/** Each widget is a fenced block in the text of a Chat Completions reply. */
function fences(blocks) {
  const fenced = ({ args: { title, widget_code, replaces }, upTo }) => {
    const info = `${title}${replaces ? ` replaces=${replaces}` : ""}`;
    return `\n\n\`\`\`widget ${info}\n${upTo ? widget_code.slice(0, upTo) : `${widget_code}\n\`\`\`\n`}`;
  };
  const events = completions(blocks.map((block) => (block.tool ? fenced(block) : block)));
  return fallsSilent(blocks) ? events.slice(0, -1) : events;
}

const WIRES = { openai: completions, "openai-responses": responses, anthropic, fences };

export const eventStream = (wire, blocks) =>
  WIRES[wire](blocks)
    .map((event) => `data: ${JSON.stringify(event)}\n\n`)
    .join("");
