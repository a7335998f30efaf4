// Finds out whether the host lets sandboxed frames run, two deep.

import { SANDBOX_FLAGS } from "#generated/limits.ts";

const PATIENCE_MS = 4000;
const INNER = `<iframe sandbox="${SANDBOX_FLAGS}" srcdoc="<script>parent.postMessage(0,'*')</script>"></iframe>`;
const OUTER = `<script>onmessage=()=>parent.postMessage(0,"*")</script>${INNER}`;

/** Silence may only be a busy machine, so `false` can be followed by `true`. */
export function tryFrames(tell: (canRun: boolean) => void): void {
  const frame = document.createElement("iframe");
  const timer = setTimeout(tell, PATIENCE_MS, false);
  addEventListener("message", ({ source }) => {
    if (!source || source !== frame.contentWindow) return;
    clearTimeout(timer);
    frame.remove();
    tell(true);
  });
  frame.setAttribute("sandbox", SANDBOX_FLAGS);
  try {
    document.body.append(Object.assign(frame, { hidden: true, srcdoc: OUTER }));
  } catch {
    // The host's policy wants a trusted type, and the timer will say so.
  }
}
