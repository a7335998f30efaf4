// What the runtime says to the card, and which document it speaks for.

import { EXCERPT_UNITS, FRAME_MESSAGES_PER_SECOND } from "#generated/limits.ts";
import type { FromFrame } from "#generated/wire.ts";
import { String } from "./builtins.ts";
import type { ToShell, Transport } from "./protocol.ts";
import { later } from "./timing.ts";

let post: Transport["post"];
let documentNumber = 0;

export function sendThrough(transport: Transport): void {
  post = transport.post;
}

export function currentDocument(): number {
  return documentNumber;
}

export function beginDocument(number: number): void {
  documentNumber = number;
}

export function send(message: FromFrame | ToShell, attachment?: unknown): void {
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

/** Text at a length that a notice can show. */
export function excerpt(value: unknown, length = EXCERPT_UNITS): string {
  return String(value).slice(0, length);
}
