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
    const followUp = { id: ++lastId, text: excerpt(text ?? "", FRAME_MESSAGE_UNITS / 8), gesture: null };
    if (sendWithinBudget({ followUp })) waiting.set(followUp.id, resolve);
    else resolve({ queued: false, reason: "The widget is sending too many messages." });
  }).catch((error) => ({ queued: false, reason: String(error) }));
}

export function answerFollowUp({ id, queued, reason }: Extract<ToFrame, { type: "follow-up-result" }>): void {
  waiting.get(id)?.(reason === null ? { queued } : { queued, reason });
  waiting.delete(id);
}

export function provideFollowUps(): void {
  Object.assign(window, { dshWidget: { sendPrompt }, sendPrompt, __widgetSendMessage: sendPrompt });
}

/** A frame cannot wait for an answer, so it gives the one that lets the user's action go ahead. */
export function provideDialogs(): void {
  window.alert = (message: unknown = ""): void => void sendWithinBudget({ alert: excerpt(message) });
  window.confirm = (message = ""): boolean => {
    sendWithinBudget({ confirm: excerpt(message) });
    return true;
  };
  window.prompt = (message = "", initial): string | null => {
    sendWithinBudget({ prompt: excerpt(message) });
    return initial === undefined ? null : String(initial);
  };
}
