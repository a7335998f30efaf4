// What a replay must not do again, and what it cannot do, since no user is there.

import { document, HTMLElement, Promise, WeakSet } from "../builtins.ts";
import { guardedMarkup } from "../guards/connections.ts";
import { patchGetter, patchMethod } from "../patch.ts";
import type { Member } from "../patched.ts";
import { noteSound } from "../shims/pause.ts";
import { journal } from "./journal.ts";

const SOUNDS = [
  "AudioScheduledSourceNode.prototype.start",
  "AudioScheduledSourceNode.prototype.stop",
  "AudioBufferSourceNode.prototype.start",
] as const;

let focused: Element | undefined;

/** A replay never takes the real focus, but the widget may ask where it is. */
export function pretendFocus(target: Node): void {
  if (target instanceof HTMLElement) focused = target;
}

/** The patched method waits for a gesture in this document. */
const { focus } = HTMLElement.prototype;

/** Gives the real focus to where the replay left it. */
export function focusAsLeft(): void {
  if (focused?.isConnected) focus.call(focused, { preventScroll: true });
}

export function holdEffects(): void {
  const hold = (member: Member, result?: unknown): void =>
    patchMethod(member, (_, given, original) => (journal.isHolding ? result : original(...given)));
  const done = Promise.resolve();
  hold("Clipboard.prototype.write", done);
  hold("Clipboard.prototype.writeText", done);
  hold("Element.prototype.setPointerCapture");
  hold("Element.prototype.releasePointerCapture");
  patchMethod("Document.prototype.execCommand", (_, given, original) => {
    const [command, value] = [`${given[0]}`, given[2] ?? ""];
    // Dialogs are allowed, so this would open the browser's print preview.
    if (/^print$/i.test(command)) return false;
    return (
      journal.isHolding ||
      original(command, given[1], /^insertHTML$/i.test(command) ? guardedMarkup(value) : value)
    );
  });
  hold("HTMLMediaElement.prototype.play", done);
  hold("SpeechSynthesis.prototype.speak");
  // A sound that was never started would throw when it is stopped.
  const silenced = new WeakSet<object>();
  for (const member of SOUNDS) {
    patchMethod(member, (node, given, original) => {
      if (journal.isHolding) silenced.add(node);
      else noteSound();
      return silenced.has(node) ? undefined : original(...given);
    });
  }
  patchGetter("document.activeElement", () =>
    journal.isReplaying && focused?.isConnected ? focused : document.activeElement,
  );
}
