// Runs first in a live document whose source has been linked, in place of `../main.ts`.

import { document } from "../builtins.ts";
import type { Boot } from "../protocol.ts";
import { startRuntime } from "../runtime.ts";
import { excuseRefusals } from "../shims/sandbox/denied.ts";
import { softenSandbox } from "../shims/sandbox.ts";
import { shellTransport } from "../transport.ts";
import { allArrived, answerLoad } from "./asking.ts";
import { takeItems } from "./files.ts";
import { provideLoader } from "./loader.ts";
import { holdEarlyOnload } from "./onload.ts";

declare const BOOT: Boot;

const script = document.currentScript;
const items = document.querySelector("script[type]");
takeItems(items?.textContent ?? "[]");
items?.remove();
script?.remove();
excuseRefusals();
startRuntime(BOOT, shellTransport(), {
  // The last goes after every shim, since it takes any newer global for a library's.
  shims: [softenSandbox, () => provideLoader(items !== null), holdEarlyOnload],
  answerLoad,
  allArrived,
});
