// The plugin's model row: the tools and the prompt section. It is inactive while the root is absent.

import { EDIT_TOOL, PROMPT_SECTION } from "#generated/limits.ts";
import { SERVICE } from "#generated/remote.ts";
import type { Note, Sender, ToolDefinition, WidgetResult } from "#generated/wire.ts";
import { toJson } from "../../boundary/json.ts";
import type { Dispose } from "../dsh.ts";
import type { Executed } from "./calls.ts";
import { type Agent, type Context, noteMessage, type Tool } from "./context.ts";
import { guarded } from "./guarded.ts";
import { type Log, logOf, openCalls } from "./lookup.ts";
import type { Service } from "./service.ts";
import { unrunNote } from "./wasm.ts";

export const name = "inlay-widget/model";

/** Among the other tools' sections. */
const PROMPT_ORDER = 150;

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
  const lift = guarded("lifting a restriction", (agent: Agent): void => {
    const dispose = restrictions.get(agent);
    restrictions.delete(agent);
    dispose?.();
  });
  const review = guarded("applying the presets", (agent?: Agent): void => {
    if (!agent) return;
    lift(agent);
    const preset = context.agentPresets.composedPreset(agent.ctx);
    if (!service.servesPreset(preset)) restrictions.set(agent, agent.ctx.tools.restrict({ deny }));
  });
  context.agents.list().forEach(review);
  context.on("agent/created", ({ agent }) => review(agent));
  context.on("agent-preset/selected", (agentId) => review(context.agents.get(agentId)));
  context.on("agent/disposed", ({ agent }) => lift(agent));
  context.effect(() => () => [...restrictions.keys()].forEach(lift));
}

/** An Agent that is denied `show_widget` may not draw by editing either. */
function tieEditsToShowing(context: Context): void {
  const restrictions = new Map<Agent, Dispose>();
  const review = guarded("tying edit_widget to show_widget", (): void => {
    for (const agent of context.agents.list()) {
      const [mayShow, lift] = [context.tools.get("show_widget", agent), restrictions.get(agent)];
      if (mayShow && restrictions.delete(agent)) lift?.();
      else if (!mayShow && context.tools.get(EDIT_TOOL, agent))
        restrictions.set(agent, agent.ctx.tools.restrict({ deny: [EDIT_TOOL] }));
    }
  });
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

/** `taken` is one of our names that another plugin has. */
function mount(context: Context, service: Service, taken: string | undefined): void {
  const [widget, guide, edit] = service.tools;
  const tools = [
    widgetTool(widget, service),
    guidelinesTool(guide, context, service),
    ...(edit ? [widgetTool(edit, service)] : []),
  ];
  const names = tools.map((tool) => tool.name);
  if (taken) {
    console.warn(
      `inlay-widget: another plugin owns ${taken}, so Inlay registers no tools. It still draws the calls.`,
    );
    return;
  }
  for (const tool of tools) context.effect(() => context.tools.register(tool));
  const prompt = guarded("writing the prompt", (scope: unknown): string => {
    if (!context.tools.get(widget.name, scope)) return "";
    return context.tools.get(EDIT_TOOL, scope) ? service.prompt : service.promptWithoutEdits;
  });
  const text = ({ scope }: { scope: unknown }): string => prompt(scope) ?? "";
  context.effect(() =>
    context.systemPrompt.section({ name: PROMPT_SECTION, order: PROMPT_ORDER, interpolate: false, text }),
  );
  if (edit) tieEditsToShowing(context);
  context.inject(["agentPresets"], (scope) => {
    scopeToPresets(scope, service, names);
    checkPresets(scope, service).catch(() => undefined);
  });

  const notesDue = guarded("writing the notes", (agent: Agent, log: Log, sender: Sender): Note[] => [
    ...openCalls(log).map(({ name, text }): Note => JSON.parse(unrunNote(name, text))),
    ...(sender === "user" && context.tools.get(widget.name, agent) ? service.widthDue(agent.id, log) : []),
    ...service.valuesDue(agent.id, log, sender),
  ]);
  // Read from the log at each step, so that the note survives Stop and a restart.
  context.on("agent/pre-step", async ({ agent }, next) => {
    const decision = await next();
    if (decision.kind !== "enter") return decision;
    // A dsh whose log we cannot read must still run its turns.
    const log = await logOf(context, agent).catch(() => []);
    const sender = decision.messages.some(({ source }) => source.kind === "user") ? "user" : "widget";
    const notes = (notesDue(agent, log, sender) ?? []).map(noteMessage);
    return notes.length === 0 ? decision : { ...decision, messages: [...notes, ...decision.messages] };
  });
}

/** A later dsh cannot be asked for a tool until its registry has loaded, and then says that the tools have changed. */
function mountWhenReady(context: Context): void {
  const service = context.get(SERVICE) as Service;
  let isDone = false;
  const attempt = guarded("offering the widget tools", (): void => {
    if (isDone) return;
    const taken = service.tools.find((tool) => tool && context.tools.get(tool.name) !== undefined);
    isDone = true;
    mount(context, service, taken?.name);
  });
  context.on("tools/change", () => queueMicrotask(attempt));
  context.effect(() => () => {
    isDone = true;
  });
  attempt();
}

export function apply(context: Context): void {
  context.inject([SERVICE, "agents", "sessionQuery", "tools", "systemPrompt"], mountWhenReady);
}
