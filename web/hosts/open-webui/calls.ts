// The widget calls that this page knows of, and the card of each.

import { EDIT_TOOL } from "#generated/limits.ts";
import type { InlayWidget, WidgetReport } from "../../element/types.ts";
import { startingFrom } from "../widget-id.ts";
import { userId } from "./app.ts";
import { type CallRecord, newCard, settle } from "./record.ts";
import { remoteFor } from "./remote.ts";

export interface Place {
  chatId: string;
  messageId: string;
}

export class Call {
  readonly place: Place;
  readonly name: string;
  /** A shared copy starts from nobody's work, and cannot be written in. */
  readonly #isShared: boolean;
  /** Which of its message's rows it is in. While it streams, that is the last. */
  row: number | undefined;
  record: CallRecord | undefined;
  card: InlayWidget | undefined;
  isOver = false;
  readonly reports: WidgetReport[] = [];
  /** How many of them the server has had. */
  heard = 0;
  onReport: (() => void) | undefined;
  #text = "";
  #refusal: string | undefined;

  constructor(place: Place, name: string, isShared = false) {
    [this.place, this.name, this.#isShared] = [place, name, isShared];
  }

  /** An edit's arguments are not a source, so until it is accepted it has nothing to show. */
  get hasCard(): boolean {
    return this.record !== undefined || (this.name !== EDIT_TOOL && this.#text !== "");
  }

  push(delta: string): void {
    if (this.isOver || this.name === EDIT_TOOL) return;
    this.#text += delta;
    this.card?.push(delta);
  }

  /** With no reason, it was cut. */
  end(refusal?: string): void {
    if (this.isOver) return;
    [this.isOver, this.#refusal] = [true, refusal];
    this.#showEnd();
  }

  accept(record: CallRecord): void {
    if (this.record) return;
    [this.isOver, this.record] = [true, record];
    if (!record.arguments.startsWith(this.#text)) {
      this.card?.remove();
      [this.card, this.#text] = [undefined, ""];
    }
    this.#showEnd();
  }

  makeCard(): InlayWidget {
    const card = newCard();
    card.style.margin = "8px 0";
    card.toggleAttribute("shares-values", !this.#isShared);
    if (!this.#isShared) card.remote = remoteFor(this.place, card);
    card.addEventListener("inlay-report", ({ detail }) => {
      this.reports.push(detail);
      this.onReport?.();
    });
    this.card = card;
    if (this.#text) card.push(this.#text);
    if (this.isOver) this.#showEnd();
    return card;
  }

  #showEnd(): void {
    if (this.card && this.record) this.#settle(this.card, this.record);
    else if (this.#refusal === undefined) this.card?.cut();
    else this.card?.reject(this.#refusal);
  }

  #settle(card: InlayWidget, record: CallRecord): void {
    const { chatId } = this.place;
    const inChat = (chat: string, tag: string): string => `${userId()}/${chat}/${tag}`;
    /** A copy of a chat starts from the work in the original. */
    const idsOf = (tag: string | null): string[] => {
      const madeIn = this.#isShared ? chatId : (recordTagged(chatId, tag)?.chat ?? chatId);
      return tag ? [...new Set([chatId, madeIn])].map((chat) => inChat(chat, tag)) : [];
    };
    const [own = "", ...inherited] = idsOf(record.tag);
    const earlier = record.earlier.map(({ tag, state }) => ({ ids: idsOf(tag), state }));
    const sources = record.sources ?? recordTagged(chatId, record.dataTag)?.sources ?? undefined;
    card.setAttribute("widget-id", own);
    const origins = startingFrom({ ids: inherited, state: record.outcome.state }, earlier);
    settle(card, record, this.#text.length, { sources, ...origins });
  }
}

/** In the order that they were made. */
export const calls = new Map<string, Call>();

export function keyOf({ chatId, messageId }: Place, callId: string): string {
  return JSON.stringify([chatId, messageId, callId]);
}

export function callAt(place: Place, callId: string, name: string, isShared?: boolean): Call {
  const call = calls.get(keyOf(place, callId)) ?? new Call(place, name, isShared);
  calls.set(keyOf(place, callId), call);
  return call;
}

function recordTagged(chatId: string, tag: string | null): CallRecord | undefined {
  return [...calls.values()].find(({ place, record }) => place.chatId === chatId && record?.tag === tag)
    ?.record;
}
