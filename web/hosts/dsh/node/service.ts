// The root service: the Remote for the browser, and widget calls for the model entry.

import { EventEmitter, once } from "node:events";
import { type Remote, SERVICE } from "#generated/remote.ts";
import type {
  Admission,
  CardSettings,
  Delivery,
  FixRequest,
  FollowUp,
  FollowUpRequest,
  Question,
  Queued,
  ToolDefinition,
} from "#generated/wire.ts";
import { toJson } from "../../../boundary/json.ts";
import {
  askRequest,
  fixRequest,
  followUpRequest,
  reportRequest,
  values,
} from "../../../boundary/requests.ts";
import {
  arrayOf,
  boolean,
  checked,
  checkedAsync,
  count,
  number,
  objectOf,
  optional,
  type Shape,
  shape,
  string,
} from "../../../boundary/shape.ts";
import { accept, catchUp, type Executed } from "./calls.ts";
import {
  type Agent,
  type Context,
  type Execution,
  type Message,
  pluginMessage,
  userMessage,
} from "./context.ts";
import { Drawings } from "./drawings.ts";
import { earlierRecords, type SessionQuery } from "./lineage.ts";
import { type Log, logOf, resultAndSources } from "./lookup.ts";
import { heldValues, holdValues } from "./values.ts";
import { type Plugin, refusalOf } from "./wasm.ts";

/** The browser asks again for as long as its call is unsettled. */
const POLL_MS = 10_000;

/** Whatever the model wrote. If it is wrong, the model is told so in the tool's result. */
const modelArguments: Shape = () => undefined;
const execution = objectOf({
  callId: string,
  name: optional(string),
  agent: optional(objectOf({ id: string })),
});

/** Any plugin can get the service, so it never hands out the WASM's own methods. */
export interface Service extends Remote {
  tools: [widget: ToolDefinition, guide: ToolDefinition, edit?: ToolDefinition];
  prompt: string;
  /** For an Agent that has been denied `edit_widget`. */
  promptWithoutEdits: string;
  guidelines(args: object, sees: { show: boolean; edit: boolean }, isRepeat: boolean): string;
  /** What to say before the user's next message, of what they have set in the cards. */
  valueNotes(agentId: string, log: Log): string[];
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
    prompt: plugin.prompt(true),
    promptWithoutEdits: plugin.prompt(false),
    guidelines: checked(
      `${SERVICE}.guidelines`,
      { args: modelArguments, sees: objectOf({ show: boolean, edit: boolean }), isRepeat: boolean },
      (args, { show, edit }, isRepeat) => plugin.guidelines(toJson(args), show, edit, isRepeat),
    ),
    servesPreset: checked(`${SERVICE}.servesPreset`, { preset: optional(string) }, (preset) =>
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
        const { result, waitMs, drawing } = await accept(context, plugin, args, execution);
        drawings.hold(agentId, callId, drawing);
        happenings.emit(toJson(["accepted", agentId, callId]));
        if (waitMs > 0) await waitFor(["reported", agentId, callId], waitMs, signal);
        return { result, drawing, receipt: plugin.receipt(agentId, callId) };
      },
    ),
    valueNotes: checked(
      `${SERVICE}.valueNotes`,
      { agentId: string, log: shape("an array", Array.isArray) },
      (agentId, log) => {
        const held = heldValues(agentId);
        if (held.length > 0) catchUp(plugin, agentId, log);
        return held.flatMap(({ callSeq, json }) => plugin.values(agentId, callSeq, json) ?? []);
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
    ask: checkedAsync(
      `${SERVICE}.ask`,
      { agentId: string, request: askRequest },
      async (agentId, request) => {
        const agent = context.agents.get(agentId);
        const log = agent ? await logOf(context, agent) : [];
        if (agent) catchUp(plugin, agentId, log);
        const answer: { Ok: Question } | { Err: [string, string] } = JSON.parse(
          plugin.ask(agentId, log[request.resultSeq]?.sourceEventSeqs?.[0], toJson(request)),
        );
        if ("Err" in answer) return { queued: false, code: answer.Err[0], message: answer.Err[1] };
        agent?.inject(pluginMessage(answer.Ok.note, "Widget part"));
        agent?.followup(userMessage(answer.Ok.text));
        return { queued: true };
      },
    ),
    values: checkedAsync(
      `${SERVICE}.values`,
      { agentId: string, callSeq: count, values },
      async (agentId, callSeq, values) => {
        holdValues(agentId, callSeq, values);
        return true;
      },
    ),
    drawing: checkedAsync(
      `${SERVICE}.drawing`,
      { agentId: string, callId: string, callSeq: number },
      async (id, callId, callSeq) => drawings.find(await logOf(context, { id }), id, callId, callSeq),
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
