// The parts of dsh's browser API that the plugin uses.

import type { Dispose } from "../dsh.ts";

export type React = typeof import("react");

export interface Context {
  connection: {
    rpc: {
      call<T>(
        path: string,
        method: string,
        payload: object,
      ): Promise<{ ok: true; value: T } | { ok: false; error: { message: string } }>;
    };
  };
  slots: {
    inject(slot: string, claim: () => Dispose): void;
    register(entry: { name: string; key: string }, component: unknown): Dispose;
  };
  uiConversation: { events: { register(definition: object): Dispose } };
  inject(names: string[], mount: (context: Context) => void): void;
  effect(start: () => Dispose): void;
}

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
  result?: { seq: number; isError: boolean; text: string };
}
