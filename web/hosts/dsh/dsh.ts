// The parts of dsh's plugin API that both halves use. dsh ships no type declarations.

import type { StoredDrawing, StoredNote } from "#generated/wire.ts";

export type Dispose = () => void;

/** Where the Node half serves the element's files, relative to the page. */
export const FILES_PATH = "api/inlay/";
export const FRAME_PATH = `${FILES_PATH}frame.html`;

export interface ToolCallPiece {
  type: string;
  index: number;
  id: string;
  name?: string;
}

export interface SessionEvent {
  type: string;
  seq: number;
  time: number;
  surfaceOp?: unknown;
  sourceEventSeqs?: number[];
  data: {
    turn?: number;
    step?: number;
    callId?: string;
    name?: string;
    arguments?: string;
    meta?: StoredDrawing & { kind?: string };
    error?: unknown;
    content?: { text?: string }[];
    source?: { kind: string; note?: StoredNote };
    attemptId?: string;
    chunk?: ToolCallPiece & { argumentsDelta?: string; text?: string };
    stream?: (ToolCallPiece & { args?: string[]; texts?: string[] })[];
    message?: { toolCallId?: string; isError?: boolean; content?: { text?: string }[] };
  };
}
