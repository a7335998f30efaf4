// Stands in for what a plain page has and a sandboxed frame lacks.

import { runEach } from "../isolation.ts";
import { provideCaches } from "./sandbox/caches.ts";
import { provideCookies } from "./sandbox/cookies.ts";
import { explainDenials } from "./sandbox/denied.ts";
import { provideFullscreen } from "./sandbox/fullscreen.ts";
import { provideHistory } from "./sandbox/history.ts";
import { provideClipboard } from "./sandbox/insecure.ts";
import { showNestedFrames } from "./sandbox/nested.ts";
import { allowEvalInWorkers } from "./sandbox/workers.ts";

/** Must come after the guards and the widget's storage. */
export function provideSandboxShims(): void {
  runEach(
    provideHistory,
    provideCookies,
    provideFullscreen,
    provideCaches,
    showNestedFrames,
    allowEvalInWorkers,
    explainDenials,
    provideClipboard,
  );
}
