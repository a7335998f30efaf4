"use client";

import { useChat } from "@ai-sdk/react";
import { cardWidth, useWidgets, Widget } from "inlay-widget/react"; // Inlay
import { type ReactNode, useEffect } from "react";

export default function Page(): ReactNode {
  const chat = useChat({ id: "example" });
  const widgets = useWidgets(chat); // Inlay
  const { stop } = widgets; // Inlay
  const send = (text: string): unknown => chat.sendMessage({ text, metadata: cardWidth() }); // Inlay
  const { messages, setMessages, status } = chat;

  useEffect(() => setMessages(JSON.parse(sessionStorage.getItem("messages") ?? "[]")), [setMessages]);
  useEffect(() => {
    if (status === "ready" && messages.length > 0)
      sessionStorage.setItem("messages", JSON.stringify(messages));
  }, [messages, status]);

  return (
    <main>
      {messages.flatMap((message) =>
        message.parts.map((part, index) => {
          const key = `${message.id} ${index}`;
          if (part.type === "text") return <p key={key}>{part.text}</p>;
          return <Widget key={key} part={part} widgets={widgets} />; // Inlay
        }),
      )}
      {chat.error && <p role="alert">{chat.error.message}</p>}
      <form action={(form) => void send(String(form.get("text")))}>
        <input name="text" aria-label="Message" placeholder="Ask for a widget" />
        <button type="button" onClick={stop}>
          Stop
        </button>
      </form>
    </main>
  );
}
