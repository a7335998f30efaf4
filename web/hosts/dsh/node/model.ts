// The plugin's model row: the tools and the prompt section. It is inactive while the root is absent.

import { EDIT_TOOL, PROMPT_SECTION } from "#generated/limits.ts";
import { SERVICE } from "#generated/remote.ts";
import type { Note, ToolDefinition, WidgetResult } from "#generated/wire.ts";
import { toJson } from "../../boundary/json.ts";
import type { Dispose } from "../dsh.ts";
import type { Executed } from "./calls.ts";
import { type Agent, type Context, noteMessage, type Tool } from "./context.ts";
import { logOf, openCalls } from "./lookup.ts";
import type { Service } from "./service.ts";
import { unrunNote } from "./wasm.ts";

export const name = "inlay-widget/model";

/** Among the other tools' sections. */
const PROMPT_ORDER = 150;
const TESTED = "Inlay was tested with dsh 0.2.1-rc.2.";

function widgetTool({ outputSchema, ...definition }: ToolDefinition, service: Service): Tool {
  // The result's schema is closed, so the rest travels beside it, under the call's arguments.
  const executed = new WeakMap<object, Executed>();
  return {
    ...definition,
    async execute(args, execution): Promise<WidgetResult> {
      const outcome = await service.execute(args, execution);
      executed.set(args, outcome);
      return outcome.result;
    },
    output: {
      schema: outputSchema,
      render: (args, result) => [{ type: "text", text: executed.get(args)?.receipt ?? toJson(result) }],
      presentationMeta: (args, result: WidgetResult) =>
        "kind" in result ? { kind: result.kind, ...executed.get(args)?.drawing } : {},
    },
  };
}

function guidelinesTool(
  { outputSchema, ...definition }: ToolDefinition,
  context: Context,
  service: Service,
): Tool {
  return {
    ...definition,
    async execute(args, { agent }): Promise<string> {
      const sees = (tool: string): boolean => context.tools.get(tool, agent) !== undefined;
      const log = agent ? await logOf(context, agent) : [];
      return service.guidelines(
        args,
        { show: sees("show_widget"), edit: sees(EDIT_TOOL) },
        agent?.id ?? "",
        log,
      );
    },
    output: { schema: outputSchema, render: (_, text) => [{ type: "text", text }] },
  };
}

/** The tools are global, and denied to each Agent whose preset should not have them. */
function scopeToPresets(context: Context, service: Service, deny: string[]): void {
  const restrictions = new Map<Agent, Dispose>();
  const lift = (agent: Agent): void => {
    restrictions.get(agent)?.();
    restrictions.delete(agent);
  };
  const review = (agent?: Agent): void => {
    if (!agent) return;
    lift(agent);
    const preset = context.agentPresets.composedPreset(agent.ctx);
    if (!service.servesPreset(preset)) restrictions.set(agent, agent.ctx.tools.restrict({ deny }));
  };
  context.agents.list().forEach(review);
  context.on("agent/created", ({ agent }) => review(agent));
  context.on("agent-preset/selected", (agentId) => review(context.agents.get(agentId)));
  context.on("agent/disposed", ({ agent }) => lift(agent));
  context.effect(() => () => [...restrictions.keys()].forEach(lift));
}

/** An Agent that is denied `show_widget` may not draw by editing either. */
function tieEditsToShowing(context: Context): void {
  const restrictions = new Map<Agent, Dispose>();
  const review = (): void => {
    for (const agent of context.agents.list()) {
      const [mayShow, lift] = [context.tools.get("show_widget", agent), restrictions.get(agent)];
      if (mayShow && restrictions.delete(agent)) lift?.();
      else if (!mayShow && context.tools.get(EDIT_TOOL, agent))
        restrictions.set(agent, agent.ctx.tools.restrict({ deny: [EDIT_TOOL] }));
    }
  };
  // Afterwards, since each of these is itself a change, and an Agent may be restricted as it is made.
  let isMounted = true;
  for (const name of ["tools/change", "agent/created"] as const)
    context.on(name, () => queueMicrotask(() => isMounted && review()));
  context.on("agent/disposed", ({ agent }) => restrictions.delete(agent));
  context.effect(() => () => {
    isMounted = false;
    for (const lift of restrictions.values()) lift();
  });
}

/** Presets come from other rows, which may still be loading. */
async function checkPresets(context: Context, service: Service): Promise<void> {
  await (context.get("loader") as { await(): Promise<void> }).await();
  const known = (await context.agentPresets.list()).map(({ id }) => id);
  for (const warning of service.presetWarnings(known)) console.warn(`inlay-widget: ${warning}`);
}

function mount(context: Context): void {
  const service = context.get(SERVICE) as Service;
  const [widget, guide, edit] = service.tools;
  const tools = [
    widgetTool(widget, service),
    guidelinesTool(guide, context, service),
    ...(edit ? [widgetTool(edit, service)] : []),
  ];
  const names = tools.map((tool) => tool.name);
  const taken = names.find((tool) => context.tools.get(tool) !== undefined);
  if (taken) {
    console.warn(
      `inlay-widget: another plugin owns ${taken}, so Inlay registers no tools. It still draws the calls.`,
    );
    return;
  }
  for (const tool of tools) context.effect(() => context.tools.register(tool));
  const text = ({ scope }: { scope: unknown }): string => {
    if (!context.tools.get(widget.name, scope)) return "";
    return context.tools.get(EDIT_TOOL, scope) ? service.prompt : service.promptWithoutEdits;
  };
  context.effect(() =>
    context.systemPrompt.section({ name: PROMPT_SECTION, order: PROMPT_ORDER, interpolate: false, text }),
  );
  if (edit) tieEditsToShowing(context);
  context.inject(["agentPresets"], (scope) => {
    scopeToPresets(scope, service, names);
    checkPresets(scope, service).catch(() => undefined);
  });

  // Read from the log at each step, so that the note survives Stop and a restart.
  context.on("agent/pre-step", async ({ agent }, next) => {
    const decision = await next();
    if (decision.kind !== "enter") return decision;
    // A dsh whose log we cannot read must still run its turns.
    const log = await logOf(context, agent).catch(() => []);
    const sender = decision.messages.some(({ source }) => source.kind === "user") ? "user" : "widget";
    const unrun = openCalls(log).map(({ name, text }): Note => JSON.parse(unrunNote(name, text)));
    const notes = [...unrun, ...service.valuesDue(agent.id, log, sender)].map(noteMessage);
    return notes.length === 0 ? decision : { ...decision, messages: [...notes, ...decision.messages] };
  });
}

export function apply(context: Context): void {
  context.inject([SERVICE, "agents", "sessionQuery", "tools", "systemPrompt"], (scope) => {
    try {
      mount(scope);
    } catch (error) {
      // dsh prints nothing for a failure here.
      console.warn(`inlay-widget: this dsh refused the widget tools (${error}). ${TESTED}`);
    }
  });
}
