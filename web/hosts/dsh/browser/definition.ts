// Gives each step that has widget calls a row in the chat. dsh replays this, so it is pure.

import type { SessionEvent } from "../dsh.ts";
import { advance, advances, EMPTY, type Step } from "../step.ts";

export const NODE_KIND = "inlay-widgets";

interface StepContext {
  key: string;
  id: string;
  state?: Step;
  start?: { location: object };
  matches: { event: SessionEvent; location: object }[];
}

function stateOf(context: StepContext): Step {
  return context.state ?? context.matches.reduce((step, { event }) => advance(step, event), EMPTY);
}

export const definition = {
  kind: NODE_KIND,
  target: "chat",
  match(event: SessionEvent): { id: string; role: string } | null {
    const { type, data } = event;
    const isUpdate = advances(event);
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
