// The browser's half of the types. It is only type-checked.

import type {
  Finding,
  FixRequest,
  FollowUpRequest,
  InlayWidget,
  WidgetArgs,
  WidgetRemote,
  WidgetReport,
} from "inlay-widget/element";
import type { Host } from "inlay-widget/host";
import {
  type Chat,
  type ChatOptions,
  createChat,
  type DrawnCall,
  type DrawOptions,
  drawStream,
  type Reply,
} from "inlay-widget/streams";

export function useElement(host: Host): InlayWidget {
  const card: InlayWidget = document.createElement("inlay-widget");
  const args: WidgetArgs = { title: "", widget_code: "", html: "", height: 99, allowScripts: true };
  const remote: WidgetRemote = {
    sendPrompt: async (request: FollowUpRequest) => host.followUp(request) && { queued: true },
    requestFix: async (request: FixRequest) => host.fix(request) && { queued: true },
  };
  card.remote = remote;
  card.remote = { sendPrompt: remote.sendPrompt };
  card.push("{");
  card.update(args);
  card.update({ title: "Only this" });
  card.accept();
  card.accept({ resultSeq: 1 });
  card.reject("No.");
  card.cut();
  card.addEventListener("inlay-report", ({ detail }) => {
    const report: WidgetReport = detail;
    const findings: Finding[] = [...report.findings, { code: "blank", message: "Nothing." }];
    host.receipt(1, findings);
  });
  // @ts-expect-error A delta is text. This line shows that the types were found.
  card.push(1);
  return card;
}

export async function useStreams(host: Host, into: Element): Promise<unknown[]> {
  const drawOptions: DrawOptions = {
    into,
    host,
    reportWaitMs: 0,
    onFollowUp: (text: string) => text,
    onNote: (text: string) => text,
    onText: (text: string) => into.append(text),
    onCard: (card: InlayWidget, call: DrawnCall) => card.setAttribute("widget-id", call.id),
  };
  const reply: Reply = await drawStream(new Response(), drawOptions);
  const calls = reply.calls.map((call) => [
    call.name,
    call.arguments,
    call.ending,
    call.card,
    call.result?.text,
  ]);
  const chatOptions: ChatOptions = {
    into,
    host,
    request: ({ messages, tools, stream }) =>
      fetch("/chat", { body: JSON.stringify([messages, tools, stream]) }),
    onMessage: (text: string, kind: "user" | "error") => into.append(kind, text),
  };
  const chat: Chat = await createChat(chatOptions);
  await chat.send("Hello");
  const messages: object[] = [...chat.messages, ...reply.messages];
  return [reply.text, reply.reason, reply.error, calls, messages];
}
