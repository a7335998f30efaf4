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
  {"id":"visualizer/sendPrompt","invocation":{"kind":"direct"},"method":"sendPrompt","namespace":"visualizer","parameters":[{"codec":{"mode":"src-json"},"name":"agentId","source":"json","wire":"agentId"},{"codec":{"mode":"src-json"},"name":"request","source":"json","wire":"request"}],"result":{"mode":"src-json"},"service":"visualizer"},
  {"id":"visualizer/requestFix","invocation":{"kind":"direct"},"method":"requestFix","namespace":"visualizer","parameters":[{"codec":{"mode":"src-json"},"name":"agentId","source":"json","wire":"agentId"},{"codec":{"mode":"src-json"},"name":"request","source":"json","wire":"request"}],"result":{"mode":"src-json"},"service":"visualizer"},
  {"id":"visualizer/report","invocation":{"kind":"direct"},"method":"report","namespace":"visualizer","parameters":[{"codec":{"mode":"src-json"},"name":"agentId","source":"json","wire":"agentId"},{"codec":{"mode":"src-json"},"name":"request","source":"json","wire":"request"}],"result":{"mode":"src-json"},"service":"visualizer"},
  {"id":"visualizer/accepted","invocation":{"kind":"direct"},"method":"accepted","namespace":"visualizer","parameters":[{"codec":{"mode":"src-json"},"name":"agentId","source":"json","wire":"agentId"},{"codec":{"mode":"src-json"},"name":"callId","source":"json","wire":"callId"}],"result":{"mode":"src-json"},"service":"visualizer"},
  {"id":"visualizer/ask","invocation":{"kind":"direct"},"method":"ask","namespace":"visualizer","parameters":[{"codec":{"mode":"src-json"},"name":"agentId","source":"json","wire":"agentId"},{"codec":{"mode":"src-json"},"name":"request","source":"json","wire":"request"}],"result":{"mode":"src-json"},"service":"visualizer"},
  {"id":"visualizer/values","invocation":{"kind":"direct"},"method":"values","namespace":"visualizer","parameters":[{"codec":{"mode":"src-json"},"name":"agentId","source":"json","wire":"agentId"},{"codec":{"mode":"src-json"},"name":"callSeq","source":"json","wire":"callSeq"},{"codec":{"mode":"src-json"},"name":"values","source":"json","wire":"values"}],"result":{"mode":"src-json"},"service":"visualizer"},
  {"id":"visualizer/drawing","invocation":{"kind":"direct"},"method":"drawing","namespace":"visualizer","parameters":[{"codec":{"mode":"src-json"},"name":"agentId","source":"json","wire":"agentId"},{"codec":{"mode":"src-json"},"name":"callId","source":"json","wire":"callId"},{"codec":{"mode":"src-json"},"name":"callSeq","source":"json","wire":"callSeq"}],"result":{"mode":"src-json"},"service":"visualizer"},
  {"id":"visualizer/earlierRecords","invocation":{"kind":"direct"},"method":"earlierRecords","namespace":"visualizer","parameters":[{"codec":{"mode":"src-json"},"name":"agentId","source":"json","wire":"agentId"}],"result":{"mode":"src-json"},"service":"visualizer"},
  {"id":"visualizer/watch","invocation":{"kind":"direct"},"method":"watch","namespace":"visualizer","parameters":[{"codec":{"mode":"src-json"},"name":"agentId","source":"json","wire":"agentId"}],"result":{"mode":"src-json"},"service":"visualizer"},
  {"id":"visualizer/pageWidth","invocation":{"kind":"direct"},"method":"pageWidth","namespace":"visualizer","parameters":[{"codec":{"mode":"src-json"},"name":"width","source":"json","wire":"width"}],"result":{"mode":"src-json"},"service":"visualizer"},
  {"id":"visualizer/refusalOf","invocation":{"kind":"direct"},"method":"refusalOf","namespace":"visualizer","parameters":[{"codec":{"mode":"src-json"},"name":"tool","source":"json","wire":"tool"},{"codec":{"mode":"src-json"},"name":"text","source":"json","wire":"text"}],"result":{"mode":"src-json"},"service":"visualizer"},
  {"id":"visualizer/settings","invocation":{"kind":"direct"},"method":"settings","namespace":"visualizer","parameters":[],"result":{"mode":"src-json"},"service":"visualizer"},
];
