// "Ask about a part".
//
// Threat: a widget would like to write the question, or read it. The pointer and the keys go to a
// cover and a field in the card, so the widget gets no event, and learns only where the user points.

import { QUESTION_UNITS } from "#generated/limits.ts";
import type { WidgetPart } from "#generated/wire.ts";
import type { InlayWidget } from "../element/types.ts";
import type { PickRequest } from "../widget/protocol.ts";
import { boxOf, make } from "./dom.ts";
import { pick } from "./frame.ts";
import { savedFieldsOf } from "./saved-fields.ts";
import { wordsFor } from "./words.ts";

const NAME_LENGTH = 80;
const STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
};

const open = new WeakMap<InlayWidget, Pointing>();

function nameOf({ kind, text, row, column, series, value }: WidgetPart): string {
  const name = [series, row, column, text, value].filter(Boolean).join(" · ") || kind;
  return name.length > NAME_LENGTH ? `${name.slice(0, NAME_LENGTH).toWellFormed()}…` : name;
}

class Pointing {
  readonly #card: InlayWidget;
  readonly #words: ReturnType<typeof wordsFor>;
  readonly #mark = make("div", { className: "mark", hidden: true });
  readonly #cover = make("div", { className: "cover", tabIndex: 0, role: "application" }, this.#mark);
  readonly #says = make("p");
  readonly #field = make("input", { maxLength: QUESTION_UNITS, hidden: true, enterKeyHint: "send" });
  readonly #send = make("button", { type: "button", className: "chip", hidden: true });
  readonly #bar = make("div", { className: "notice asking" }, this.#says, this.#field, this.#send);
  /** One question to the frame at a time, in order. */
  #asking = Promise.resolve();
  #hover: PickRequest | undefined;
  #index: number | undefined;
  #marked: WidgetPart | undefined;
  #chosen: WidgetPart | undefined;

  constructor(card: InlayWidget) {
    [this.#card, this.#words] = [card, wordsFor(card)];
    const [cover, field, words] = [this.#cover, this.#field, this.#words];
    const at = ({ offsetX, offsetY }: MouseEvent): PickRequest => ({ kind: "part", at: [offsetX, offsetY] });
    cover.onpointermove = (event): void => this.#follow(at(event));
    cover.onclick = (event): void => {
      const request = at(event);
      this.#next(async () => (await this.#show(request)) && this.#choose());
    };
    cover.onkeydown = (event): void => this.#steer(event);
    field.onkeydown = (event): void => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      void this.#ask();
    };
    this.#send.onclick = (): void => void this.#ask();
    for (const box of [cover, this.#bar]) box.addEventListener("keydown", (event) => this.#escape(event));

    cover.ariaLabel = words.parts;
    field.ariaLabel = field.placeholder = words.question;
    this.#send.append(words.send);
    this.#says.append(words.choose);
    this.#bar.append(
      make("button", { type: "button", className: "chip", onclick: () => this.close() }, words.cancel),
    );
    card.shadowRoot?.querySelector(".asked")?.remove();
    boxOf(card, "stage")?.append(cover);
    boxOf(card, "notices")?.append(this.#bar);
    cover.focus({ preventScroll: true });
  }

  get isShown(): boolean {
    return this.#cover.isConnected;
  }

  close(): void {
    this.#cover.remove();
    this.#bar.remove();
    this.#card.shadowRoot?.querySelector<HTMLElement>(".tools button")?.focus({ preventScroll: true });
  }

  #escape(event: KeyboardEvent): void {
    if (event.key !== "Escape" || event.isComposing) return;
    event.stopPropagation();
    this.close();
  }

  #next(task: () => Promise<unknown>): void {
    this.#asking = this.#asking.then(task).then(() => undefined);
  }

  /** Only the latest position matters, and none does once a part is chosen. */
  #follow(request: PickRequest): void {
    const isWaiting = this.#hover !== undefined;
    this.#hover = request;
    if (isWaiting) return;
    this.#next(async () => {
      const latest = this.#hover;
      this.#hover = undefined;
      if (latest && !this.#chosen) await this.#show(latest);
    });
  }

  #steer(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (!step && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    this.#next(async () => {
      if (!step && this.#marked) return this.#choose();
      const index = this.#index === undefined ? Math.min(step ?? 0, 0) : this.#index + (step ?? 0);
      if (!(await this.#show({ kind: "part", index })) || !this.#marked) return;
      this.#mark.scrollIntoView({ block: "nearest" });
      this.#says.replaceChildren(make("bdi", {}, nameOf(this.#marked)));
      if (this.#chosen) this.#name(this.#marked);
    });
  }

  async #show(request: PickRequest): Promise<boolean> {
    const picked = await pick(this.#card, request);
    if (!picked) return false;
    const [left, top, width, height] = picked.box.map((figure) => `${figure}px`);
    Object.assign(this.#mark.style, { left, top, width, height });
    [this.#mark.hidden, this.#marked] = [false, picked.part];
    if (!request.at) this.#index = picked.index;
    return true;
  }

  #name(part: WidgetPart): void {
    this.#chosen = part;
    this.#says.replaceChildren(`${this.#words.about} `, make("bdi", {}, nameOf(part)));
  }

  #choose(): void {
    if (!this.#marked) return;
    this.#name(this.#marked);
    this.#field.hidden = this.#send.hidden = false;
    this.#field.focus();
  }

  /** A question that is refused stays in its field. */
  async #ask(): Promise<void> {
    const [card, part, question] = [this.#card, this.#chosen, this.#field.value.trim()];
    if (!part || !question || this.#send.disabled) return;
    this.#send.disabled = true;
    try {
      const resultSeq = card.accepted?.resultSeq;
      if (resultSeq === undefined) throw new Error(this.#words.unstored);
      const isKept = savedFieldsOf(card).isPrivate && /^(input|select|textarea)$/.test(part.kind);
      await card.remote?.ask?.({ resultSeq, question, part: isKept ? { ...part, value: "" } : part });
      this.close();
      const sent = make(
        "p",
        { className: "footer asked", role: "status" },
        `${this.#words.sent} `,
        make("bdi", {}, question),
      );
      boxOf(card, "body")?.append(sent);
    } catch (error) {
      this.#says.replaceChildren(`${this.#words.unsent} ${(error as Error).message}`);
      this.#send.disabled = false;
    }
  }
}

export function togglePointing(card: InlayWidget): void {
  const pointing = open.get(card);
  if (pointing?.isShown) pointing.close();
  else open.set(card, new Pointing(card));
}
