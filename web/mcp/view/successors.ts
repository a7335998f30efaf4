// Tells a view that a later widget has replaced its own. It works where the host gives views one origin.

import type { Stored } from "../wire.ts";

export function watchForSuccessor({ resultSeq, replaces }: Stored, onReplaced: () => void): void {
  const channel = new BroadcastChannel("inlay");
  const announce = (): void => channel.postMessage({ resultSeq, replaces });
  channel.onmessage = ({ data }): void => {
    if (data?.replaces === resultSeq) onReplaced();
    // A reopened chat may mount its views in any order.
    else if (replaces !== undefined && data?.resultSeq === replaces) announce();
  };
  announce();
}
