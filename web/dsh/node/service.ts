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
  ToolDefinition,
  WidgetResult,
} from "#generated/wire.ts";
import { toJson } from "../../boundary/json.ts";
import { fixRequest, followUpRequest, reportRequest } from "../../boundary/requests.ts";
import {
  arrayOf,
  checked,
  checkedAsync,
  objectOf,
  optional,
  type Shape,
  string,
} from "../../boundary/shape.ts";
import {
  type Agent,
  type Context,
  type Execution,
  type Message,
  pluginMessage,
  userMessage,
} from "./context.ts";
import { earlierRecords, type SessionQuery } from "./lineage.ts";
import { logOf, openCalls, resultAndSources, widgetCallsAndResults } from "./lookup.ts";
import { callSeqOf, type Plugin, refusalOf } from "./wasm.ts";

/** The browser asks again for as long as its call is unsettled. */
const POLL_MS = 10_000;
const NESTED = "No card can be drawn for a call made from code. Answer without a widget.";

/** Whatever the model wrote. If it is wrong, the model is told so in the tool's result. */
const modelArguments: Shape = () => undefined;
const execution = objectOf({ callId: string, agent: optional(objectOf({ id: string })) });

/** Any plugin can get the service, so it never hands out the WASM's own methods. */
export interface Service extends Remote {
  tools: [widget: ToolDefinition, guide: ToolDefinition];
  prompt: string;
  servesPreset(preset: string | undefined): boolean;
  /** A line for each configured preset that has no effect, given those that dsh has. */
  presetWarnings(known: string[]): string[];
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

  const admit = async (
    method: "followUp" | "fix",
    agentId: string,
    request: FollowUpRequest | FixRequest,
    wrap: (text: FollowUp) => Message,
  ): Promise<Queued> => {
    const agent: Agent | undefined = context.agents.get(agentId);
    const log = agent && (await logOf(context, agent));
    const isStillLive = log && context.agents.get(agentId) === agent;
    const events = isStillLive ? resultAndSources(log, request.resultSeq) : undefined;
    const admission: Admission = JSON.parse(
      plugin[method](agentId, events, toJson(request), performance.now()),
    );
    if ("refused" in admission) return { queued: false, ...admission.refused };
    agent?.followup(wrap(admission.admitted));
    return { queued: true };
  };

  const service: Service = {
    tools: JSON.parse(plugin.tools()),
    prompt: plugin.prompt(),
    servesPreset: checked(`${SERVICE}.servesPreset`, { preset: optional(string) }, (preset) =>
      plugin.servesPreset(preset),
    ),
    presetWarnings: checked(`${SERVICE}.presetWarnings`, { known: arrayOf(string) }, (known) =>
      JSON.parse(plugin.presetWarnings(toJson(known))),
    ),
    execute: checkedAsync(
      `${SERVICE}.execute`,
      { args: modelArguments, execution },
      async (args, { agent, callId, rootCallId = callId, signal }) => {
        if (rootCallId !== callId) throw new Error(NESTED);
        const [agentId, log] = [agent?.id ?? "", agent ? await logOf(context, agent) : []];
        const events = widgetCallsAndResults(log, plugin.firstUnread(agentId));
        // An adapter may have closed arguments that were cut, so the card's own text is judged.
        const text =
          openCalls(log)
            .find(({ id }) => id === callId)
            ?.text.toWellFormed() || toJson(args);
        const { result, waitMs }: Accepted = JSON.parse(plugin.accept(agentId, callId, text, events));
        happenings.emit(toJson(["accepted", agentId, callId]));
        if (waitMs > 0) await waitFor(["reported", agentId, callId], waitMs, signal);
        return { result, receipt: plugin.receipt(agentId, callId) };
      },
    ),
    accepted: checkedAsync(
      `${SERVICE}.accepted`,
      { agentId: string, callId: string },
      async (agentId, callId) => {
        if (!plugin.isAccepted(agentId, callId)) await waitFor(["accepted", agentId, callId], POLL_MS);
        return plugin.isAccepted(agentId, callId);
      },
    ),
    report: checkedAsync(
      `${SERVICE}.report`,
      { agentId: string, request: reportRequest },
      async (agentId, request) => {
        const delivery: Delivery = JSON.parse(plugin.report(agentId, toJson(request)));
        if (delivery === "receipt") happenings.emit(toJson(["reported", agentId, request.callId]));
        else if (delivery !== "ignored") context.agents.get(agentId)?.inject(pluginMessage(delivery.note));
        return delivery !== "ignored";
      },
    ),
    sendPrompt: checkedAsync(
      `${SERVICE}.sendPrompt`,
      { agentId: string, request: followUpRequest },
      async (agentId, request) =>
        admit("followUp", agentId, request, ({ text, summary }) => pluginMessage(text, summary)),
    ),
    requestFix: checkedAsync(
      `${SERVICE}.requestFix`,
      { agentId: string, request: fixRequest },
      async (agentId, request) => admit("fix", agentId, request, ({ text }) => userMessage(text)),
    ),
    callSeqOf: checkedAsync(
      `${SERVICE}.callSeqOf`,
      { widgetId: string },
      async (id) => callSeqOf(id) ?? null,
    ),
    earlierRecords: checkedAsync(`${SERVICE}.earlierRecords`, { agentId: string }, (agentId) =>
      earlierRecords(context.get("sessionQuery") as SessionQuery, agentId),
    ),
    watch: checkedAsync(`${SERVICE}.watch`, { agentId: string }, async (agentId) =>
      JSON.parse(plugin.watch(agentId)),
    ),
    refusalOf: checkedAsync(
      `${SERVICE}.refusalOf`,
      { tool: string, text: string },
      async (tool, text) => refusalOf(tool, text) ?? null,
    ),
    settings: async (): Promise<CardSettings> => JSON.parse(plugin.cardSettings()),
  };
  service.typertRemote = { service, serviceKey: SERVICE, namespace: SERVICE };
  return service;
}
