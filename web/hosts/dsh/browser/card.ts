// Keeps one `<inlay-widget>` in step with one call.

import { EDIT_TOOL, SOURCE_KEYS } from "#generated/limits.ts";
import type { Remote } from "#generated/remote.ts";
import type { EarlierCall, Queued } from "#generated/wire.ts";
import type { InlayWidget, WidgetReport } from "../../../element/types.ts";
import { startingFrom, type VersionRecords } from "../../widget-id.ts";
import { FRAME_PATH } from "../dsh.ts";
import { markOf, recordId, recordIdByCall } from "../record-ids.ts";
import { decoded, type WidgetCall } from "../step.ts";
import { inheritRecord, noteShown } from "./inherit.ts";
import { ValueSender } from "./values.ts";
import { type Attributes, onSettings, settings, watch } from "./watching.ts";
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

type Drawing = Awaited<ReturnType<Remote["drawing"]>> & { versions?: VersionRecords[] };

/** A call that is still streaming has no place in the log yet. One that was cut takes its step's. */
function widgetIdOf({ sessionId, call, endSeq, isInRow }: CardState): string | undefined {
  if (isInRow) return recordIdByCall(sessionId, call.id);
  if (call.callSeq !== undefined) return recordId(sessionId, call.callSeq);
  return endSeq === undefined ? undefined : recordId(sessionId, `${endSeq}.${call.index}`);
}

/** Every card on the page by session and call seq, and those that have been replaced. */
const cards = new Map<string, InlayWidget>();
const replaced = new Set<string>();

function configure(card: InlayWidget, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false) card.removeAttribute(name);
    else if (card.getAttribute(name) !== String(value)) card.setAttribute(name, String(value));
  }
}

async function queued(answer: Promise<Queued>): Promise<{ queued: true; waits?: boolean }> {
  const { queued, waits, message } = await answer;
  if (!queued) throw new Error(message);
  return { queued, waits };
}

export function snapshotOf(tool: string, title: string | undefined, source: string | undefined): object {
  return { title, [SOURCE_KEYS[tool] ?? ""]: source };
}

export class CardDriver {
  readonly #parent: HTMLElement;
  readonly #remote: Remote;
  readonly #stopFollowing: () => void;
  #attributes: Attributes | undefined;
  #stopWatching: (() => void) | undefined;
  #state: CardState | undefined;
  #card: InlayWidget | undefined;
  #given = { callId: "", text: "" };
  #key = "";
  #isAsking = false;
  #drawing: Promise<Drawing> | undefined;
  #values: ValueSender | undefined;
  #holderId: string | undefined;
  #isAskingWhy = false;
  /** The call was seen before its result, so it is not history. */
  #isFresh = false;
  #inheriting: Promise<void> | undefined;
  #hasInherited = false;

  constructor(parent: HTMLElement, remote: Remote) {
    this.#parent = parent;
    this.#remote = remote;
    this.#stopFollowing = onSettings((attributes) => {
      const isFirst = !this.#attributes;
      this.#attributes = attributes;
      if (this.#card) configure(this.#card, attributes);
      if (isFirst && this.#state) this.show(this.#state);
    });
    settings(remote).catch((error) => {
      if (!this.#attributes) parent.replaceChildren(`${words().unloaded} ${error.message}`);
    });
  }

  show(state: CardState): void {
    const { sessionId, call, isOver } = state;
    this.#state = state;
    this.#isFresh ||= !call.result;
    this.#stopWatching ??= watch(this.#remote, sessionId, (holderId) => {
      this.#values?.catchUp(holderId !== this.#holderId);
      this.#holderId = holderId;
    });
    if (!this.#isRecordReady(state) || !this.#attributes) return;
    const card = this.#card ?? this.#create(state, this.#attributes);
    const widgetId = widgetIdOf(state);
    if (widgetId && widgetId !== card.getAttribute("widget-id")) {
      card.setAttribute("widget-id", widgetId);
      if (call.callSeq !== undefined && call.time !== undefined && !state.isInRow)
        noteShown(markOf(call.callSeq, call.time, call.id), widgetId);
    }

    // An edit's arguments are not a source.
    if (call.name !== EDIT_TOOL) this.#feed(card, state);
    this.#given = { callId: call.id, text: call.text };

    if (call.result?.isError) card.reject(call.result.text);
    else if (call.result) this.#accept(card, state);
    else if (isOver) this.#endUnrun(card, call);
    else if (call.callSeq !== undefined) this.#askIfAccepted(card, sessionId, call.id);
  }

  dispose(): void {
    if (cards.get(this.#key) === this.#card) cards.delete(this.#key);
    this.#state = undefined;
    this.#stopFollowing();
    this.#stopWatching?.();
    this.#parent.replaceChildren();
  }

  #feed(card: InlayWidget, { call, snapshot }: CardState): void {
    const given = this.#given;
    if (snapshot) card.update(snapshot);
    else if (call.id === given.callId && call.text.startsWith(given.text))
      card.push(call.text.slice(given.text.length));
    else {
      // A retry starts the call again, in the same frame.
      if (given.callId) card.update(snapshotOf(call.name, "", ""));
      card.push(call.text);
    }
  }

  /** A card reads its record once, so a stored call waits for what it inherits. */
  #isRecordReady({ sessionId, call, isInRow }: CardState): boolean {
    if (this.#hasInherited || this.#isFresh || isInRow || call.callSeq === undefined) return true;
    this.#inheriting ??= inheritRecord(this.#remote, sessionId, call.callSeq, call.id).then(() => {
      this.#hasInherited = true;
      if (this.#state) this.show(this.#state);
    });
    return false;
  }

