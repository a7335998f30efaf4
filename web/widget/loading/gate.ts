// Holds the parser until the page's files have come by message.
//
// In a `srcdoc`, each megabyte costs over 100 ms and a copy in the browser's own process. Only a script
// with an address makes the parser wait, so empty ones are loaded until then. Where a policy forbids
// those, the shell starts again with the files in the document.

import { LOADER } from "#generated/markers.ts";
import { Blob, document, stop, URL } from "../builtins.ts";
import { send } from "../channel.ts";
import { listen } from "../timing.ts";

let isOpen = false;
let pass: () => void;
let address = "";

export function openGate(): void {
  isOpen = true;
}

export function tryGate(): void {
  document.currentScript?.remove();
  URL.revokeObjectURL(address);
  if (isOpen) return void pass();
  // An address that has been loaded before runs at once, and no message would get in between.
  address = URL.createObjectURL(new Blob([`${LOADER}.gate()`], { type: "text/javascript" }));
  document.write(`<script src="${address}"></script>`);
}

export function waitAtGate(then: () => void): void {
  pass = then;
  listen("error", ({ target }) => {
    if ((target as HTMLScriptElement).src !== address) return;
    stop();
    send({ type: "gate-refused" });
  });
  tryGate();
}
