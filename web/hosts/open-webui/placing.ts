// Keeps each card under its call's row, as the app draws its messages and draws them again.

import {
  callsIn,
  embedFrames,
  messageElement,
  messageIdOf,
  openChat,
  rowsIn,
  type StoredMessage,
  storedMessages,
  userId,
} from "./app.ts";
import { type Call, callAt, calls } from "./calls.ts";
import { recordIn } from "./record.ts";

const DRAWING_TOOL = "show_widget";

/** The user and the stored chat that `calls` are of, and whether that chat has been read. */
let shown = { name: "", isRead: true };
let user = userId();
let isDue = false;

function takeStored(message: StoredMessage, chatId: string, isShared: boolean): void {
  const place = { chatId, messageId: message.id };
  const results = message.output?.filter(({ type }) => type === "function_call_output") ?? [];
  for (const [{ call_id = "", name, arguments: text = "" }, row] of callsIn(message)) {
    const result = results.find((each) => each.call_id === call_id);
    const record = recordIn(result?.embeds?.[0]);
    const wasCut = !result && message.done && name === DRAWING_TOOL;
    if (!record && !wasCut) continue;
    const call = callAt(place, record?.callId ?? call_id, record?.name ?? DRAWING_TOOL, isShared);
    call.row ??= row;
    if (record) call.accept(record);
    else if (!call.hasCard) call.push(text);
    call.end();
  }
}

function forget(isGone: (call: Call) => boolean): void {
  for (const [key, call] of [...calls].filter(([, call]) => isGone(call))) {
    call.card?.remove();
    calls.delete(key);
  }
}

/** An edit needs the records before it, and the app draws only a long chat's last messages. */
function readChatIfNew(): void {
  if (user !== userId()) forget(() => true);
  user = userId();
  const chat = openChat();
  const name = `${user} ${chat?.id}`;
  if (name === shown.name) return;
  const reading = { name, isRead: !chat };
  shown = reading;
  forget(({ place }) => !messageElement(place.messageId) || (chat !== undefined && place.chatId !== chat.id));
  if (!chat) return;
  storedMessages(chat.id, chat.isShared)
    .then((messages) => {
      if (shown === reading) for (const each of messages) takeStored(each, chat.id, chat.isShared);
    })
    // Its embeds still hold their records.
    .catch(() => undefined)
    .finally(() => {
      reading.isRead = true;
      placeSoon();
    });
}

/** This runs before the frame can load, so no widget runs twice. One that is in no row is left to draw its own card. */
function takeEmbeds(): void {
  for (const frame of embedFrames()) {
    const [record, messageId] = [recordIn(frame.srcdoc), messageIdOf(frame)];
    const row = record ? rowsIn(messageId).findIndex((each) => each.contains(frame)) : -1;
    if (!record || row < 0) continue;
    frame.remove();
    const call = callAt({ chatId: openChat()?.id ?? record.chat, messageId }, record.callId, record.name);
    call.row = row;
    call.accept(record);
  }
}

export function placeCards(): void {
  isDue = false;
  const onShow = [...calls.values()].filter(({ place }) => messageElement(place.messageId));
  const replaced = new Set(onShow.map(({ record }) => record?.earlier[0]?.tag ?? undefined));
  const lastUnder = new Map<Element, Element>();
  for (const call of calls.values()) {
    const rows = rowsIn(call.place.messageId);
    const row = rows.at(call.row ?? -1);
    if (!row || !call.hasCard || !(call.card || shown.isRead)) {
      call.card?.remove();
      continue;
    }
    const card = call.card ?? call.makeCard();
    card.toggleAttribute("replaced", call.record !== undefined && replaced.has(call.record.tag));
    const previous = lastUnder.get(row) ?? row;
    if (previous.nextElementSibling !== card) previous.after(card);
    lastUnder.set(row, card);
  }
}

export function placeSoon(): void {
  if (!isDue) setTimeout(placeCards);
  isDue = true;
}

export function watchPage(): void {
  const look = (): void => {
    readChatIfNew();
    takeEmbeds();
    if (calls.size > 0) placeSoon();
  };
  new MutationObserver(look).observe(document.body, {
    childList: true,
    subtree: true,
    attributeFilter: ["srcdoc"],
  });
  look();
}
