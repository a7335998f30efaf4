// `inlay-widget/ai-sdk`: Inlay's part of a `streamText` call. It keeps nothing between requests but
// the times of recent follow-ups.

import {
  convertToModelMessages,
  jsonSchema,
  type ModelMessage,
  type PrepareStepFunction,
  type StopCondition,
  type Tool,
  type ToolCallRepairFunction,
  type ToolSet,
  type UIMessage,
} from "ai";
import { isWidgetTool, resultSeqOfId } from "#built/bindings.js";
import { DRAWING_TOOLS, EDIT_TOOL, GUIDELINES_TOOL, STEPS_PER_TURN } from "#generated/limits.ts";
import type { StoredSource } from "../../../generated/wire.ts";
import { HOST_OPTIONS } from "../boundary/host-options.ts";
import { toJson } from "../boundary/json.ts";
import {
  arrayOf,
  boolean,
  callable,
  checkedAsync,
  nullish,
  objectOf,
  string,
  textOrObject,
} from "../boundary/shape.ts";
import { Conversation, type HostOptions } from "../conversation.ts";
import type { ReadData } from "../sources.ts";
import { storedOnce } from "../stored-sources.ts";
import { newTag } from "../widget-id.ts";
import { forModel } from "./history.ts";
import { OtherTools } from "./other-tools.ts";
import { isWidgetPart, type Metadata, type Output } from "./parts.ts";
import { type Instructions, Steps, textOf, withPrompt } from "./steps.ts";
import { argumentsOf, sourcesOf, type Version, versionsIn } from "./versions.ts";

export { Refusal } from "../conversation.ts";

/** For typed messages, as in `InferUITools<WidgetTools & typeof yours>`. */
export type WidgetTools = {
  show_widget: Tool<{ title: string; widget_code: string }, Output>;
  edit_widget: Tool<
    { id: string; summary?: string; edits: { old: string; new: string }[]; state?: Record<string, unknown> },
    Output
  >;
  widget_guidelines: Tool<{ modules: string[] }, Output>;
};

/** For `validateUIMessages`, beside the app's own tools. `withWidgets` is what checks a call. */
export const widgetTools = Object.fromEntries(
  [...DRAWING_TOOLS, GUIDELINES_TOOL].map((name) => [name, { inputSchema: jsonSchema({}) }]),
) as unknown as WidgetTools;

export interface WidgetOptions<Tools extends ToolSet = ToolSet> extends HostOptions {
  /** As `useChat` sends them. */
  messages: UIMessage[];
  /** The app's own prompt, which goes before Inlay's. */
  instructions?: Instructions;
  /** The same, by its name in `ai` 6. */
  system?: string;
  /** The app's own, which runs before Inlay's. */
  prepareStep?: PrepareStepFunction<Tools>;
  /** The app's own tools. */
  tools?: Tools;
  /** False lets the model go on at once, for a page that does not call `useWidgets`. */
  report?: boolean;
  /** Gives the text or the file that a call's `data` refers to. The model chose the reference. */
  readData?: ReadData;
  /** False keeps the user's entries from the model. Give `useWidgets` the same, so that no card says otherwise. */
  values?: boolean;
}

/** Spread these into `streamText`. */
export interface WidgetSettings<Tools extends ToolSet = ToolSet> {
  system: string;
  /** Present if the app gave some. */
  instructions?: Instructions;
  prepareStep: PrepareStepFunction<Tools>;
  messages: ModelMessage[];
  tools: Tools;
  stopWhen: StopCondition<Tools>[];
  experimental_repairToolCall: ToolCallRepairFunction<Tools>;
  /** Set once a turn has had all its steps, for a page that would go on asking. */
  toolChoice?: "none";
}

interface Offer {
  name: string;
  description: string;
  parameters: object;
}

/** The conversation has the sources of only the newest versions, and an edit may name any. */
function supplySource(conversation: Conversation, versions: Version[], id: unknown): void {
  const resultSeq = typeof id === "string" ? resultSeqOfId(toJson(id)) : undefined;
  const named = versions.findLast(({ output }) => output.resultSeq === resultSeq);
  const source = named?.output.edits && argumentsOf(named)?.widget_code;
  if (source && resultSeq !== undefined) conversation.apply({ type: "source", resultSeq, source });
}

