// Runs first in every widget document under the shell, inert or live.

import { document } from "./builtins.ts";
import { takeItems } from "./loading/files.ts";
import type { Boot } from "./protocol.ts";
import { startRuntime } from "./runtime.ts";
import { shellTransport } from "./transport.ts";

/** The shell passes it to the function that it wraps this script in. */
declare const BOOT: Boot;

const items = document.querySelector("script[type]");
takeItems(items?.textContent ?? "[]");
items?.remove();
document.currentScript?.remove();
startRuntime(BOOT, shellTransport());
