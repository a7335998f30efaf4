// This document's private line to the shell.
//
// Threat: the widget shares this realm and would like to forge a gesture. It can replace any
// prototype, and can reach a receiving port through `window.event`. So the sending port never
// receives, and is used only through a method bound before the widget runs.

import { FRAME_MESSAGES_PER_SECOND } from "#generated/limits.ts";
import type { FromFrame } from "#generated/wire.ts";
import type { Inbound, Outbound } from "./protocol.ts";
import { later } from "./timing.ts";

const { port1, port2 } = new MessageChannel();
const post: (message: Outbound) => void = port1.postMessage.bind(port1);
const shell = parent;

let documentNumber = 0;

export function currentDocument(): number {
  return documentNumber;
}

export function beginDocument(number: number): void {
  documentNumber = number;
}

export function send(message: FromFrame, attachment?: unknown): void {
  post([{ document: documentNumber, message }, attachment]);
}

let spent = 0;

/** For what a widget can set off in a loop. It leaves room under the card's limit for the rest. */
export function sendWithinBudget(message: FromFrame, attachment?: unknown): boolean {
  if (spent === 0) {
    later(() => {
      spent = 0;
    }, 1000);
  }
  const allowed = ++spent <= FRAME_MESSAGES_PER_SECOND / 4;
  if (allowed) send(message, attachment);
  return allowed;
}

/** Text that JSON can carry to Rust, at a length that a notice can show. */
export function excerpt(value: unknown, length = 1000): string {
  return String(value).slice(0, length).toWellFormed();
}

export function onMessage(receive: (message: Inbound) => void): void {
  const listener = (event: MessageEvent): void => {
    const [inbox] = event.ports;
    if (event.source !== shell || !inbox) return;
    event.stopImmediatePropagation();
    window.removeEventListener("message", listener, true);
    inbox.onmessage = ({ data }): void => receive(data);
  };
  window.addEventListener("message", listener, true);
  shell.postMessage(null, "*", [port2]);
}
