// The browser's half of the types. It is only type-checked.

import { type AbstractChat, lastAssistantMessageIsCompleteWithToolCalls, type UIMessage } from "ai";
import type { AskRequest, FieldValue, InlayWidget, Seen } from "inlay-widget/element";
import { createHost } from "inlay-widget/host";
import { unlessMeasuring, useWidgets, Widget } from "inlay-widget/react";
import {
  type Chat,
  type ChatStatus,
  type ChatTool,
  createChat,
  drawStream,
  type ReadData,
} from "inlay-widget/streams";
import type { ReactNode } from "react";

export async function ownHost(card: InlayWidget, oldCard: InlayWidget, readData: ReadData): Promise<unknown> {
  const host = await createHost({ edits: true, data: true, id: "chat-7", wasmUrl: "/host.wasm" });
  const outcome = await host.callWithData("c1", "edit_widget", "{}", readData);
  if (outcome.args) card.update(outcome.args);
  card.accept({ ...outcome, previous: oldCard });
  card.remote = {
    sendPrompt: async () => ({ queued: true }),
    ask: async (request: AskRequest) => host.ask(request) && { queued: true },
  };
  card.resolve = async (url) => (url.startsWith("https:") ? fetch(url) : undefined);
  card.addEventListener("inlay-values", ({ detail }) => host.values(1, detail.values));
  card.addEventListener("inlay-report", ({ detail }) => {
    const seen: Seen | undefined = detail.seen;
    host.receipt(1, detail.findings, seen);
  });
  const values: FieldValue[] = await card.values();
  return host.values(outcome.resultSeq, values);
}

export async function wholeChat(into: HTMLElement, stopButton: HTMLButtonElement): Promise<Chat> {
  const lookup: ChatTool = {
    name: "lookup",
    description: "Finds a city.",
    parameters: { type: "object" },
    run: ({ city }, { signal }) => fetch(city, { signal }),
  };
  const chat = await createChat({
    into,
    id: "chat-7",
    provider: "anthropic",
    request: ({ system, messages, tools, max_tokens }, { signal }) =>
      fetch("/chat", { body: JSON.stringify([system, messages, tools, max_tokens]), signal }),
    system: "Be brief.",
    tools: [lookup],
    messages: JSON.parse(localStorage.getItem("chat-7") ?? "[]"),
    readData: (reference) => localStorage.getItem(reference) ?? undefined,
    values: false,
    fences: false,
    renderText: (text, element) => element.replaceChildren(text),
    onStatus: (status: ChatStatus) => into.setAttribute("data-status", status),
    onChange: (messages) => localStorage.setItem("chat-7", JSON.stringify(messages)),
    onCard: (card, call) => card.setAttribute("title", call.name),
    reportWaitMs: 0,
    wasmUrl: "/host.wasm",
  });
  stopButton.onclick = chat.stop;
  await createChat({
    into,
    provider: "openai-responses",
    request: ({ instructions, input }) => fetch(instructions + input),
  });
  // @ts-expect-error Chat Completions has no such key. This line shows that the body's type follows `provider`.
  await createChat({ into, request: ({ instructions }) => fetch(instructions) });
  await drawStream(new Response(), {
    into,
    id: "chat-7",
    signal: AbortSignal.abort(),
    onQuestion: ({ note, text }) => note + text,
  });
  return chat;
}

type UseChat = Pick<
  AbstractChat<UIMessage>,
  "id" | "status" | "messages" | "sendMessage" | "stop" | "error"
> &
  Pick<AbstractChat<UIMessage>, "regenerate" | "addToolOutput" | "resumeStream" | "clearError"> & {
    setMessages(messages: UIMessage[] | ((messages: UIMessage[]) => UIMessage[])): void;
  };

export const sendAutomaticallyWhen: (options: { messages: UIMessage[] }) => boolean = unlessMeasuring(
  lastAssistantMessageIsCompleteWithToolCalls,
);

export function Page({ chat }: { chat: UseChat }): ReactNode {
  const widgets = useWidgets(chat, { reportWaitMs: 1000, values: false, wasmUrl: "/host.wasm" });
  return (
    <main>
      <Widget part={chat.messages[0].parts[0]} widgets={widgets} scripts="ask" />
      <inlay-widget theme="dark" frameless ref={(card) => card?.push("{")} />
      {/* @ts-expect-error There is no such theme. */}
      <inlay-widget theme="blue" />
      <button type="button" onClick={widgets.stop}>
        Stop
      </button>
    </main>
  );
}
