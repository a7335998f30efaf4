// Generated from the Rust definitions by `./x generate`. Do not edit.

import type * as wire from "./wire.ts";

export const SERVICE = "visualizer";

export interface Remote {
  /** A widget's follow-up. */
  sendPrompt(agentId: string, request: wire.FollowUpRequest): Promise<wire.Queued>;
  /** The user pressed "Fix this". */
  requestFix(agentId: string, request: wire.FixRequest): Promise<wire.Queued>;
  /** Whether the findings were taken. */
  report(agentId: string, request: wire.ReportRequest): Promise<boolean>;
  /** Waits a while for a call to be accepted. */
  accepted(agentId: string, callId: string): Promise<boolean>;
  /** The user's question about a part. */
  ask(agentId: string, request: wire.AskRequest): Promise<wire.Queued>;
  /** What the user has set in a card, to go with their next message. Null takes it back. */
  values(agentId: string, callSeq: number, values: wire.FieldValue[] | null): Promise<boolean>;
  /** What an accepted call's card needs besides its arguments. It wakes no session. */
  drawing(agentId: string, callId: string, callSeq: number): Promise<Omit<wire.StoredDrawing, "sources"> & { sources?: wire.Source[]; earlier?: wire.EarlierCall[] }>;
  /** By call seq, the records that a card without one starts from, best first. With a `mark`, it is that of the session which last showed the call. */
  earlierRecords(agentId: string): Promise<Record<number, { widgetId?: string; mark?: string; writtenBeforeMs?: number }[]>>;
  /** A page is showing the Agent's cards. The answer changes when dsh restarts, and has lost their values. */
  watch(agentId: string): Promise<string>;
  /** The width of the page that the user is at, which no card exceeds. */
  pageWidth(width: number): Promise<boolean>;
  /** Why dsh never ran a call with this argument text, unless it was cut. It reads no session. */
  refusalOf(tool: string, text: string): Promise<string | null>;
  /** The configuration that cards follow. */
  settings(): Promise<wire.CardSettings>;
}

export function remoteClient(call: <T>(method: string, args: object) => Promise<T>): Remote {
  return {
    sendPrompt: (agentId, request) => call("visualizer/sendPrompt", { agentId, request }),
    requestFix: (agentId, request) => call("visualizer/requestFix", { agentId, request }),
    report: (agentId, request) => call("visualizer/report", { agentId, request }),
    accepted: (agentId, callId) => call("visualizer/accepted", { agentId, callId }),
    ask: (agentId, request) => call("visualizer/ask", { agentId, request }),
    values: (agentId, callSeq, values) => call("visualizer/values", { agentId, callSeq, values }),
    drawing: (agentId, callId, callSeq) => call("visualizer/drawing", { agentId, callId, callSeq }),
    earlierRecords: (agentId) => call("visualizer/earlierRecords", { agentId }),
    watch: (agentId) => call("visualizer/watch", { agentId }),
    pageWidth: (width) => call("visualizer/pageWidth", { width }),
    refusalOf: (tool, text) => call("visualizer/refusalOf", { tool, text }),
    settings: () => call("visualizer/settings", {  }),
  };
}

export const INVOCATIONS: object[] = [
  {"id":"visualizer/sendPrompt","service":"visualizer","namespace":"visualizer","method":"sendPrompt","invocation":{"kind":"direct"},"parameters":[{"name":"agentId","wire":"agentId","source":"json","codec":{"mode":"src-json"}},{"name":"request","wire":"request","source":"json","codec":{"mode":"src-json"}}],"result":{"mode":"src-json"}},
  {"id":"visualizer/requestFix","service":"visualizer","namespace":"visualizer","method":"requestFix","invocation":{"kind":"direct"},"parameters":[{"name":"agentId","wire":"agentId","source":"json","codec":{"mode":"src-json"}},{"name":"request","wire":"request","source":"json","codec":{"mode":"src-json"}}],"result":{"mode":"src-json"}},
  {"id":"visualizer/report","service":"visualizer","namespace":"visualizer","method":"report","invocation":{"kind":"direct"},"parameters":[{"name":"agentId","wire":"agentId","source":"json","codec":{"mode":"src-json"}},{"name":"request","wire":"request","source":"json","codec":{"mode":"src-json"}}],"result":{"mode":"src-json"}},
  {"id":"visualizer/accepted","service":"visualizer","namespace":"visualizer","method":"accepted","invocation":{"kind":"direct"},"parameters":[{"name":"agentId","wire":"agentId","source":"json","codec":{"mode":"src-json"}},{"name":"callId","wire":"callId","source":"json","codec":{"mode":"src-json"}}],"result":{"mode":"src-json"}},
  {"id":"visualizer/ask","service":"visualizer","namespace":"visualizer","method":"ask","invocation":{"kind":"direct"},"parameters":[{"name":"agentId","wire":"agentId","source":"json","codec":{"mode":"src-json"}},{"name":"request","wire":"request","source":"json","codec":{"mode":"src-json"}}],"result":{"mode":"src-json"}},
  {"id":"visualizer/values","service":"visualizer","namespace":"visualizer","method":"values","invocation":{"kind":"direct"},"parameters":[{"name":"agentId","wire":"agentId","source":"json","codec":{"mode":"src-json"}},{"name":"callSeq","wire":"callSeq","source":"json","codec":{"mode":"src-json"}},{"name":"values","wire":"values","source":"json","codec":{"mode":"src-json"}}],"result":{"mode":"src-json"}},
  {"id":"visualizer/drawing","service":"visualizer","namespace":"visualizer","method":"drawing","invocation":{"kind":"direct"},"parameters":[{"name":"agentId","wire":"agentId","source":"json","codec":{"mode":"src-json"}},{"name":"callId","wire":"callId","source":"json","codec":{"mode":"src-json"}},{"name":"callSeq","wire":"callSeq","source":"json","codec":{"mode":"src-json"}}],"result":{"mode":"src-json"}},
  {"id":"visualizer/earlierRecords","service":"visualizer","namespace":"visualizer","method":"earlierRecords","invocation":{"kind":"direct"},"parameters":[{"name":"agentId","wire":"agentId","source":"json","codec":{"mode":"src-json"}}],"result":{"mode":"src-json"}},
  {"id":"visualizer/watch","service":"visualizer","namespace":"visualizer","method":"watch","invocation":{"kind":"direct"},"parameters":[{"name":"agentId","wire":"agentId","source":"json","codec":{"mode":"src-json"}}],"result":{"mode":"src-json"}},
  {"id":"visualizer/pageWidth","service":"visualizer","namespace":"visualizer","method":"pageWidth","invocation":{"kind":"direct"},"parameters":[{"name":"width","wire":"width","source":"json","codec":{"mode":"src-json"}}],"result":{"mode":"src-json"}},
  {"id":"visualizer/refusalOf","service":"visualizer","namespace":"visualizer","method":"refusalOf","invocation":{"kind":"direct"},"parameters":[{"name":"tool","wire":"tool","source":"json","codec":{"mode":"src-json"}},{"name":"text","wire":"text","source":"json","codec":{"mode":"src-json"}}],"result":{"mode":"src-json"}},
  {"id":"visualizer/settings","service":"visualizer","namespace":"visualizer","method":"settings","invocation":{"kind":"direct"},"parameters":[],"result":{"mode":"src-json"}},
];
