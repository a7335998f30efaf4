// What `createChat` and `drawStream` take and give.

import type { Provider } from "../../../generated/wire.ts";
import type { CardOptions } from "./cards.ts";
import type { StreamSource } from "./chunks.ts";
import type { TextOptions } from "./passages.ts";

export interface DrawOptions extends CardOptions, TextOptions {}

// biome-ignore lint/suspicious/noExplicitAny: it must fit each SDK's own types, which we do not import
type Json = any;

/** A request lacks only the model's name. With `fences`, `tools` is absent unless the app has some. */
export interface Bodies {
  openai: { messages: Json[]; tools: Json[]; stream: true };
  "openai-responses": { instructions: string; input: Json[]; tools: Json[]; stream: true };
  anthropic: { system: string; messages: Json[]; tools: Json[]; max_tokens: number; stream: true };
}

export interface ChatTool {
  name: string;
  description?: string;
  /** A JSON Schema. */
  parameters?: object;
  /** The model gets what it returns, as JSON unless it is text, or the message of what it throws. */
  run(args: Json, context: { signal: AbortSignal }): unknown;
}

/** `working` is while a tool runs, or a card is measured. */
export type ChatStatus = "idle" | "waiting" | "reasoning" | "writing" | "working";

export interface ChatOptions<P extends Provider = "openai">
  extends Omit<DrawOptions, "onFollowUp" | "onQuestion" | "onNote" | "signal"> {
  /** Sends one request. The server adds the model and the key. */
  request(body: Bodies[P], context: { signal: AbortSignal }): StreamSource | PromiseLike<StreamSource>;
  provider?: P;
  /** The app's own prompt, which goes before Inlay's. */
  system?: string;
  tools?: ChatTool[];
  /** An earlier `chat.messages`, to draw again and go on from. */
  messages?: object[];
  /** For a model with no tools, which then writes each widget as a fenced block. */
  fences?: boolean;
  /** False keeps the user's entries from the model. */
  values?: boolean;
  /** Where `host.wasm` is served, if the bundler does not copy it. */
  wasmUrl?: string | URL;
  /** Shows a user's message, a follow-up or an error. By default each is a paragraph in `into`. */
  onMessage?(text: string, kind: "user" | "error", sender?: "user" | "widget"): void;
  onStatus?(status: ChatStatus): void;
  /** The messages have changed, and can be stored. */
  onChange?(messages: object[]): void;
}

export interface Chat {
  /** In the provider's form. Inlay's own data, under the key `inlay`, is left out of requests. */
  readonly messages: object[];
  /** Resolves when the turn has ended. It waits for any turn that is running, and a failed turn does not reject. */
  send(text: string): Promise<void>;
  /** Ends the turn, keeping all that arrived. Messages that were waiting join the history unanswered. */
  stop(): void;
  /** Takes back the reply to the last message, and asks for another. It waits and resolves as `send` does. */
  regenerate(): Promise<void>;
  /** Stops the chat, removes what it drew and frees its memory. `messages` and the user's work are kept. */
  dispose(): Promise<void>;
}
