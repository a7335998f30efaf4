// What Inlay does before each of a response's requests to the model.

import {
  type LanguageModel,
  type ModelMessage,
  type PrepareStepFunction,
  type SystemModelMessage,
  type ToolCallRepairFunction,
  type ToolSet,
  wrapLanguageModel,
} from "ai";
import { isInlayTool, isRefusalOfThinking, strictJson, whyUnreadable } from "#built/bindings.js";
import { messageOf } from "../abort.ts";

export type Instructions = string | SystemModelMessage | SystemModelMessage[];

export function textOf(instructions: Instructions): string {
  return typeof instructions === "string"
    ? instructions
    : [instructions]
        .flat()
        .map(({ content }) => content)
        .join("\n\n");
}

/** The app's instructions and then Inlay's prompt, unless they have it. Messages keep their provider options. */
export function withPrompt(instructions: Instructions | undefined, prompt: string): Instructions {
  if (!instructions) return prompt;
  if (textOf(instructions).includes(prompt)) return instructions;
  if (typeof instructions === "string") return `${instructions}\n\n${prompt}`;
  return [...[instructions].flat(), { role: "system", content: prompt }];
}

/** The prompt and tools are always the current ones, so a provider may refuse earlier thinking. */
function retryingWithoutThinking(model: LanguageModel): LanguageModel {
  if (typeof model === "string") return model;
  return wrapLanguageModel({
    model,
    middleware: {
      async wrapStream({ doStream, params, model: inner }) {
        try {
          return await doStream();
        } catch (error) {
          if (!isRefusalOfThinking(messageOf(error))) throw error;
          const prompt = params.prompt.flatMap((message): typeof params.prompt => {
            if (message.role !== "assistant") return [message];
            const content = message.content.filter(({ type }) => type !== "reasoning");
            return content.length > 0 ? [{ ...message, content }] : [];
          });
          return inner.doStream({ ...params, prompt });
        }
      },
    },
  });
}

export class Steps {
  readonly #prompt: string;
  readonly #ofApp: PrepareStepFunction<ToolSet> | undefined;
  /** By call id, why the last step's arguments could not be read. */
  readonly #unreadable = new Map<string, string>();

  constructor(prompt: string, ofApp: PrepareStepFunction<ToolSet> | undefined) {
    [this.#prompt, this.#ofApp] = [prompt, ofApp];
  }

  /** The SDK refuses what models often write, such as a raw newline in the source. */
  readonly repair: ToolCallRepairFunction<ToolSet> = async ({ toolCall }) => {
    if (!isInlayTool(toolCall.toolName)) return null;
    const input = strictJson(toolCall.input);
    if (!input) this.#unreadable.set(toolCall.toolCallId, whyUnreadable(toolCall.input));
    return input ? { ...toolCall, input } : null;
  };

  readonly prepare: PrepareStepFunction<ToolSet> = async (step) => {
    const messages = this.#withOurResults(step.messages);
    const own = await this.#ofApp?.({ ...step, messages });
    // `instructions` wins over our `system`, wherever the app gives it.
    const instructions = own?.instructions ?? own?.system ?? step.instructions;
    return {
      ...(messages !== step.messages && { messages }),
      ...own,
      ...(instructions && { instructions: withPrompt(instructions, this.#prompt) }),
      model: retryingWithoutThinking(own?.model ?? step.model),
    };
  };

  /** The SDK has its own words for such a call, which no later request could repeat. */
  #withOurResults(messages: ModelMessage[]): ModelMessage[] {
    const last = messages.at(-1);
    if (this.#unreadable.size === 0 || last?.role !== "tool") return messages;
    const content = last.content.map((part) => {
      const value = part.type === "tool-result" && this.#unreadable.get(part.toolCallId);
      return value ? { ...part, output: { type: "error-text" as const, value } } : part;
    });
    this.#unreadable.clear();
    return [...messages.slice(0, -1), { ...last, content }];
  }
}
