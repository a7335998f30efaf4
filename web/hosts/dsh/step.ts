// Folds one step's events into its widget calls. The browser draws them, and the Node half tells the
// model which were cut, so the two cannot disagree. It is not in Rust because dsh replays it in the
// page, synchronously, before any WASM could load.

import { DRAWING_TOOLS } from "#generated/limits.ts";
import type { SessionEvent, ToolCallPiece } from "./dsh.ts";

/** One widget call, as far as it has got. */
export interface WidgetCall {
  /** Its position in the model's output. */
  index: number;
  id: string;
  name: string;
  /** The argument JSON so far. */
  text: string;
  /** The seq of its `tool/call`, once the model's message is whole. */
  callSeq?: number;
  /** Of that event. */
  time?: number;
  result?: { seq: number; isError: boolean; text: string };
}

/** Text that the model wrote after a widget, in the same message. */
export interface Passage {
  index: number;
  text: string;
}

export interface Step {
  calls: WidgetCall[];
  passages: Passage[];
  /** The calls are from an attempt that failed, and stay only until the next one draws. */
  isStale: boolean;
  /** A node that was once published must be hidden, not withdrawn. */
  hasDrawn: boolean;
  endSeq?: number;
}

export const EMPTY: Step = { calls: [], passages: [], isStale: false, hasDrawn: false };
const UPDATES = ["assistant/message", "assistant/attempt", "llm/retry", "tool/call", "step/end"];

/** The arguments, if they are strict JSON. */
export function decoded(text: string): { replaces?: unknown } | undefined {
  try {
    const args = JSON.parse(text);
    return typeof args === "object" && args !== null ? args : undefined;
  } catch {
    return undefined;
  }
}

function extended(calls: WidgetCall[], { index, id, name = "" }: ToolCallPiece, text: string): WidgetCall[] {
  if (calls.some((call) => call.index === index)) {
    return calls.map((call) => (call.index === index ? { ...call, text: call.text + text } : call));
  }
  return DRAWING_TOOLS.includes(name) ? [...calls, { index, id, name, text }] : calls;
}

function callsAfter(step: Step, { type, seq, time, data }: SessionEvent): WidgetCall[] {
  const change = (id: string | undefined, fields: Partial<WidgetCall>): WidgetCall[] =>
    step.calls.map((call) => (call.id === id ? { ...call, ...fields } : call));
  if (data.chunk) {
    const calls = extended(step.isStale ? [] : step.calls, data.chunk, data.chunk.argumentsDelta ?? "");
    return calls.length > 0 ? calls : step.calls;
  }
  if (data.stream) {
    const pieces = data.stream.filter((record) => record.type === "tool-call-chunks");
    const calls = pieces.reduce<WidgetCall[]>(
      (calls, piece) => extended(calls, piece, piece.args?.join("") ?? ""),
      [],
    );
    return calls.length > 0 || type === "assistant/message" ? calls : step.calls;
  }
  if (type === "tool/call") {
    // A call that was not streamed has no stream record.
    const { callId: id = "", name = "", arguments: text = "" } = data;
    const streamed = step.calls.find((call) => call.id === id)?.text;
    if (streamed === undefined && DRAWING_TOOLS.includes(name))
      return [...step.calls, { index: -seq, id, name, text, callSeq: seq, time }];
    // The pi-ai adapter stores what it could parse of broken arguments, which may be `{}`.
    return change(id, { callSeq: seq, time, text: streamed && !decoded(streamed) ? streamed : text });
  }
  if (type !== "tool/result") return step.calls;
  const text = data.message?.content?.map((block) => block.text ?? "").join("\n") ?? "";
  return change(data.message?.toolCallId, { result: { seq, isError: data.message?.isError === true, text } });
}

function withText(passages: Passage[], calls: WidgetCall[], index: number, text: string): Passage[] {
  if (!calls.some((call) => call.index >= 0 && call.index < index)) return passages;
  const before = passages.find((passage) => passage.index === index)?.text ?? "";
  return [...passages.filter((passage) => passage.index !== index), { index, text: before + text }];
}

export function advance(step: Step, event: SessionEvent): Step {
  if (event.type === "step/end") return { ...step, endSeq: event.seq };
  if (event.type === "llm/retry") return { ...step, passages: [], isStale: true };
  const { chunk, stream } = event.data;
  if (chunk?.type === "text-delta") {
    const passages = withText(step.passages, step.isStale ? [] : step.calls, chunk.index, chunk.text ?? "");
    return passages === step.passages ? step : { ...step, passages };
  }
  const calls = callsAfter(step, event);
  const passages = stream
    ?.filter(({ type }) => type === "text-chunks")
    .reduce<Passage[]>((all, { index, texts = [] }) => withText(all, calls, index, texts.join("")), []);
  return calls === step.calls
    ? step
    : {
        ...step,
        calls,
        passages: passages ?? step.passages,
        isStale: false,
        hasDrawn: step.hasDrawn || calls.length > 0,
      };
}

/** Whether `advance` should be given this event. */
export function advances({ type, data, surfaceOp }: SessionEvent): boolean {
  const isDelta = type === "assistant/live-chunk" && /^(tool-call|text)-delta$/.test(data.chunk?.type ?? "");
  return isDelta || UPDATES.includes(type) || (type === "tool/result" && surfaceOp === "append");
}
