// `alert`, `confirm` and `prompt`, which a sandboxed frame ignores. The card shows their text.

import { realm, String } from "../builtins.ts";
import { excerpt, sendWithinBudget } from "../channel.ts";

/** A frame cannot wait for an answer, so it gives the one that lets the user's action go ahead. */
export function provideDialogs(): void {
  realm.alert = (message: unknown = ""): void =>
    void sendWithinBudget({ type: "dialog", kind: "alert", text: excerpt(message) });
  realm.confirm = (message = ""): boolean => {
    sendWithinBudget({ type: "dialog", kind: "confirm", text: excerpt(message) });
    return true;
  };
  realm.prompt = (message = "", initial): string | null => {
    sendWithinBudget({ type: "dialog", kind: "prompt", text: excerpt(message) });
    return initial === undefined ? null : String(initial);
  };
}
