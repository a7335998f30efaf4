// Folds one step's events into its widget calls. dsh replays this, so it is pure.

import { WIDGET_TOOLS } from "#generated/limits.ts";
import type { SessionEvent, ToolCallPiece } from "../dsh.ts";
import type { WidgetCall } from "./context.ts";

export const NODE_KIND = "inlay-widgets";

export interface Step {
  calls: WidgetCall[];
  /** The calls are from an attempt that failed, and stay only until the next one draws. */
  isStale: boolean;
  /** A node that was once published must be hidden, not withdrawn. */
  hasDrawn: boolean;
  endSeq?: number;
}

interface StepContext {
  key: string;
  id: string;
  state?: Step;
  start?: { location: object };
  matches: { event: SessionEvent; location: object }[];
}

const EMPTY: Step = { calls: [], isStale: false, hasDrawn: false };
const UPDATES = ["assistant/message", "assistant/attempt", "llm/retry", "tool/call", "step/end"];

function extended(calls: WidgetCall[], { index, id, name = "" }: ToolCallPiece, text: string): WidgetCall[] {
  if (calls.some((call) => call.index === index)) {
    return calls.map((call) => (call.index === index ? { ...call, text: call.text + text } : call));
  }
  return WIDGET_TOOLS.includes(name) ? [...calls, { index, id, name, text }] : calls;
}

function callsAfter(step: Step, { type, seq, data }: SessionEvent): WidgetCall[] {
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
    const isNew = WIDGET_TOOLS.includes(name) && !step.calls.some((call) => call.id === id);
    return isNew
      ? [...step.calls, { index: -seq, id, name, text, callSeq: seq }]
      : change(id, { callSeq: seq, text });
  }
  if (type !== "tool/result") return step.calls;
  const text = data.message?.content?.map((block) => block.text ?? "").join("\n") ?? "";
  return change(data.message?.toolCallId, { result: { seq, isError: data.message?.isError === true, text } });
}

function advance(step: Step, event: SessionEvent): Step {
  if (event.type === "step/end") return { ...step, endSeq: event.seq };
  if (event.type === "llm/retry") return { ...step, isStale: true };
  const calls = callsAfter(step, event);
  return calls === step.calls
    ? step
    : { ...step, calls, isStale: false, hasDrawn: step.hasDrawn || calls.length > 0 };
}

function stateOf(context: StepContext): Step {
  return context.state ?? context.matches.reduce((step, { event }) => advance(step, event), EMPTY);
}

export const definition = {
  kind: NODE_KIND,
  target: "chat",
  match({ type, data, surfaceOp }: SessionEvent): { id: string; role: string } | null {
    const isDelta = type === "assistant/live-chunk" && data.chunk?.type === "tool-call-delta";
    const isUpdate = isDelta || UPDATES.includes(type) || (type === "tool/result" && surfaceOp === "append");
    if (!isUpdate && type !== "step/start") return null;
    return { id: `${data.turn}:${data.step}`, role: isUpdate ? "update" : "start" };
  },
  start: (): Step => EMPTY,
  update: (context: StepContext, { event }: { event: SessionEvent }): Step =>
    advance(context.state ?? EMPTY, event),
  publication: ({ event }: { event: SessionEvent }): string =>
    event.data.chunk ? "animation-frame" : "immediate",
  buildViewNode(context: StepContext): object | null {
    const step = stateOf(context);
    if (!step.hasDrawn) return null;
    return {
      key: context.key,
      kind: NODE_KIND,
      id: context.id,
      target: "chat",
      // With any other anchor a sibling overtakes the row, React moves it, and its frames reload.
      anchorSeq: step.endSeq ?? Number.MAX_SAFE_INTEGER,
      location: (context.start ?? context.matches[0])?.location,
      visibility: step.calls.length > 0 ? "visible" : "hidden",
      // Keeps the card outside the turn's fold.
      groupTree: "turn",
      data: step,
    };
  },
};
