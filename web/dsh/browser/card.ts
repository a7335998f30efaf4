// Keeps one `<inlay-widget>` in step with one call.

import { SOURCE_KEYS } from "#generated/limits.ts";
import type { Remote } from "#generated/remote.ts";
import type { Queued } from "#generated/wire.ts";
import type { InlayWidget } from "../../element/types.ts";
import { FILES_PATH } from "../dsh.ts";
import { recordId, recordIdByCall } from "../record-ids.ts";
import type { WidgetCall } from "../step.ts";
import { inheritRecord } from "./inherit.ts";
import { words } from "./words.ts";

export interface CardState {
  sessionId: string;
  call: WidgetCall;
  /** Where dsh gives decoded arguments in place of their text. */
  snapshot?: object;
  /** No more of the call will come. */
  isOver: boolean;
  /** The seq at which its step ended. */
  endSeq?: number;
  /** The card is in a tool row, which knows no call seq. */
  isInRow?: boolean;
}

/** A call that is still streaming has no place in the log yet. One that was cut takes its step's. */
function widgetIdOf({ sessionId, call, endSeq, isInRow }: CardState): string | undefined {
  if (isInRow) return recordIdByCall(sessionId, call.id);
  if (call.callSeq !== undefined) return recordId(sessionId, call.callSeq);
  return endSeq === undefined ? undefined : recordId(sessionId, `${endSeq}.${call.index}`);
}

/** Every card on the page by session and call seq, and those that have been replaced. */
const cards = new Map<string, InlayWidget>();
const replaced = new Set<string>();

let loading: Promise<Record<string, string | boolean>> | undefined;

/** Loads the element, and gives the attributes that the configuration asks for. */
function load(remote: Remote): Promise<Record<string, string | boolean>> {
  loading ??= Promise.all([
    remote.settings(),
    import(new URL(`${FILES_PATH}inlay.js`, document.baseURI).href),
  ]).then(([{ scripts, followUps, frameless }]) => ({ scripts, "follow-ups": followUps, frameless }));
  loading.catch(() => {
    loading = undefined;
  });
  return loading;
}

async function queued(answer: Promise<Queued>): Promise<{ queued: true }> {
  const { queued, message } = await answer;
  if (!queued) throw new Error(message);
  return { queued };
}

export function snapshotOf(tool: string, title: string | undefined, source: string | undefined): object {
  return { title, [SOURCE_KEYS[tool] ?? ""]: source };
}

export function decoded(text: string): { replaces?: unknown } | undefined {
  try {
    const args = JSON.parse(text);
    return typeof args === "object" && args !== null ? args : undefined;
  } catch {
    return undefined;
  }
}

export class CardDriver {
  readonly #parent: HTMLElement;
  readonly #remote: Remote;
  #attributes: Record<string, string | boolean> | undefined;
  #state: CardState | undefined;
  #card: InlayWidget | undefined;
  #given = { callId: "", text: "" };
  #key = "";
  #isAsking = false;
  #isSettled = false;
  /** The call was seen before its result, so it is not history. */
  #isFresh = false;
  #inheriting: Promise<void> | undefined;
  #hasInherited = false;

  constructor(parent: HTMLElement, remote: Remote) {
    this.#parent = parent;
    this.#remote = remote;
    load(remote).then(
      (attributes) => {
        this.#attributes = attributes;
        if (this.#state) this.show(this.#state);
      },
      (error) => parent.replaceChildren(`${words().unloaded} ${error.message}`),
    );
  }

  show(state: CardState): void {
    const { sessionId, call, snapshot, isOver } = state;
    this.#state = state;
    this.#isFresh ||= !call.result;
    if (!this.#isRecordReady(state) || !this.#attributes) return;
    const card = this.#card ?? this.#create(state, this.#attributes);
    const widgetId = widgetIdOf(state);
    if (widgetId) card.setAttribute("widget-id", widgetId);

    const given = this.#given;
    if (snapshot) card.update(snapshot);
    else if (call.id === given.callId && call.text.startsWith(given.text))
      card.push(call.text.slice(given.text.length));
    else {
      // A retry starts the call again, in the same frame.
      if (given.callId) card.update(snapshotOf(call.name, "", ""));
      card.push(call.text);
    }
    this.#given = { callId: call.id, text: call.text };

    if (call.result?.isError) card.reject(call.result.text);
    else if (call.result) this.#settle(card, state, call.result.seq);
    else if (isOver) card.cut();
    else if (call.callSeq !== undefined) this.#askIfAccepted(card, sessionId, call.id);
  }

  dispose(): void {
    if (cards.get(this.#key) === this.#card) cards.delete(this.#key);
    this.#state = undefined;
    this.#parent.replaceChildren();
  }

  /** A card reads its record once, so a stored call waits for what it inherits. */
  #isRecordReady({ sessionId, call, isInRow }: CardState): boolean {
    if (this.#hasInherited || this.#isFresh || isInRow || call.callSeq === undefined) return true;
    this.#inheriting ??= inheritRecord(this.#remote, sessionId, call.callSeq, call.id)
      .catch(() => undefined)
      .then(() => {
        this.#hasInherited = true;
        if (this.#state) this.show(this.#state);
      });
    return false;
  }

  #create({ sessionId, call }: CardState, attributes: Record<string, string | boolean>): InlayWidget {
    const card = document.createElement("inlay-widget");
    // dsh always says when a stream has ended.
    for (const [name, value] of Object.entries<string | boolean>({
      ...attributes,
      tool: call.name,
      "stall-ms": "0",
    })) {
      if (value !== false) card.setAttribute(name, String(value));
    }
    card.remote = {
      sendPrompt: (request) => queued(this.#remote.sendPrompt(sessionId, request)),
      requestFix: (request) => queued(this.#remote.requestFix(sessionId, request)),
    };
    let isFirstReport = true;
    card.addEventListener("inlay-report", ({ detail }) => {
      const isHistory = isFirstReport && !this.#isFresh;
      isFirstReport = false;
      if (!isHistory)
        this.#remote.report(sessionId, { callId: this.#given.callId, ...detail }).catch(() => undefined);
    });
    this.#card = this.#parent.appendChild(card);
    return card;
  }

  #settle(card: InlayWidget, { sessionId, call }: CardState, resultSeq: number): void {
    card.accept({ resultSeq });
    this.#key = `${sessionId}/${call.callSeq}`;
    cards.set(this.#key, card);
    card.toggleAttribute("replaced", replaced.has(this.#key));
    this.#markReplaced(sessionId, call);
  }

  /** The host says which call an id names. Without an answer, the old card just stays open. */
  async #markReplaced(sessionId: string, call: WidgetCall): Promise<void> {
    if (this.#isSettled) return;
    this.#isSettled = true;
    const id = decoded(call.text)?.replaces;
    const callSeq = typeof id === "string" ? await this.#remote.callSeqOf(id).catch(() => null) : null;
    if (callSeq === null) return;
    replaced.add(`${sessionId}/${callSeq}`);
    cards.get(`${sessionId}/${callSeq}`)?.toggleAttribute("replaced", true);
  }

  /** The receipt waits for the card's report, so the card must start before the result is stored. */
  async #askIfAccepted(card: InlayWidget, sessionId: string, callId: string): Promise<void> {
    if (this.#isAsking) return;
    this.#isAsking = true;
    const isPending = (): boolean =>
      this.#state !== undefined && !this.#state.call.result && !this.#state.isOver;
    try {
      while (isPending() && !(await this.#remote.accepted(sessionId, callId)));
      if (isPending()) card.accept();
    } catch {
      // The stored result settles the card instead.
    }
  }
}
