// The ways in which a widget speaks to the user and to the model.

import { FRAME_MESSAGE_UNITS } from "#generated/limits.ts";
import type { ToFrame } from "#generated/wire.ts";
import { excerpt, sendWithinBudget } from "./channel.ts";
import { isRestoring } from "./state.ts";

interface FollowUpResult {
  queued: boolean;
  reason?: string;
}

const waiting = new Map<number, (result: FollowUpResult) => void>();
let lastId = 0;

function sendPrompt(text: unknown): Promise<FollowUpResult> {
  return new Promise<FollowUpResult>((resolve) => {
    if (isRestoring()) return resolve({ queued: false, reason: "Saved values were being restored." });
    // Far past the card's limit, yet small enough to reach it and be refused by name.
    const followUp = { request: ++lastId, text: excerpt(text ?? "", FRAME_MESSAGE_UNITS / 8), gesture: null };
    if (sendWithinBudget({ type: "follow-up", ...followUp })) waiting.set(followUp.request, resolve);
    else resolve({ queued: false, reason: "The widget is sending too many messages." });
  }).catch((error) => ({ queued: false, reason: String(error) }));
}

export function answerFollowUp({
  request,
  queued,
  reason,
}: Extract<ToFrame, { type: "follow-up-result" }>): void {
  waiting.get(request)?.(reason === null ? { queued } : { queued, reason });
  waiting.delete(request);
}

export function provideFollowUps(): void {
  Object.assign(window, { dshWidget: { sendPrompt }, sendPrompt, __widgetSendMessage: sendPrompt });
}

/** A frame cannot wait for an answer, so it gives the one that lets the user's action go ahead. */
export function provideDialogs(): void {
  window.alert = (message: unknown = ""): void =>
    void sendWithinBudget({ type: "dialog", kind: "alert", text: excerpt(message) });
  window.confirm = (message = ""): boolean => {
    sendWithinBudget({ type: "dialog", kind: "confirm", text: excerpt(message) });
    return true;
  };
  window.prompt = (message = "", initial): string | null => {
    sendWithinBudget({ type: "dialog", kind: "prompt", text: excerpt(message) });
    return initial === undefined ? null : String(initial);
  };
}
