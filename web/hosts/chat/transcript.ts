// What a chat has put into the page, so that it can take a reply, or all of it, out again.

import type { Shown } from "../../../generated/wire.ts";
import { languageOf } from "../../element/language.ts";
import { cardWidthIn } from "../card-width.ts";
import { bubbleOf } from "../words.ts";
import type { ChatOptions } from "./options.ts";

type Options = Pick<ChatOptions, "into" | "onMessage">;

export class Transcript {
  readonly #options: Options;
  readonly #elements: Element[] = [];
  /** How many of them came before the last reply. */
  #beforeReply = 0;

  constructor(options: Options) {
    this.#options = options;
  }

  readonly add = (element: Element): void => void this.#elements.push(element);

  showMessage(shown: Shown): void {
    this.#say(bubbleOf(shown, this.#near()), "user", shown.widget === null ? "user" : "widget");
    this.#beforeReply = this.#elements.length;
  }

  showError(error: { en: string; zh: string }): void {
    const near = this.#near();
    this.#say(error[near ? languageOf(near) : "en"], "error");
  }

  cardWidth(): number {
    return cardWidthIn(this.#near());
  }

  /** Gives the elements that it removed. */
  removeReply(): Element[] {
    const removed = this.#elements.splice(this.#beforeReply);
    for (const element of removed) element.remove();
    return removed;
  }

  clear(): void {
    this.#beforeReply = 0;
    this.removeReply();
  }

  /** A shadow root can be drawn into too, and has no `lang` of its own. */
  #near(): Element | undefined {
    const { into } = this.#options;
    return "closest" in into ? into : globalThis.document?.documentElement;
  }

  #say(text: string, kind: "user" | "error", sender?: "user" | "widget"): void {
    const { into, onMessage } = this.#options;
    if (onMessage) onMessage(text, kind, sender);
    else if (into.ownerDocument) {
      const paragraph = into.ownerDocument.createElement("p");
      Object.assign(paragraph, { textContent: text, className: sender === "widget" ? "user widget" : kind });
      this.add(into.appendChild(paragraph));
    } else into.append(text);
  }
}
