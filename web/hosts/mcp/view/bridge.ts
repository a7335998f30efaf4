// JSON-RPC with the host. The official `App` class would add 225 KB to every view.
//
// Threat: a widget can post to this window, and would like to speak as the host. Only the parent does.

import type {
  McpUiHostContextChangedNotification,
  McpUiToolCancelledNotification,
  McpUiToolInputNotification,
  McpUiToolInputPartialNotification,
  McpUiToolResultNotification,
} from "@modelcontextprotocol/ext-apps";
import { words } from "./words.ts";

type Incoming =
  | McpUiHostContextChangedNotification
  | McpUiToolCancelledNotification
  | McpUiToolInputNotification
  | McpUiToolInputPartialNotification
  | McpUiToolResultNotification
  | { method: "ping" | "ui/resource-teardown"; params: unknown };

export interface Result {
  isError?: boolean;
  content?: { type: string; text?: string }[];
  /** Goose's answer to a method that it does not know. */
  status?: string;
}

const NO_SUCH_METHOD = -32601;

const handlers = new Map<string, (params: never) => unknown>([["ping", (): void => undefined]]);
const waiting = new Map<unknown, (answer: { result?: Result; error?: Error & { code: number } }) => void>();
let lastId = 0;

function post(message: object): void {
  parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
}

export function textOf({ content }: Result): string {
  return content?.find(({ type }) => type === "text")?.text ?? "";
}

export function on<M extends Incoming["method"]>(
  method: M,
  handler: (params: (Incoming & { method: M })["params"]) => unknown,
): void {
  handlers.set(method, handler);
}

export function notify(name: string, params: object = {}): void {
  post({ method: `ui/notifications/${name}`, params });
}

/** Hosts serve more than they advertise, so it is always tried. Every form of refusal rejects. */
export function request<T = Result>(method: string, params: object): Promise<T> {
  return new Promise((resolve, reject) => {
    waiting.set(++lastId, ({ result = {}, error }) => {
      if (error?.code === NO_SUCH_METHOD || result.status === "error") reject(new Error(words().unoffered));
      else if (error || result.isError)
        reject(new Error(error?.message || textOf(result) || words().refused));
      else resolve(result as T);
    });
    post({ id: lastId, method, params });
  });
}

addEventListener("message", async ({ source, data }) => {
  if (source !== parent || data?.jsonrpc !== "2.0") return;
  const { id, method, params } = data;
  if (method === undefined) {
    waiting.get(id)?.(data);
    return void waiting.delete(id);
  }
  const handler = handlers.get(method);
  await handler?.((params ?? {}) as never);
  if (id !== undefined)
    post({
      id,
      ...(handler ? { result: {} } : { error: { code: NO_SUCH_METHOD, message: "No such method" } }),
    });
});
