// What happens when a guard cannot be set up, as under a page whose policy forbids ours.
//
// The widget then runs no script and takes no input. Its markup still shows.

import { document, Object, stop } from "../builtins.ts";

export const NO_SCRIPTS_POLICY = "script-src 'none'";

let reason: string | undefined;

/** Why the widget is not what its source would make it, if it was locked down. */
export function lockdownReason(): string | undefined {
  return reason;
}

function lockDown(): void {
  const policy = { httpEquiv: "Content-Security-Policy", content: NO_SCRIPTS_POLICY };
  // Only an inert document has no head yet, and it already runs nothing.
  document.head?.append(Object.assign(document.createElement("meta"), policy));
  document.documentElement.inert = true;
}

export function setUpGuards(...guards: (() => void)[]): void {
  for (const guard of guards) {
    try {
      guard();
    } catch (error) {
      reason = `its scripts were not run, because a guard could not be set up: ${error}`;
      try {
        lockDown();
      } catch {
        // The source is then not even parsed.
        stop();
      }
    }
  }
}
