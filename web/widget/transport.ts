// This document's private line to the shell.
//
// Threat: the widget shares this realm and would like to forge a gesture. It can replace any
// prototype, and can reach a receiving port through `window.event`. So the sending port never
// receives, and is used only through a method bound before the widget runs.

import { addEventListener, MessageChannel, parent, removeEventListener } from "./builtins.ts";
import type { Transport } from "./protocol.ts";

export function shellTransport(): Transport {
  const { port1, port2 } = new MessageChannel();
  // Its other end goes to the card itself, since the shell hangs with the widget.
  const direct = new MessageChannel();
  return {
    post: port1.postMessage.bind(port1),
    heartbeat: direct.port1.postMessage.bind(direct.port1),
    open(receive): void {
      const listener = (event: MessageEvent): void => {
        const [inbox] = event.ports;
        if (event.source !== parent || !inbox) return;
        event.stopImmediatePropagation();
        removeEventListener("message", listener, true);
        inbox.onmessage = ({ data }): void => receive(data);
      };
      addEventListener("message", listener, true);
      parent.postMessage(null, "*", [port2, direct.port2]);
    },
  };
}
