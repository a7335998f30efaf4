// What a widget lacks only because the chat is served over plain HTTP. Its model cannot know that.

import { crypto, DOMException, document, navigator, Uint8Array } from "../../builtins.ts";
import { copyByCommand } from "../../copy-command.ts";
import { patchValue } from "../../patch.ts";

export function provideClipboard(): void {
  if (navigator.clipboard) return;
  patchValue("navigator.clipboard", {
    async writeText(text: unknown): Promise<void> {
      if (!copyByCommand(document, `${text}`))
        throw new DOMException("Copying was refused.", "NotAllowedError");
    },
  });
}

/** A version 4 UUID. */
export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(31)).values();
  const digit = (kind: string): string => {
    const bits = (bytes.next().value ?? 0) & 15;
    return (kind === "x" ? bits : 8 | (bits & 3)).toString(16);
  };
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, digit);
}
