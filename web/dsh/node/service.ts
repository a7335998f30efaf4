// The root service: the Remote for the browser, and widget calls for the model entry.

import { EventEmitter, once } from "node:events";
import { type Remote, SERVICE } from "#generated/remote.ts";
import type {
  Accepted,
  Admission,
  CardSettings,
  Delivery,
  FixRequest,
  FollowUp,
  FollowUpRequest,
  Queued,
  ReportRequest,
  WidgetResult,
} from "#generated/wire.ts";
import { toJson } from "../dsh.ts";
import {
  type Agent,
  type Context,
  type Execution,
  type Message,
  pluginMessage,
  userMessage,
} from "./context.ts";
import { resultAndSources, widgetCallsAndResults } from "./lookup.ts";
import type { Plugin } from "./wasm.ts";

/** The browser asks again for as long as its call is unsettled. */
const POLL_MS = 10_000;

export interface Service extends Remote {
  plugin: Plugin;
  typertRemote?: object;
  execute(args: object, execution: Execution): Promise<{ result: WidgetResult; receipt: string }>;
}

export function createService(context: Context, plugin: Plugin): Service {
  const happenings = new EventEmitter().setMaxListeners(0);
  /** Ends on the event, the timeout or the signal alike. */
  const waitFor = async (event: string[], timeoutMs: number, signal?: AbortSignal): Promise<void> => {
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), timeoutMs);
    const signals = AbortSignal.any(signal ? [timeout.signal, signal] : [timeout.signal]);
    await once(happenings, toJson(event), { signal: signals }).catch(() => undefined);
    clearTimeout(timer);
  };

  const admit = (
    method: "followUp" | "fix",
    agentId: string,
    request: FollowUpRequest | FixRequest,
    wrap: (text: FollowUp) => Message,
  ): Queued => {
    const agent: Agent | undefined = context.agents.get(agentId);
    const events = agent && resultAndSources(agent, request?.resultSeq);
    const admission: Admission = JSON.parse(
      plugin[method](String(agentId), events, toJson(request), performance.now()),
    );
    if ("refused" in admission) return { queued: false, ...admission.refused };
    agent?.followup(wrap(admission.admitted));
    return { queued: true };
  };

  const service: Service = {
    plugin,
    async execute(args, { agent, callId, signal }) {
      const agentId = agent?.id ?? "";
      const events = agent ? widgetCallsAndResults(agent) : "[]";
      const { result, waitMs }: Accepted = JSON.parse(plugin.accept(agentId, callId, toJson(args), events));
      happenings.emit(toJson(["accepted", agentId, callId]));
      if (waitMs > 0) await waitFor(["reported", agentId, callId], waitMs, signal);
      return { result, receipt: plugin.receipt(agentId, callId) };
    },
    async accepted(agentId, callId): Promise<boolean> {
      const isAccepted = (): boolean => plugin.isAccepted(String(agentId), String(callId));
      if (!isAccepted()) await waitFor(["accepted", agentId, callId], POLL_MS);
      return isAccepted();
    },
    async report(agentId, request: ReportRequest): Promise<boolean> {
      const delivery: Delivery = JSON.parse(plugin.report(String(agentId), toJson(request)));
      if (delivery === "receipt") happenings.emit(toJson(["reported", agentId, request.callId]));
      else if (delivery !== "ignored") context.agents.get(agentId)?.inject(pluginMessage(delivery.note));
      return delivery !== "ignored";
    },
    sendPrompt: async (agentId, request) =>
      admit("followUp", agentId, request, ({ text, summary }) => pluginMessage(text, summary)),
    requestFix: async (agentId, request) => admit("fix", agentId, request, ({ text }) => userMessage(text)),
    settings: async (): Promise<CardSettings> => JSON.parse(plugin.cardSettings()),
  };
  service.typertRemote = { service, serviceKey: SERVICE, namespace: SERVICE };
  return service;
}
