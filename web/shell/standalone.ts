// Stands in for the card in an exported interactive file, so that the widget keeps its sandbox.

import { SANDBOX_FLAGS } from "#generated/limits.ts";
import type { Envelope, FromFrame, ToFrame } from "#generated/wire.ts";
import type { LibraryUrls } from "../widget/protocol.ts";

declare const EXPORT: { shell: string; view: ToFrame; run: ToFrame; urls: LibraryUrls };

const frame = document.createElement("iframe");
frame.setAttribute("sandbox", SANDBOX_FLAGS);
frame.title = document.title;
frame.srcdoc = EXPORT.shell;
document.body.append(frame);

frame.onload = (): void => {
  const { port1, port2 } = new MessageChannel();
  frame.contentWindow?.postMessage(null, "*", [port2]);
  const send = (message: ToFrame, attachment?: unknown): void =>
    port1.postMessage([JSON.stringify({ document: 1, message }), attachment]);
  send(EXPORT.view);
  send(EXPORT.run, EXPORT.urls);
  port1.onmessage = ({ data: [json] }): void => {
    const { message }: Envelope<FromFrame> = JSON.parse(json);
    if (message.type === "alert") document.querySelector("output")?.replaceChildren(message.text);
    if (message.type === "follow-up") {
      const reason = "An exported widget has no chat to write to.";
      send({ type: "follow-up-result", request: message.request, queued: false, reason });
      document.querySelector("output")?.replaceChildren(reason);
    }
  };
};
