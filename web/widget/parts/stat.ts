// `<viz-stat>`: a figure with its label. Its text is the figure alone, so the rest is in a shadow tree.

import { document, MutationObserver } from "../builtins.ts";
import { type Inspected, Part, piece, setText } from "./part.ts";

export class Stat extends Part {
  static override observedAttributes = ["label", "note"];
  readonly #label = piece("div", "label");
  readonly #note = piece("div", "note");
  #isUnclosed = false;

  readonly inspected: Inspected = {
    problems: () => [
      ...this.attributeProblems(),
      ...(this.#isUnclosed ? ["it needs its end tag, or all that follows is inside it"] : []),
    ],
    summary: () => {
      const [label, note] = [this.text("label"), this.text("note")];
      return `${label && `${label}: `}${this.textContent.trim()}${note && ` (${note})`}`;
    },
  };

  get value(): string {
    return this.textContent;
  }

  set value(value: unknown) {
    this.textContent = `${value}`;
  }

  protected build(): void {
    const figure = piece("div", "figure", document.createElement("slot"));
    const whole = piece("div", "whole", this.#label, figure, this.#note);
    whole.role = "status";
    this.attachShadow({ mode: "open" }).append(whole);
    // By the time of the report, a script that set the figure has removed the evidence.
    new MutationObserver(() => {
      this.#isUnclosed ||= this.querySelector("viz-stat,viz-slider,viz-tabs,viz-chart,script") !== null;
    }).observe(this, { childList: true });
  }

  protected draw(): void {
    setText(this.#label, this.text("label"));
    setText(this.#note, this.text("note"));
  }
}
