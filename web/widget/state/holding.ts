// What a replay must not do again, and what it cannot do, since no user is there.

import { document, HTMLElement, Promise, Reflect, realm, WeakSet } from "../builtins.ts";
import { define, wrapMethod } from "../patch.ts";
import { journal } from "./journal.ts";

let focused: Element | undefined;

/** A replay never takes the real focus, but the widget may ask where it is. */
export function pretendFocus(target: Node): void {
  if (target instanceof HTMLElement) focused = target;
}

export function holdEffects(): void {
  const hold = (kind: string, name: string, result?: unknown): void => {
    const owner = Reflect.get(realm, kind)?.prototype;
    if (owner)
      wrapMethod(owner, name, (_, given, original) => (journal.isHolding ? result : original(...given)));
  };
  const done = Promise.resolve();
  for (const name of ["write", "writeText"]) hold("Clipboard", name, done);
  for (const name of ["setPointerCapture", "releasePointerCapture"]) hold("Element", name);
  hold("Document", "execCommand", true);
  hold("HTMLMediaElement", "play", done);
  hold("SpeechSynthesis", "speak");
  // A sound that was never started would throw when it is stopped.
  const silenced = new WeakSet<object>();
  for (const kind of ["AudioScheduledSourceNode", "AudioBufferSourceNode"]) {
    for (const name of ["start", "stop"]) {
      wrapMethod(Reflect.get(realm, kind)?.prototype ?? {}, name, (node, given, original) => {
        if (journal.isHolding) silenced.add(node);
        return silenced.has(node) ? undefined : original(...given);
      });
    }
  }
  define(realm.document, "activeElement", () =>
    journal.isReplaying && focused?.isConnected ? focused : document.activeElement,
  );
}
