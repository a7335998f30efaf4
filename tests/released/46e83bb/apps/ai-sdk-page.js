// The page of docs/ai-sdk.md.

import { DefaultChatTransport, lastAssistantMessageIsCompleteWithToolCalls } from "ai";
import { unlessMeasuring, useWidgets, Widget } from "inlay-widget/react";
import { createElement } from "react";
import { createRoot } from "react-dom/client";
import { useChat } from "./use-chat.js";

const DIST = "/node_modules/inlay-widget/dist";

async function post(_, { body, signal }) {
  const { events, staysOpen } = await window.route(JSON.parse(body));
  const start = (stream) => {
    stream.enqueue(new TextEncoder().encode(events));
    if (staysOpen) signal.addEventListener("abort", () => stream.error(signal.reason));
    else stream.close();
  };
  return new Response(new ReadableStream({ start }));
}

function Page({ messages, options, attributes, sendsAutomatically }) {
  const chat = useChat({
    id: "trip",
    messages,
    transport: new DefaultChatTransport({ fetch: post }),
    ...(sendsAutomatically && {
      sendAutomaticallyWhen: unlessMeasuring(lastAssistantMessageIsCompleteWithToolCalls),
    }),
  });
  const widgets = useWidgets(chat, { reportWaitMs: 60_000, wasmUrl: `${DIST}/host/host.wasm`, ...options });
  Object.assign(window, { chat, widgets });
  return chat.messages.flatMap((message) =>
    message.parts.map((part, index) => {
      const key = `${message.id} ${index}`;
      if (part.type === "text") return createElement("p", { key }, part.text);
      return createElement(Widget, {
        key,
        part,
        widgets,
        "wasm-url": `${DIST}/element/inlay.wasm`,
        ...attributes,
      });
    }),
  );
}

window.mount = (props) => createRoot(document.querySelector("main")).render(createElement(Page, props));
