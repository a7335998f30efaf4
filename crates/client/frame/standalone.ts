// Stands in for the card in an exported interactive file, so that the widget keeps its sandbox.

import type { FromFrame, ToFrame } from "#generated/wire.ts";
import type { LibraryUrls } from "./protocol.ts";

declare const EXPORT: { shell: string; view: string; run: string; urls: LibraryUrls };

const frame = document.createElement("iframe");
frame.setAttribute("sandbox", "allow-scripts allow-forms");
frame.title = document.title;
frame.srcdoc = EXPORT.shell;
document.body.append(frame);

frame.onload = (): void => {
  const { port1, port2 } = new MessageChannel();
  frame.contentWindow?.postMessage(null, "*", [port2]);
  port1.postMessage([EXPORT.view]);
  port1.postMessage([EXPORT.run, EXPORT.urls]);
  port1.onmessage = ({ data: [json] }): void => {
    const message: FromFrame = JSON.parse(json);
    if (typeof message !== "object") return;
    const said = "alert" in message ? message.alert : undefined;
    if (said !== undefined) document.querySelector("output")?.replaceChildren(said);
    if ("followUp" in message) {
      const reason = "An exported widget has no chat to write to.";
      const result: ToFrame = { type: "follow-up-result", id: message.followUp.id, queued: false, reason };
      port1.postMessage([JSON.stringify(result)]);
      document.querySelector("output")?.replaceChildren(reason);
    }
  };
};