  #create({ sessionId, call }: CardState, attributes: Attributes): InlayWidget {
    const card = document.createElement("inlay-widget");
    // dsh always says when a stream has ended.
    configure(card, {
      ...attributes,
      tool: call.name === EDIT_TOOL ? "show_widget" : call.name,
      "stall-ms": "0",
      "frame-url": FRAME_PATH,
    });
    card.remote = {
      sendPrompt: (request) => queued(this.#remote.sendPrompt(sessionId, request)),
      requestFix: (request) => queued(this.#remote.requestFix(sessionId, request)),
      ask: (request) => queued(this.#remote.ask(sessionId, request)),
    };
    let callSeq = -1;
    this.#values = new ValueSender(card, async (values) => {
      callSeq = this.#state?.call.callSeq ?? callSeq;
      // A card in a tool row knows no seq by which to give them.
      return callSeq >= 0 && this.#remote.values(sessionId, callSeq, values);
    });
    let isFirstReport = true;
    card.addEventListener("inlay-report", ({ detail }) => {
      this.#report(sessionId, detail, isFirstReport && !this.#isFresh).catch(() => undefined);
      isFirstReport = false;
    });
    this.#parent.replaceChildren(card);
    this.#card = card;
    return card;
  }

  async #report(sessionId: string, report: WidgetReport, isRedrawn: boolean): Promise<void> {
    const { call, isInRow } = this.#state ?? {};
    const callSeq = isInRow ? undefined : call?.callSeq;
    await this.#remote.report(sessionId, { callId: this.#given.callId, callSeq, isRedrawn, ...report });
  }

  /** Arguments that look whole, but are not JSON, may have been refused rather than cut. */
  async #endUnrun(card: InlayWidget, { id, name, text }: WidgetCall): Promise<void> {
    if (this.#isAskingWhy) return;
    this.#isAskingWhy = true;
    const isDoubtful = /}[\s`]*$/.test(text) && !decoded(text);
    const refusal = isDoubtful && (await this.#remote.refusalOf(name, text).catch(() => null));
    this.#isAskingWhy = false;
    if (this.#given.callId !== id) return;
    if (refusal) card.reject(refusal);
    else card.cut();
  }

  /** An earlier version's card may not be loaded, and so may have yet to inherit its record in a fork. */
  async #readDrawing({ sessionId, call, isInRow }: CardState): Promise<Drawing> {
    const drawing = await this.#remote.drawing(sessionId, call.id, call.callSeq ?? -1);
    const recordsOf = async ({ callSeq, callId, state }: EarlierCall): Promise<VersionRecords> => {
      if (isInRow) return { ids: [recordIdByCall(sessionId, callId ?? "")], state };
      const uncopied = await inheritRecord(this.#remote, sessionId, callSeq, callId ?? "");
      return { ids: [recordId(sessionId, callSeq), ...(uncopied ? [uncopied] : [])], state };
    };
    return { ...drawing, versions: await Promise.all((drawing.earlier ?? []).map(recordsOf)) };
  }

  async #accept(card: InlayWidget, shown: CardState): Promise<void> {
    const { sessionId, call } = shown;
    const isPlain = call.name !== EDIT_TOOL && !/"(data|replaces)\\?"\s*:/.test(call.text);
    this.#drawing ??= isPlain ? Promise.resolve({}) : this.#readDrawing(shown);
    try {
      const { args, edits, state, sources, earlier = [], versions = [] } = await this.#drawing;
      if (!this.#state || this.#state.call.result?.isError) return;
      const replaces = earlier[0]?.callSeq;
      const previous = replaces === undefined ? undefined : recordId(sessionId, replaces);
      if (args) card.update(args);
      const resultSeq = this.#state.call.result?.seq;
      const summary = args && Object(decoded(call.text)).summary;
      card.accept({ resultSeq, edits, summary, sources, ...startingFrom({ ids: [], state }, versions) });
      if (call.result) this.#takePlace(card, recordId(sessionId, call.callSeq ?? -1), previous);
    } catch (error) {
      this.#drawing = undefined;
      card.reject(`${words().unloaded} ${(error as Error).message}`);
    }
  }

  #takePlace(card: InlayWidget, key: string, previous: string | undefined): void {
    this.#key = key;
    cards.set(key, card);
    card.toggleAttribute("replaced", replaced.has(key));
    if (!previous) return;
    replaced.add(previous);
    cards.get(previous)?.toggleAttribute("replaced", true);
  }

  /** The receipt waits for the card's report, so the card must start before the result is stored. */
  async #askIfAccepted(card: InlayWidget, sessionId: string, callId: string): Promise<void> {
    if (this.#isAsking) return;
    this.#isAsking = true;
    const isPending = (): boolean =>
      this.#state !== undefined && !this.#state.call.result && !this.#state.isOver;
    try {
      while (isPending() && !(await this.#remote.accepted(sessionId, callId)));
      if (this.#state && isPending()) await this.#accept(card, this.#state);
    } catch {
      // The stored result settles the card instead.
    }
  }
}
