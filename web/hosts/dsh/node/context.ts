// The parts of dsh's Node API that the plugin uses.

import { randomUUID } from "node:crypto";
import { SERVICE } from "#generated/remote.ts";
import type { Note, StoredNote } from "#generated/wire.ts";
import type { Dispose } from "../dsh.ts";

export interface Message {
  id: string;
  role: "user";
  content: { type: "text"; text: string }[];
  source: { kind: string; form?: string; summary?: string; note?: StoredNote };
}

export interface Agent {
  id: string;
  ctx: Context;
  status?: string;
  session: { header: { cwd?: string } };
  followup(message: Message): void;
  inject(message: Message): void;
}

export interface Execution {
  agent?: Agent;
  name?: string;
  token?: unknown;
  callId: string;
  /** It differs from `callId` for a call that another tool made. */
  rootCallId?: string;
  signal: AbortSignal;
}

export interface Tool {
  name: string;
  description: string;
  parameters: object;
  output: {
    schema: object;
    render(args: object, value: never): { type: "text"; text: string }[];
    presentationMeta?(args: object, value: never): object;
  };
  execute(args: object, execution: Execution): Promise<unknown>;
}

export interface ToolResult {
  isError?: boolean;
  content?: { text?: string }[];
  error?: { info?: { code?: string } };
}

export interface StepDecision {
  kind: string;
  messages: Message[];
}

export interface Context {
  agents: { get(id: string): Agent | undefined; list(): Agent[] };
  tools: {
    register(tool: Tool): Dispose;
    get(name: string, scope?: unknown): unknown;
    execute(call: object): Promise<ToolResult & { results?: { result?: ToolResult }[] }>;
    restrict(rule: { deny: string[] }): Dispose;
  };
  systemPrompt: {
    section(section: {
      name: string;
      order: number;
      interpolate: false;
      text(request: { scope: unknown }): string;
    }): Dispose;
  };
  agentPresets: { composedPreset(context: Context): string | undefined; list(): Promise<{ id: string }[]> };
  typert: { register(descriptor: object): Dispose };
  connection: {
    fetch: {
      register(route: {
        path: string;
        methods: string[];
        requestBody: string;
        fetch(request: Request): Promise<Response>;
      }): Dispose;
    };
  };
  /** For a service that this context has not injected. */
  get(name: "tools"): Context["tools"] | undefined;
  get(name: string): unknown;
  provide(name: string, service: object): void;
  inject(names: string[], mount: (context: Context) => void): void;
  effect(start: () => Dispose): void;
  on(name: "agent/created" | "agent/disposed", listener: (event: { agent: Agent }) => void): void;
  on(name: "tools/change" | "agent/created", listener: () => void): void;
  on(name: "agent-preset/selected", listener: (agentId: string) => void): void;
  on(
    name: "agent/pre-step",
    listener: (event: { agent: Agent }, next: () => Promise<StepDecision>) => Promise<StepDecision>,
  ): void;
}

export function userMessage(text: string, source: Message["source"] = { kind: "user" }): Message {
  return { id: randomUUID(), role: "user", content: [{ type: "text", text }], source };
}

/** A bare `kind: "plugin"` is accepted, and then loses the user's turns. */
export const OUR_KIND = `plugin:${SERVICE}`;

export function pluginMessage(text: string, summary: string, note?: StoredNote): Message {
  return userMessage(text, { kind: OUR_KIND, form: "notice", summary, ...(note && { note }) });
}

export function noteMessage({ text, stored }: Note): Message {
  return pluginMessage(text, `Widget ${stored.type}`, stored);
}
