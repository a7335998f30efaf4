// The root service: the Remote for the browser, and widget calls for the model entry.

import { EventEmitter, once } from "node:events";
import { type Remote, SERVICE } from "#generated/remote.ts";
import type {
  Admission,
  CardSettings,
  Delivery,
  FollowUp,
  Note,
  Question,
  Queued,
  Sees,
  Sender,
  ToolDefinition,
} from "#generated/wire.ts";
import { messageOf } from "../../abort.ts";
import { toJson } from "../../boundary/json.ts";
import { askRequest, fixRequest, followUpRequest, reportRequest, values } from "../../boundary/requests.ts";
import {
  arrayOf,
  boolean,
  checked,
  checkedAsync,
  count,
  nullish,
  number,
  objectOf,
  oneOf,
  shape,
  string,
} from "../../boundary/shape.ts";
import { accept, type Executed } from "./calls.ts";
import {
  type Agent,
  type Context,
  type Execution,
  noteMessage,
  pluginMessage,
  userMessage,
} from "./context.ts";
import { Drawings } from "./drawings.ts";
import { earlierRecords, type SessionQuery } from "./lineage.ts";
import { catchUp, type Log, logOf, resultAndSources } from "./lookup.ts";
import { HOLDER_ID, heldValues, holdValues } from "./values.ts";
import { type Plugin, refusalOf } from "./wasm.ts";

/** The browser asks again for as long as its call is unsettled. */
const POLL_MS = 10_000;

/** dsh does not say which page sent a message, so this is of the one in which the user last pressed something. */
let pageWidth = 0;

/** Whatever the model wrote. If it is wrong, the model is told so in the tool's result. */
const modelArguments = shape("anything", () => true);
const events = shape("an array", Array.isArray);
const execution = objectOf({
  callId: string,
  name: nullish(string),
  agent: nullish(objectOf({ id: string })),
});

/** Any plugin can get the service, so it never hands out the WASM's own methods. */
export interface Service extends Remote {
  tools: [widget: ToolDefinition, guide: ToolDefinition, edit?: ToolDefinition];
  prompt: string;
  /** For an Agent that has been denied `edit_widget`. */
  promptWithoutEdits: string;
  guidelines(args: object, sees: Sees, agentId: string, log: Log): string;
  /** What to say before the next message, of what the user has set in the cards. */
  valuesDue(agentId: string, log: Log, sender: Sender): Note[];
  /** What to say before the user's next message, if cards have become narrow or have ceased to be. */
  widthDue(agentId: string, log: Log): Note[];
  servesPreset(preset: string | undefined): boolean;
  /** A line for each configured preset that has no effect, given those that dsh has. */
  presetWarnings(known: string[]): string[];
  typertRemote?: object;
  execute(args: object, execution: Execution): Promise<Executed>;
}

