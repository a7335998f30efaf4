// A chat that keeps its messages in React state, and draws each call from that state.

import "inlay-widget/element";
import { createHost } from "inlay-widget/host";
import { readStream } from "inlay-widget/streams";
import { StrictMode, useEffect, useRef, useState } from "react";
import { createRoot } from "react-dom/client";

const host = await createHost();

function Widget({ call: { id, name, text, outcome }, onFollowUp }) {
  const card = useRef(null);
  const pushed = useRef(0);
  useEffect(() => {
    card.current.remote = {
      async sendPrompt(request) {
        onFollowUp(host.followUp(request).text);
        return { queued: true };
      },
    };
    card.current.push(text.slice(pushed.current));
    pushed.current = text.length;
    if (outcome?.isError) card.current.reject(outcome.text);
    else if (outcome) card.current.accept(outcome);
  });
  return <inlay-widget ref={card} tool={name} widget-id={id} />;
}

function Chat() {
  const [calls, setCalls] = useState({});

  async function send(content) {
    const messages = [
      { role: "system", content: host.prompt },
      { role: "user", content },
    ];
    const body = JSON.stringify({ messages, tools: host.tools("openai"), stream: true });
    const open = [];
    for await (const event of readStream(await fetch("/chat", { method: "POST", body }))) {
      if (event.type === "call-start") open[event.index] = { ...event, text: "" };
      const call = open[event.index];
      if (event.type === "call-delta") call.text += event.delta;
      if (event.type === "call-end") call.outcome = host.call(call.id, call.name, event.arguments);
      if (call) setCalls((calls) => ({ ...calls, [call.id]: { ...call } }));
    }
  }

  return (
    <>
      <button type="button" onClick={() => send("Help me choose a sorting algorithm.")}>
        Ask
      </button>
      {Object.values(calls).map((call) => (
        <Widget key={call.id} call={call} onFollowUp={send} />
      ))}
    </>
  );
}

createRoot(document.querySelector("main")).render(
  <StrictMode>
    <Chat />
  </StrictMode>,
);
