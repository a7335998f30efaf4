// A whole conversation over Chat Completions: the tool loop, receipts, repairs and follow-ups.

import { STEPS_PER_TURN } from "#generated/limits.ts";
import { callable, checkedAsync, objectOf, omissible, string } from "../boundary/shape.ts";
import { type Language, languageOf } from "../element/language.ts";
import { DRAW_OPTIONS, type DrawOptions, drawStream, type Reply } from "./draw.ts";
import { createHost } from "./host.ts";
import type { StreamSource } from "./read.ts";

export interface ChatOptions extends Omit<DrawOptions, "onFollowUp" | "onNote"> {
  /** Sends one request. The server adds the model and the key. */
  request(body: { messages: object[]; tools: object[]; stream: true }): StreamSource | Promise<StreamSource>;
  /** Shows a user's message, a follow-up or an error. By default each is a paragraph in `into`. */
  onMessage?(text: string, kind: "user" | "error"): void;
}

export interface Chat {
  readonly messages: object[];
  /** Resolves when the turn has ended. It waits for any turn that is running, and a failed turn does not reject. */
  send(text: string): Promise<void>;
}

const ERRORS: Record<Language, { dropped: string; endless: string }> = {
  en: {
    dropped: "The stream was dropped before the reply ended.",
    endless: `Stopped after ${STEPS_PER_TURN} requests in one turn.`,
  },
  zh: { dropped: "回复尚未结束，连接就中断了。", endless: `本轮已发出 ${STEPS_PER_TURN} 次请求，现已停止。` },
};

async function start(options: ChatOptions): Promise<Chat> {
  const host = options.host ?? (await createHost());
  const messages: object[] = [{ role: "system", content: host.prompt }];
  const notes: string[] = [];
  let turns = Promise.resolve();

  const paragraph = (text: string, kind: string): void => {
    options.into.append(Object.assign(document.createElement("p"), { textContent: text, className: kind }));
  };
  const { onMessage = paragraph } = options;
  const fromUser = (content: string): object => ({ role: "user", content });
  // A shadow root can be drawn into too, and has no `lang` of its own.
  const errors = (): (typeof ERRORS)[Language] =>
    ERRORS[languageOf("closest" in options.into ? options.into : document.documentElement)];

  async function step(): Promise<Reply> {
    messages.push(...notes.splice(0).map(fromUser));
    const source = await options.request({ messages, tools: host.tools("openai"), stream: true });
    const onNote = (note: string): number => notes.push(note);
    const reply = await drawStream(source, { ...options, host, onFollowUp: send, onNote });
    // A provider refuses a history in which a call has no result.
    const unknown = reply.calls.filter(({ result }) => !result);
    const results = unknown.map(({ id, name }) => ({
      role: "tool",
      tool_call_id: id,
      content: host.call(id, name, {}).text,
    }));
    messages.push(...reply.messages, ...results);
    return reply;
  }

  async function turn(text: string): Promise<void> {
    host.beginTurn();
    messages.push(...notes.splice(0).map(fromUser), fromUser(text));
    onMessage(text, "user");
    for (let count = 0; count < STEPS_PER_TURN; count++) {
      const { calls, error, reason } = await step();
      if (error || reason === null) throw new Error(error ?? errors().dropped);
      if (calls.length === 0) return;
    }
    throw new Error(errors().endless);
  }

  function send(text: string): Promise<void> {
    turns = turns
      .then(() => turn(text))
      .catch((error) => onMessage(error?.message ?? String(error), "error"));
    return turns;
  }

  return { messages, send: checkedAsync("chat.send", { text: string }, send) };
}

export const createChat: (options: ChatOptions) => Promise<Chat> = checkedAsync(
  "createChat",
  { options: objectOf<ChatOptions>({ ...DRAW_OPTIONS, request: callable, onMessage: omissible(callable) }) },
  start,
);
