// Follows one tool call, from the host's notifications and the server's answers.

import type { EditedArguments } from "#generated/wire.ts";
import { META_KEY, type Stored, type StoredWidget } from "../wire.ts";
import { on, type Result, textOf } from "./bridge.ts";
import { ask } from "./server.ts";
import { words } from "./words.ts";

export interface Follower {
  update(args: object): void;
  accept(widget: StoredWidget, summary?: string): void;
  reject(message: string): void;
  cut(): void;
}

/** One host holds back the whole input until the result, so a pause in partial input may be its end. */
const PAUSE_MS = 400;
/** A reopened chat gives the result right after the input. */
const FIRST_TRY_MS = 50;
/** Well within the time for which a call waits for its view. */
const LONGEST_RETRY_MS = 2000;
/** The user may take this long to approve the call. */
const SEEKING_MS = 600_000;

export function followCall(follower: Follower): void {
  let args: Record<string, unknown> = {};
  let accepted: StoredWidget | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** Each notification outdates what was asked before it. */
  let turn = 0;

  const isEdit = (): boolean => !("widget_code" in args) && ("edits" in args || "id" in args);

  function accept(stored: Stored): void {
    if (accepted?.resultSeq === stored.resultSeq) return;
    const hasData = Object.keys(args.data ?? {}).length > 0;
    if ((isEdit() && !stored.args) || (hasData && !stored.sources)) follower.reject(words().lost);
    else {
      accepted = { ...stored, args: stored.args ?? (args as EditedArguments) };
      follower.accept(accepted, isEdit() ? (args.summary as string) : undefined);
    }
  }

  function stop(): number {
    clearTimeout(timer);
    return ++turn;
  }

  /** Input does not promise that the call was approved. Only the server knows, and scripts wait for it. */
  function seek(waitMs: number, untilMs = performance.now() + SEEKING_MS): void {
    const asked = stop();
    timer = setTimeout(async () => {
      const stored = await ask("join", { args }).catch(() => undefined);
      if (stored && !accepted) accept(stored);
      else if (stored === null && asked === turn && performance.now() < untilMs)
        seek(Math.min(2 * waitMs, LONGEST_RETRY_MS), untilMs);
    }, waitMs);
  }

  function take(given: Record<string, unknown> | undefined, waitMs: number): void {
    if (accepted) return;
    args = given ?? {};
    if (!isEdit()) follower.update(args);
    seek(waitMs);
  }

  on("ui/notifications/tool-input-partial", (params) => {
    // So the server knows that this call is worth waiting for, though an earlier view came late.
    if (turn === 0) ask("join", {}).catch(() => undefined);
    take(params.arguments, PAUSE_MS);
  });
  on("ui/notifications/tool-input", (params) => take(params.arguments, FIRST_TRY_MS));
  on("ui/notifications/tool-cancelled", () => {
    stop();
    if (!accepted) follower.cut();
  });
  on("ui/notifications/tool-result", async (result) => {
    stop();
    const receipt = textOf(result as Result);
    if (result.isError) return follower.reject(receipt);
    const stored =
      (result._meta?.[META_KEY] as Stored | undefined) ??
      accepted ??
      (await ask("recall", { receipt }).catch(() => null));
    if (stored) accept(stored);
    else follower.reject(words().lost);
  });
}
