// Threat: dialogs are allowed, so a `beforeunload` handler could hold up the page's own navigation.
//
// No listener of ours may stop the event, since the browser would then wait for a widget that hangs.

import { Object, realm } from "../builtins.ts";
import { patchProperty } from "../patch.ts";
import { listen } from "../timing.ts";

export function isUnloadListener(type: unknown): boolean {
  return `${type}` === "beforeunload";
}

export function ignoreUnloadHandlers(): void {
  const setHandler = Object.getOwnPropertyDescriptor(realm, "onbeforeunload")?.set;
  patchProperty("onbeforeunload", { value: null, writable: true, configurable: true });
  // The body's attribute sets it too. The browser asks only once the user has acted in the widget.
  for (const type of ["load", "pointerdown", "keydown"] as const)
    listen(type, () => setHandler?.call(realm, null));
}
