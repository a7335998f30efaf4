// `inlay-widget/ai-sdk`: Inlay's part of a `streamText` call. It keeps nothing between requests but
// the times of recent follow-ups.

import {
  convertToModelMessages,
  jsonSchema,
  type ModelMessage,
  type StopCondition,
  type Tool,
  type ToolCallRepairFunction,
  type ToolSet,
  type UIMessage,
} from "ai";
import { isInlayTool, isWidgetTool, strictJson } from "#built/bindings.js";
import { STEPS_PER_TURN } from "#generated/limits.ts";
import { HOST_OPTIONS } from "../boundary/host-options.ts";
import { arrayOf, boolean, callable, checkedAsync, nullish, objectOf, string } from "../boundary/shape.ts";
import { Conversation, type HostOptions } from "../conversation.ts";
import type { ReadData } from "../sources.ts";
import { newTag } from "../widget-id.ts";
import { forModel } from "./history.ts";
import { OtherTools } from "./other-tools.ts";
import type { Output } from "./parts.ts";

export { Refusal } from "../conversation.ts";

/** For typed messages, as in `InferUITools<WidgetTools & typeof yours>`. */
export type WidgetTools = {
  show_widget: Tool<{ title: string; widget_code: string }, Output>;
  edit_widget: Tool<
    { id: string; edits: { old: string; new: string }[]; state?: Record<string, unknown> },
    Output
  >;
  widget_guidelines: Tool<{ modules: string[] }, Output>;
};

export interface WidgetOptions<Tools extends ToolSet = ToolSet> extends HostOptions {
  /** As `useChat` sends them. */
  messages: UIMessage[];
  /** The app's own prompt, which goes before Inlay's. */
  system?: string;
  /** The app's own tools. */
  tools?: Tools;
  /** False lets the model go on at once, for a page that does not call `useWidgets`. */
  report?: boolean;
  /** Gives the text that a call's `data` refers to. The model chose the reference. */
  readData?: ReadData;
  /** False keeps the user's entries from the model. Give `useWidgets` the same, so that no card says otherwise. */
  values?: boolean;
}

/** Spread these into `streamText`. */
export interface WidgetSettings<Tools extends ToolSet = ToolSet> {
  system: string;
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

function toolOver(
  conversation: Conversation,
  otherTools: OtherTools,
  { name, description, parameters }: Offer,
  { id, report, readData }: WidgetOptions,
): Tool {
  return {
    description,
    inputSchema: jsonSchema(parameters),
    // Otherwise Anthropic holds the source back until it is whole.
    providerOptions: { anthropic: { eagerInputStreaming: true } },
    // A refusal is a value, since the SDK hides the message of an error from the page, and so from later requests.
    async execute(input, { toolCallId, messages }): Promise<Output> {
      otherTools.catchUp(toolCallId, messages);
      const call = { id: toolCallId, name, args: input };
      const { result, sources, earlier, ...outcome } = await conversation.callWithData(call, (reference) =>
        readData?.(reference),
      );
      // The page finds an edit's data by `dataFrom`, and works out its earlier versions.
      return {
        ...outcome,
        ...(outcome.dataFrom === outcome.resultSeq && { sources }),
        ...(result && { tag: newTag(), chat: id }),
        awaitsReport: report !== false && result !== null,
      };
    },
    toModelOutput: ({ output }) => ({ type: output.isError ? "error-text" : "text", value: output.text }),
  };
}

const atAwaitedReport: StopCondition<ToolSet> = ({ steps }) =>
  steps.at(-1)?.toolResults.some(({ toolName, output }) => isWidgetTool(toolName) && output.awaitsReport) ===
  true;

/** The SDK refuses what models often write, such as a raw newline in the source. */
const withStrictArguments: ToolCallRepairFunction<ToolSet> = async ({ toolCall }) => {
  const input = isInlayTool(toolCall.toolName) && strictJson(toolCall.input);
  return input ? { ...toolCall, input } : null;
};

async function settings(options: WidgetOptions): Promise<WidgetSettings> {
  const { messages, system, tools, tool, softBudgetBytes, wasmUrl, id = messages[0]?.id } = options;
  const { edits = true, data = Boolean(options.readData) } = options;
  const conversation = await Conversation.open({ tool, softBudgetBytes, wasmUrl, id, edits, data });
  const otherTools = new OtherTools(conversation, messages);
  const stepsSoFar = messages.at(-1)?.parts.filter(({ type }) => type === "step-start").length ?? 0;
  const history = forModel(conversation, messages, options.values !== false) as UIMessage[];
  const ours = conversation
    .tools<Offer>("openai-responses")
    .map((offer) => [offer.name, toolOver(conversation, otherTools, offer, options)]);
  return {
    system: [system, conversation.prompt].filter(Boolean).join("\n\n"),
    messages: await convertToModelMessages(history, { tools, ignoreIncompleteToolCalls: true }),
    tools: otherTools.watch({ ...tools, ...Object.fromEntries(ours) }),
    stopWhen: [atAwaitedReport, ({ steps }) => steps.length >= STEPS_PER_TURN],
    experimental_repairToolCall: withStrictArguments,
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
      system: nullish(string),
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
