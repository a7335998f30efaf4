// A card's follow-ups and questions. The server admits and words each, and the app's composer sends it.

import type { AskRequest, Sender } from "#generated/wire.ts";
import type { WidgetRemote } from "../../element/types.ts";
import { request } from "./app.ts";
import { checkComposer, submit } from "./composer.ts";

export interface Sent {
  sender: Sender;
  /** For a question: the part that it is about. */
  note?: AskRequest;
}

/** By its text, until the server asks about that message. The app may hold one back behind a running reply. */
export const sent = new Map<string, Sent>();

export function remoteFor(place: object, card: Element): WidgetRemote {
  async function send(kind: string, asked: object, about: Sent): Promise<{ queued: true }> {
    checkComposer(card);
    const { text } = await request<{ text: string }>(`/inlay/admit/${kind}`, { ...place, request: asked });
    sent.set(text.trim(), about);
    void submit(text);
    return { queued: true };
  }
  return {
    sendPrompt: (asked) => send("follow_up", asked, { sender: "widget" }),
    requestFix: (asked) => send("fix", asked, { sender: "user" }),
    ask: (asked) => send("ask", asked, { sender: "user", note: asked }),
  };
}
