// Draws one reply: its text, and a card for each widget call.

import { isInlayTool, isWidgetTool, ReaderBinding } from "#built/bindings.js";
import { EDIT_TOOL } from "#generated/limits.ts";
import type { StreamEvent } from "../../../generated/wire.ts";
import { checkedAsync } from "../boundary/shape.ts";
import { conversationOf } from "../conversation.ts";
import { loadWasm } from "../wasm/load.ts";
import { addCard, type Cards, type DrawnCall, runCall, streamsInto } from "./cards.ts";
import { chunksOf, type StreamSource } from "./chunks.ts";
import { eventsOf } from "./events.ts";
import { drawOptions, streamSource } from "./option-shapes.ts";
import type { DrawOptions } from "./options.ts";
import { Passages } from "./passages.ts";

export interface Reply {
  text: string;
  calls: DrawnCall[];
  /** The provider's finish reason, or null if the stream was dropped. */
  reason: string | null;
  error?: string;
  /** For Chat Completions: the assistant message, then a tool message for each result. */
  messages: object[];
}

/** Its `calls` are by the reader's index, so those that the server took back leave holes. */
export async function drawEvents(
  events: AsyncIterable<StreamEvent>,
  options: DrawOptions & Cards,
  onEvent?: (event: StreamEvent, call?: DrawnCall) => void,
): Promise<Omit<Reply, "messages">> {
  const { host } = options;
  const passages = new Passages(options);
  const reply: Omit<Reply, "messages" | "text"> = { calls: [], reason: null };
  // An app whose host offers no edits may have a tool of its own by that name.
  const isOurs = (name: string): boolean =>
    name === EDIT_TOOL ? Boolean(host && conversationOf(host).offersEdits) : isInlayTool(name);
  const running: Promise<void>[] = [];

  for await (const event of events) {
    const call = "index" in event ? reply.calls[event.index] : undefined;
    onEvent?.(event, call);
    if (event.type === "text") passages.add(event.text);
    else if (event.type === "call-start") {
      passages.close();
      const started: DrawnCall = { id: event.id, name: event.name, arguments: "" };
      reply.calls[event.index] = started;
      if (isWidgetTool(event.name) && isOurs(event.name)) started.card = addCard(started, options);
    } else if (event.type === "call-delta") call && streamsInto(call)?.push(event.delta);
    else if (event.type === "call-end" && call) {
      Object.assign(call, { arguments: event.arguments, ending: event.ending });
      if (event.revised) streamsInto(call)?.update(JSON.parse(event.arguments));
      if (event.ending === "cut") call.card?.cut();
      if (host && isOurs(call.name)) running.push(runCall(call, host, options));
    } else if (event.type === "call-result" && call && !call.result) {
      call.result = { text: event.text, isError: event.isError };
      if (!event.isError) call.card?.accept();
      else if (call.ending !== "cut") call.card?.reject(event.text);
    } else if (event.type === "reset") {
      passages.truncate(event.textLength);
      for (const withdrawn of reply.calls.splice(event.firstCall)) withdrawn?.card?.remove();
    } else if (event.type === "error") reply.error = event.message;
    else if (event.type === "finish") reply.reason = event.reason;
  }
  passages.close();
  await Promise.all(running);
  return { ...reply, text: passages.text };
}

async function draw(source: StreamSource, options: DrawOptions): Promise<Reply> {
  const chunks = chunksOf(source);
  await loadWasm();
  const reader = new ReaderBinding();
  try {
    const reply = await drawEvents(eventsOf(chunks, reader, options.signal), options);
    const calls = reply.calls.flat();
    const results = calls.flatMap(({ id, result }) =>
      result ? [{ role: "tool", tool_call_id: id, content: result.text }] : [],
    );
    const messages = reply.text || calls.length > 0 ? [JSON.parse(reader.chatMessage()), ...results] : [];
    return { ...reply, calls, messages };
  } finally {
    reader.free();
  }
}

/** `inlay-widget/element` must have been imported. */
export const drawStream: (source: StreamSource, options: DrawOptions) => Promise<Reply> = checkedAsync(
  "drawStream",
  { source: streamSource, options: drawOptions },
  draw,
);
