// Holds the parser until the page's files have come by message.
//
// In a `srcdoc`, each megabyte costs over 100 ms and a copy in the browser's own process. Only a script
// with an address makes the parser wait, so tiny ones are loaded until then. Where a policy forbids
// those, the shell starts again with the files in the document.

import { LOADER } from "#generated/markers.ts";
import { Blob, document, URL } from "../builtins.ts";
import { send } from "../channel.ts";

let isReleased = false;
let onRelease: () => void;
let address = "";
let hasWaited = true;

export function releaseParser(): void {
  isReleased = true;
}

/** The script with an address calls this with `true`, and the inline one after it with nothing. */
export function pollForFiles(isWait = false): void {
  document.currentScript?.remove();
  URL.revokeObjectURL(address);
  if (isWait) hasWaited = true;
  else if (!hasWaited) {
    send({ type: "hold-refused" });
    // None of the widget may run in this document.
    document.write("<plaintext>");
  } else if (isReleased) onRelease();
  else {
    hasWaited = false;
    // An address that has been loaded before runs at once, and no message would get in between.
    address = URL.createObjectURL(new Blob([`${LOADER}.poll(true)`], { type: "text/javascript" }));
    document.write(`<script src="${address}"></script><script>${LOADER}.poll()</script>`);
  }
}

export function holdParser(then: () => void): void {
  onRelease = then;
  pollForFiles();
}
