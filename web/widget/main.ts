// Runs first in every widget document under the shell, inert or live.

import { document } from "./builtins.ts";
import type { Boot } from "./protocol.ts";
import { startRuntime } from "./runtime.ts";
import { shellTransport } from "./transport.ts";

/** The shell passes it to the function that it wraps this script in. */
declare const BOOT: Boot;

document.currentScript?.remove();
startRuntime(BOOT, shellTransport());