export function createService(context: Context, plugin: Plugin): Service {
  const drawings = new Drawings();
  const happenings = new EventEmitter().setMaxListeners(0);
  /** Ends on the event, the timeout or the signal alike. */
  const waitFor = async (event: string[], timeoutMs: number, signal?: AbortSignal): Promise<void> => {
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), timeoutMs);
    const signals = AbortSignal.any(signal ? [timeout.signal, signal] : [timeout.signal]);
    await once(happenings, toJson(event), { signal: signals }).catch(() => undefined);
    clearTimeout(timer);
  };

  /** dsh never says that it has done with a session that is not live, so only the latest such is kept. */
  let coldId: string | undefined;
  const readLog = async (id: string): Promise<Log> => {
    const log = await logOf(context, { id });
    if (!context.agents.get(id) && id !== coldId) {
      if (coldId !== undefined && !context.agents.get(coldId)) plugin.forget(coldId);
      coldId = id;
    }
    catchUp(plugin, id, log);
    return log;
  };

  const admit = async <T>(
    method: "followUp" | "fix" | "ask",
    agentId: string,
    request: { resultSeq: number },
    send: (agent: Agent, admitted: T) => void,
  ): Promise<Queued> => {
    const agent = context.agents.get(agentId);
    const log = agent && (await readLog(agentId));
    const isStillLive = log && context.agents.get(agentId) === agent;
    const named = isStillLive ? resultAndSources(log, request.resultSeq) : undefined;
    const admission: Admission<T> = JSON.parse(
      plugin[method](agentId, named, toJson(request), performance.now()),
    );
    if ("refused" in admission) return { queued: false, ...admission.refused };
    const waits = agent?.status === "running";
    try {
      if (agent) send(agent, admission.admitted);
    } catch (error) {
      // From 0.2.2, an Agent that is closing can still be found, and throws.
      return { queued: false, code: "agent-not-live", message: messageOf(error) };
    }
    return { queued: true, waits };
  };

  const service: Service = {
    tools: JSON.parse(plugin.tools()),
    prompt: plugin.prompt(true),
    promptWithoutEdits: plugin.prompt(false),
    guidelines: checked(
      `${SERVICE}.guidelines`,
      {
        args: modelArguments,
        sees: objectOf<Sees>({ show: boolean, edit: boolean }),
        agentId: string,
        log: events,
      },
      (args, sees, agentId, log) => {
        catchUp(plugin, agentId, log);
        return plugin.guidelines(agentId, toJson(args), toJson(sees));
      },
    ),
    servesPreset: checked(`${SERVICE}.servesPreset`, { preset: nullish(string) }, (preset) =>
      plugin.servesPreset(preset),
    ),
    presetWarnings: checked(`${SERVICE}.presetWarnings`, { known: arrayOf(string) }, (known) =>
      JSON.parse(plugin.presetWarnings(toJson(known))),
    ),
    execute: checkedAsync(
      `${SERVICE}.execute`,
      { args: modelArguments, execution },
      async (args, execution) => {
        const [{ callId, signal }, agentId] = [execution, execution.agent?.id ?? ""];
        const { result, callSeq, waitMs, drawing } = await accept(context, plugin, args, execution);
        drawings.hold(agentId, callSeq, drawing);
        happenings.emit(toJson(["accepted", agentId, callId]));
        if (waitMs > 0) await waitFor(["reported", agentId, callId], waitMs, signal);
        return { result, drawing, receipt: plugin.receipt(agentId, callSeq) ?? "" };
      },
    ),
    valuesDue: checked(
      `${SERVICE}.valuesDue`,
      { agentId: string, log: events, sender: oneOf("user", "widget") },
      (agentId, log, sender) => {
        const held = heldValues(agentId);
        if (held.length === 0) return [];
        catchUp(plugin, agentId, log);
        return JSON.parse(plugin.valuesDue(agentId, toJson(sender), toJson(held)));
      },
    ),
    widthDue: checked(`${SERVICE}.widthDue`, { agentId: string, log: events }, (agentId, log) => {
      catchUp(plugin, agentId, log);
      return JSON.parse(plugin.widthDue(agentId, pageWidth));
    }),
    pageWidth: checkedAsync(`${SERVICE}.pageWidth`, { width: count }, async (width) => {
      pageWidth = width;
      return true;
    }),
    accepted: checkedAsync(
      `${SERVICE}.accepted`,
      { agentId: string, callId: string },
      async (agentId, callId) => {
        // Until the plugin has read this call, it answers for an earlier one with the same id.
        if (plugin.isAccepted(agentId, callId)) await readLog(agentId);
        if (!plugin.isAccepted(agentId, callId)) await waitFor(["accepted", agentId, callId], POLL_MS);
        return plugin.isAccepted(agentId, callId);
      },
    ),
    report: checkedAsync(
      `${SERVICE}.report`,
      { agentId: string, request: reportRequest },
      async (agentId, request) => {
        // The call may be from before dsh last started.
        if (request.isRedrawn) await readLog(agentId);
        const delivery: Delivery = JSON.parse(plugin.report(agentId, toJson(request)));
        if (delivery === "receipt") happenings.emit(toJson(["reported", agentId, request.callId]));
        else if (delivery !== "ignored") context.agents.get(agentId)?.inject(noteMessage(delivery.note));
        return delivery !== "ignored";
      },
    ),
    sendPrompt: checkedAsync(
      `${SERVICE}.sendPrompt`,
      { agentId: string, request: followUpRequest },
      async (agentId, request) =>
        admit<FollowUp>("followUp", agentId, request, (agent, { text, summary }) =>
          agent.followup(pluginMessage(text, summary)),
        ),
    ),
    requestFix: checkedAsync(
      `${SERVICE}.requestFix`,
      { agentId: string, request: fixRequest },
      async (agentId, request) =>
        admit<FollowUp>("fix", agentId, request, (agent, { note, shown }) => {
          // Threat: a widget can forge its findings, and dsh lets the user's words authorize actions.
          agent.inject(noteMessage({ text: note ?? "", stored: { type: "report" } }));
          agent.followup(userMessage(shown.text));
        }),
    ),
    ask: checkedAsync(`${SERVICE}.ask`, { agentId: string, request: askRequest }, async (agentId, request) =>
      admit<Question>("ask", agentId, request, (agent, { note, text }) => {
        agent.inject(noteMessage({ text: note, stored: { type: "part" } }));
        agent.followup(userMessage(text));
      }),
    ),
    values: checkedAsync(
      `${SERVICE}.values`,
      { agentId: string, callSeq: count, values: nullish(values) },
      async (agentId, callSeq, values) => {
        holdValues(agentId, callSeq, values);
        return true;
      },
    ),
    drawing: checkedAsync(
      `${SERVICE}.drawing`,
      { agentId: string, callId: string, callSeq: number },
      async (id, callId, callSeq) => {
        const log = await readLog(id);
        // Reading another cold session meanwhile makes the plugin forget this one.
        catchUp(plugin, id, log);
        return drawings.find(plugin, log, id, callId, callSeq);
      },
    ),
    earlierRecords: checkedAsync(`${SERVICE}.earlierRecords`, { agentId: string }, (agentId) =>
      earlierRecords(context.get("sessionQuery") as SessionQuery, agentId),
    ),
    watch: checkedAsync(`${SERVICE}.watch`, { agentId: string }, async (agentId) => {
      plugin.watch(agentId);
      return HOLDER_ID;
    }),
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
