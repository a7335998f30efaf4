// Keeps the Node half's copy of one card's values true, since it has no card to ask when the user sends.

import type { Remote } from "#generated/remote.ts";
import type { FieldValue, InlayWidget } from "../../../element/types.ts";

export class ValueSender {
  readonly #card: InlayWidget;
  readonly #send: (values: FieldValue[] | null) => ReturnType<Remote["values"]>;
  #queue: Promise<unknown> = Promise.resolve();
  #hasSent = false;
  #hasFailed = false;

  constructor(card: InlayWidget, send: (values: FieldValue[] | null) => ReturnType<Remote["values"]>) {
    [this.#card, this.#send] = [card, send];
    card.addEventListener("inlay-values", ({ detail }) =>
      this.#inOrder(async () => (detail.isShared ? detail.values : undefined)),
    );
  }

  /** Call it whenever the Node half answers. It sends again what was lost on the way, or in a restart. */
  catchUp(hasRestarted: boolean): void {
    if (this.#hasSent && (hasRestarted || this.#hasFailed)) this.#inOrder(() => this.#card.sharedValues());
  }

  /** In order, so that values never arrive after their withdrawal. */
  #inOrder(read: () => Promise<FieldValue[] | undefined>): void {
    [this.#hasSent, this.#hasFailed] = [true, false];
    this.#queue = this.#queue
      .then(async () => this.#send((await read()) ?? null))
      .catch(() => {
        this.#hasFailed = true;
      });
  }
}
