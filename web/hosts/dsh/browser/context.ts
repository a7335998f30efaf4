// The parts of dsh's browser API that the plugin uses.

import type { Dispose } from "../dsh.ts";

export type React = typeof import("react");

/** dsh's own components. Another version may lack any of them. */
export interface Primitives {
  MarkdownText?: import("react").FunctionComponent<{ text: string; streaming: boolean; labels: object }>;
}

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
