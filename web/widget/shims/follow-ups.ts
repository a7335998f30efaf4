// How a widget speaks to the model.

import { FRAME_MESSAGE_UNITS } from "#generated/limits.ts";
import type { ToFrame } from "#generated/wire.ts";
import { Map, Promise, String } from "../builtins.ts";
import { excerpt, sendWithinBudget } from "../channel.ts";
import { patchValue } from "../patch.ts";
import { INCIDENTAL, journal, type Step } from "../replay/journal.ts";
import { record } from "../replay/recorder.ts";

interface FollowUpResult {
  queued: boolean;
  reason?: string;
}

const waiting = new Map<number, (result: FollowUpResult) => void>();
let lastId = 0;

function sendPrompt(text: unknown): Promise<FollowUpResult> {
  return new Promise<FollowUpResult>((resolve) => {
    // Far past the card's limit, yet small enough to reach it and be refused by name.
    const followUp = { request: ++lastId, text: excerpt(text ?? "", FRAME_MESSAGE_UNITS / 8), gesture: null };
    // A replay gives the answer that the user got.
    if (journal.isReplaying && journal.isHolding) waiting.set(followUp.request, resolve);
    else if (journal.isHolding) resolve({ queued: false, reason: "Saved values were being restored." });
    else if (sendWithinBudget({ type: "follow-up", ...followUp })) waiting.set(followUp.request, resolve);
    else resolve({ queued: false, reason: "The widget is sending too many messages." });
  }).catch((error) => ({ queued: false, reason: String(error) }));
}

type Result = Extract<ToFrame, { type: "follow-up-result" }>;

export function answerFollowUp(result: Result): void {
  settle(record({ type: "follow-up", weight: INCIDENTAL, value: result }).value as Result);
}

export function replayFollowUp({ value }: Step): void {
  settle(value as Result);
}

function settle({ request, queued, reason }: Result): void {
  waiting.get(request)?.(reason === null ? { queued } : { queued, reason });
  waiting.delete(request);
}

export function provideFollowUps(): void {
  patchValue("sendPrompt", sendPrompt);
  patchValue("dshWidget", { sendPrompt });
  patchValue("__widgetSendMessage", sendPrompt);
}
