// What `useChat` of `@ai-sdk/react` gives, over the same `AbstractChat`. That package would bring a
// second version of `ai` into the project.

import { AbstractChat } from "ai";
import { useState } from "react";

const METHODS = "sendMessage regenerate stop clearError resumeStream addToolOutput addToolApprovalResponse";

function createChat({ messages = [], ...options }, render) {
  const fields = {
    status: "ready",
    error: undefined,
    messages,
    pushMessage(message) {
      this.messages = [...this.messages, message];
    },
    popMessage() {
      this.messages = this.messages.slice(0, -1);
    },
    replaceMessage(index, message) {
      this.messages = this.messages.with(index, structuredClone(message));
    },
    snapshot: (value) => structuredClone(value),
  };
  const state = new Proxy(fields, {
    set(target, name, value) {
      target[name] = value;
      render({});
      return true;
    },
  });
  const chat = new (class extends AbstractChat {})({ ...options, state });
  const setMessages = (change) => {
    chat.messages = typeof change === "function" ? change(chat.messages) : change;
  };
  const methods = Object.fromEntries(METHODS.split(" ").map((name) => [name, chat[name]]));
  return { chat, methods: { ...methods, setMessages } };
}

export function useChat(options) {
  const [, render] = useState();
  const [{ chat, methods }] = useState(() => createChat(options, render));
  return { id: chat.id, status: chat.status, error: chat.error, messages: chat.messages, ...methods };
}
