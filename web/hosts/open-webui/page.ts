// Our script in Open WebUI's page. `python/inlay_widget/open_webui/page.py` calls what it exports.

import "../../element/inlay.ts";
import type { WidgetReport } from "../../element/types.ts";
import { cardWidthIn } from "../card-width.ts";
import { isDelayed, limitWait } from "../report-wait.ts";
import { messageElement, rowsIn } from "./app.ts";
import { callAt, calls, keyOf, type Place } from "./calls.ts";
import { placeCards, placeSoon, watchPage } from "./placing.ts";
import type { CallRecord } from "./record.ts";
import { sent } from "./remote.ts";

type AtCall = Place & { callId: string };

function placeOf({ chatId, messageId }: Place): Place {
  return { chatId, messageId };
}

/** A page that was opened part-way through a call waits for the whole of it. */
export function stream(at: AtCall & { name: string; delta: string; isFirst: boolean }): void {
  (at.isFirst ? callAt(placeOf(at), at.callId, at.name) : calls.get(keyOf(at, at.callId)))?.push(at.delta);
  placeSoon();
}

export function accept(at: Place & { record: CallRecord }): void {
  callAt(placeOf(at), at.record.callId, at.record.name).accept(at.record);
  placeSoon();
}

export function refuse(at: AtCall & { reason: string }): void {
  const call = calls.get(keyOf(at, at.callId));
  call?.end(at.reason);
  // Later rows are other calls'.
  if (call) call.row ??= rowsIn(at.messageId).length - 1;
}

/** The reply has ended, or was stopped. */
export function end({ messageId }: Place): void {
  for (const call of calls.values()) if (call.place.messageId === messageId) call.end();
}

export function isThere({ messageId }: Place): boolean {
  return messageElement(messageId) !== null;
}

export async function report(at: AtCall): Promise<WidgetReport | "unplaced" | undefined> {
  const call = calls.get(keyOf(at, at.callId));
  if (!call) return undefined;
  placeCards();
  if (call.reports.length === 0) {
    const { promise, resolve } = Promise.withResolvers<void>();
    // A card that is still drawing is worth the wait, since the app keeps this page busy as a reply streams.
    const isWorthMore = (): boolean =>
      isDelayed(call.card) || (call.card?.isConnected === true && !document.hidden);
    const cancel = limitWait(undefined, isWorthMore, resolve);
    call.onReport = resolve;
    await promise;
    cancel();
  }
  return call.card?.isConnected ? call.reports[0] : "unplaced";
}

/** What may be due to the model with the message that has this text. */
export async function news({ chatId, text }: { chatId: string; text: string }): Promise<object> {
  const about = sent.get(text.trim()) ?? { sender: "user" };
  sent.delete(text.trim());
  const onShow = [...calls.values()].filter(
    ({ place, card }) => place.chatId === chatId && card?.isConnected,
  );
  const cards = onShow.map(async (call) => {
    const values = await call.card?.sharedValues().catch(() => undefined);
    const { record, reports, heard } = call;
    call.heard = reports.length;
    return { tag: record?.tag ?? null, reports: [...reports], heard, values };
  });
  const width = cardWidthIn([...document.querySelectorAll("#response-content-container")].at(-1));
  return { ...about, width, cards: await Promise.all(cards) };
}

watchPage();
// The browser may hold the app's own `loader.js`, from before the function was added, for days.
void fetch("/static/loader.js", { cache: "reload", credentials: "include" });