function toolOver(
  conversation: Conversation,
  otherTools: OtherTools,
  { name, description, parameters }: Offer,
  { id, report, readData, tool, softBudgetBytes, edits }: WidgetOptions,
  versions: Version[],
  stored: StoredSource[],
): Tool {
  const config = { tool, softBudgetBytes, edits };
  const hasConfig = Object.values(config).some((value) => value != null);
  return {
    description,
    inputSchema: jsonSchema(parameters),
    // Otherwise Anthropic holds the source back until it is whole.
    providerOptions: { anthropic: { eagerInputStreaming: true } },
    // A refusal is a value, since the SDK hides the message of an error from the page, and so from later requests.
    async execute(input, { toolCallId, messages }): Promise<Output> {
      otherTools.catchUp(toolCallId, messages);
      if (name === EDIT_TOOL) supplySource(conversation, versions, Object(input).id);
      const call = { id: toolCallId, name, args: input };
      const {
        result,
        sources: read = [],
        earlier,
        ...outcome
      } = await conversation.callWithData(call, (reference) => readData?.(reference));
      const sources = outcome.dataFrom === outcome.resultSeq && storedOnce(read, stored);
      stored.push(...(sources || []));
      // The page finds an edit's data by `dataFrom`, and works out its earlier versions.
      return {
        ...outcome,
        ...(sources && { sources }),
        ...(result && { tag: newTag(), chat: id }),
        ...(result && hasConfig && { config }),
        awaitsReport: report !== false && result !== null,
      };
    },
    toModelOutput: ({ output }) => ({ type: output.isError ? "error-text" : "text", value: output.text }),
  };
}

const atAwaitedReport: StopCondition<ToolSet> = ({ steps }) =>
  steps.at(-1)?.toolResults.some(({ toolName, output }) => isWidgetTool(toolName) && output.awaitsReport) ===
  true;

/**
 * What follow-ups are counted under. An id alone may be one that the app gives everybody, and a first
 * message one that it starts every chat with. A widget's tag, or a follow-up's id, is this chat's own.
 */
function limitKey({ id, messages }: WidgetOptions, [first]: Version[]): string {
  const isFromCard = ({ metadata }: UIMessage): boolean => Boolean((metadata as Metadata)?.inlay);
  return toJson([id ?? messages.find(isFromCard)?.id, first?.output.tag ?? first?.part.toolCallId]);
}

async function settings(options: WidgetOptions): Promise<WidgetSettings> {
  const { messages, instructions, system, tools, tool, softBudgetBytes, wasmUrl } = options;
  const { edits = true, data = Boolean(options.readData) } = options;
  const byPart = versionsIn(messages);
  const versions = [...byPart.values()];
  const id = limitKey(
    options,
    versions.filter(({ part }) => isWidgetPart(part)),
  );
  const conversation = await Conversation.open({
    tool,
    softBudgetBytes,
    wasmUrl,
    id,
    edits,
    data,
    isDataPosted: true,
  });
  const otherTools = new OtherTools(conversation, messages);
  const stepsSoFar = messages.at(-1)?.parts.filter(({ type }) => type === "step-start").length ?? 0;
  const history = forModel(conversation, messages, byPart, options.values !== false) as UIMessage[];
  const stored = sourcesOf(versions);
  const ours = conversation
    .tools<Offer>("openai-responses")
    .map((offer) => [offer.name, toolOver(conversation, otherTools, offer, options, versions, stored)]);
  const steps = new Steps(conversation.prompt, options.prepareStep);
  const whole = withPrompt(instructions ?? system, conversation.prompt);
  return {
    system: textOf(whole),
    ...(instructions && { instructions: whole }),
    messages: await convertToModelMessages(history, { tools, ignoreIncompleteToolCalls: true }),
    tools: otherTools.watch({ ...tools, ...Object.fromEntries(ours) }),
    stopWhen: [atAwaitedReport, ({ steps }) => steps.length >= STEPS_PER_TURN],
    prepareStep: steps.prepare,
    experimental_repairToolCall: steps.repair,
    ...(stepsSoFar >= STEPS_PER_TURN && { toolChoice: "none" }),
  };
}

const message = objectOf({ role: string, parts: arrayOf(objectOf({ type: string })) });

/** Rejects with a `Refusal` if the last message is a follow-up that is forged, or over the limit. */
export const withWidgets = checkedAsync(
  "withWidgets",
  {
    options: objectOf<WidgetOptions>({
      ...HOST_OPTIONS,
      messages: arrayOf(message),
      instructions: nullish(textOrObject),
      system: nullish(string),
      prepareStep: nullish(callable),
      tools: nullish(objectOf({})),
      report: nullish(boolean),
      readData: nullish(callable),
      values: nullish(boolean),
    }),
  },
  settings,
) as <Tools extends ToolSet = Record<never, never>>(
  options: WidgetOptions<Tools>,
) => Promise<WidgetSettings<Tools & WidgetTools>>;
