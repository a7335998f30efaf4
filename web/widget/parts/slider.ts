// `<viz-slider>`: a range input with its label and value. The input is an ordinary field of the document.

import { document, Math, Number } from "../builtins.ts";
import { bindKey, writeKey } from "../work/declared.ts";
import { type Inspected, isYear, Part, piece, setText, withAffixes } from "./part.ts";

const NUMERIC = ["min", "max", "step", "value"];

function decimalsOf(written: string): number {
  return Math.min(/\.(\d+)/.exec(written)?.[1]?.length ?? 0, 10);
}

export class Slider extends Part {
  static override observedAttributes = ["name", "label", ...NUMERIC, "prefix", "suffix", "disabled"];
  readonly #input = document.createElement("input");
  readonly #label = piece("span", "label");
  readonly #output = piece("output", "value");

  readonly inspected: Inspected = {
    problems: () => {
      const [min, max, value] = [this.number("min") ?? 0, this.number("max") ?? 100, this.number("value")];
      const isOutside = value !== undefined && (value < min || value > max);
      const range =
        min >= max ? ["min must be below max"] : isOutside ? ["value is not between min and max"] : [];
      return [...this.attributeProblems(NUMERIC), ...range];
    },
  };

  get value(): number {
    return this.#input.valueAsNumber;
  }

  set value(value: unknown) {
    this.#input.value = `${value}`;
    this.#show();
  }

  override attributeChangedCallback(name: string): void {
    super.attributeChangedCallback(name);
    if (name === "value" && this.#input.isConnected) this.value = this.text(name);
  }

  protected build(): void {
    const input = this.#input;
    input.type = "range";
    // The slider says its value itself.
    this.#output.ariaHidden = "true";
    // A model may have closed the tag with a slash, which puts all that follows inside it.
    this.prepend(piece("div", "row", piece("label", "field", this.#label, input), this.#output));
    this.#setRange();
    if (this.hasAttribute("value")) input.value = this.text("value");
    // Ahead of any listener that the widget has on the input.
    input.addEventListener("input", () => this.#show());
    bindKey(this, this.text("name"));
  }

  protected draw(): void {
    this.#setRange();
    setText(this.#label, this.text("label") || this.text("name"));
    this.#show();
  }

  #setRange(): void {
    const input = this.#input;
    [input.name, input.min, input.max] = [this.text("name"), this.text("min"), this.text("max")];
    input.step = this.text("step") || `${10 ** -decimalsOf(this.text("value"))}`;
    input.disabled = this.hasAttribute("disabled");
  }

  #show(): void {
    const { min, max, step } = this.#input;
    const [prefix, digits] = [this.text("prefix"), decimalsOf(step)];
    const hasYears = !prefix && [min, max].map(Number).every(isYear);
    const figure = this.value.toLocaleString(undefined, {
      minimumFractionDigits: digits,
      maximumFractionDigits: step === "any" ? 2 : digits,
      useGrouping: !hasYears,
    });
    const shown = withAffixes(figure, prefix, this.text("suffix"));
    setText(this.#output, shown);
    if (this.#input.ariaValueText !== shown) this.#input.ariaValueText = shown;
    writeKey(this.text("name"), this.value);
  }
}
