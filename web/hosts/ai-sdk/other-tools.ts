// Tells a conversation of the app's own tools, whose results a widget's `data` may name.

import {
  getToolName,
  isToolUIPart,
  type ModelMessage,
  type Tool,
  type ToolResultPart,
  type ToolSet,
  type UIMessage,
} from "ai";
import type { Conversation } from "../conversation.ts";

function textOf(output: ToolResultPart["output"]): string {
  if (output.type === "execution-denied") return output.reason ?? "The user denied the call.";
  if (output.type === "content")
    return output.value.flatMap((part) => ("text" in part ? part.text : [])).join("\n");
  return output.type === "text" || output.type === "error-text" ? output.value : JSON.stringify(output.value);
}

export class OtherTools {
  readonly #conversation: Conversation;
  /** This request's calls, in the order that the model wrote them. */
  readonly #written: { id: string; name: string; resultsBefore: number }[] = [];
  /** By tool, the id of its latest call before this request, if that has no output. */
  readonly #unanswered = new Map<string, string>();

  constructor(conversation: Conversation, history: UIMessage[]) {
    this.#conversation = conversation;
    for (const part of history.flatMap(({ parts }) => parts).filter(isToolUIPart)) {
      if (part.state.startsWith("output-")) this.#unanswered.delete(getToolName(part));
      else this.#unanswered.set(getToolName(part), part.toolCallId);
    }
  }

  /** The SDK shows a tool only the steps before its own, so each call is noted as it is written. */
  watch(tools: ToolSet): ToolSet {
    const watched = ([name, tool]: [string, Tool]): [string, Tool] => {
      const onInputAvailable: Tool["onInputAvailable"] = (call) => {
        this.#written.push({ id: call.toolCallId, name, resultsBefore: resultsIn(call.messages).length });
        return tool.onInputAvailable?.(call);
      };
      return [name, { ...tool, onInputAvailable }];
    };
    return Object.fromEntries(Object.entries(tools).map(watched));
  }

  /** Brings the conversation up to the call with this id, which the model wrote after `messages`. */
  catchUp(callId: string, messages: ModelMessage[]): void {
    const results = resultsIn(messages);
    for (const { toolCallId, toolName, output } of results) {
      if (["text", "json", "content"].includes(output.type))
        this.#conversation.toolReturned(toolCallId, toolName, () => textOf(output));
      else this.#conversation.toolFailed(toolCallId, toolName, textOf(output));
    }
    // The SDK leaves out a call that was stopped, or never approved, and an older one would pass for it.
    for (const [name, id] of this.#unanswered) {
      const isAnswered = results.some(({ toolCallId }) => toolCallId === id);
      const isCalledSince = this.#written.some(
        (call) => call.name === name && call.resultsBefore < results.length,
      );
      if (!isAnswered && !isCalledSince)
        this.#conversation.toolFailed(id, name, "The turn ended before it returned.");
    }
    const step = this.#written.filter(({ resultsBefore }) => resultsBefore === results.length);
    const own = step.findIndex(({ id }) => id === callId);
    for (const { id, name } of step.filter((_, index) => index < own))
      void this.#conversation.toolStarted(id, name);
  }
}

function resultsIn(messages: ModelMessage[]): ToolResultPart[] {
  const parts = messages.flatMap(({ content }): { type: string }[] =>
    typeof content === "string" ? [] : content,
  );
  return parts.filter((part): part is ToolResultPart => part.type === "tool-result");
}
