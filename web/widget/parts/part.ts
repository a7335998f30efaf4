// What the parts share. The chart is a script of its own, so this module keeps no state.

import { FIRST_YEAR, LAST_YEAR } from "#generated/limits.ts";
import type { WidgetPart } from "#generated/wire.ts";
import { customElements, document, HTMLElement, Number, native, Object } from "../builtins.ts";

/** Marks a part in a copy of the widget, where it has been drawn already. */
export const COPIED = "data-inlay-copied";
/** Marks a chart in an inert document whose end tag has come. */
export const CLOSED = "data-inlay-closed";
/** No model writes these amiss, and a page gives them a meaning of its own. */
const GLOBAL_ATTRIBUTE = /^(id|class|style|title|hidden|lang|dir|role|tabindex|slot|(on|data-|aria-).*)$/;

/** In a chart. */
export const TEXT_PX = 12;

/** A data point, which is no element. */
export interface ChartPoint {
  /** Its series' index. */
  series: number;
  /** Its value, if that is one number. */
  amount: number | undefined;
  /** In the frame. */
  x: number;
  y: number;
  covers(x: number, y: number): boolean;
  describe(): Partial<WidgetPart>;
}

/** What the runtime asks a part. */
export interface Inspected {
  problems(): string[];
  /** For the digest, and for a question about it. */
  summary?(): string;
  points?(): ChartPoint[];
}

/** Nothing, if it is empty or no number. */
export function numberIn(text: string): number | undefined {
  return text.trim() && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

export abstract class Part extends HTMLElement {
  static observedAttributes: string[] = [];
  #isBuilt = false;

  abstract readonly inspected: Inspected;
  protected abstract build(): void;
  protected abstract draw(): void;

  connectedCallback(): void {
    if (this.hasAttribute(COPIED)) return;
    if (!this.#isBuilt) this.build();
    this.#isBuilt = true;
    this.draw();
  }

  attributeChangedCallback(_name: string): void {
    if (this.#isBuilt) this.draw();
  }

  protected text(name: string): string {
    return this.getAttribute(name) ?? "";
  }

  protected number(name: string): number | undefined {
    return numberIn(this.text(name));
  }

  protected attributeProblems(numeric: string[] = []): string[] {
    const known = (this.constructor as typeof Part).observedAttributes;
    return this.getAttributeNames().flatMap((name) => {
      if (numeric.includes(name) && this.number(name) === undefined) return `${name} must be a plain number`;
      const isKnown = known.includes(name) || GLOBAL_ATTRIBUTE.test(name);
      return isKnown
        ? []
        : `it has no attribute ${name}, only ${known.filter((each) => each !== CLOSED).join(", ")}`;
    });
  }
}

/** Nothing, for any other element. `instanceof` would miss the chart, which has its own copy of `Part`. */
export function inspected(element: Element): Inspected | undefined {
  return native(element).localName.startsWith("viz-") && !element.hasAttribute(COPIED)
    ? (element as Part).inspected
    : undefined;
}

/** A realm outlives its inert documents. A script may set each of these texts as a property too. */
export function define(name: string, kind: CustomElementConstructor, reflected: string[]): void {
  if (customElements.get(name)) return;
  for (const key of reflected) {
    Object.defineProperty(kind.prototype, key, {
      get(this: Element): string {
        return this.getAttribute(key) ?? "";
      },
      set(this: Element, value: unknown): void {
        this.setAttribute(key, `${value}`);
      },
    });
  }
  customElements.define(name, kind);
}

/** `parts.css` styles it by this name, in a shadow tree or out of one. */
export function piece<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  part: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Name] {
  const element = document.createElement(name);
  element.setAttribute("part", part);
  element.append(...children);
  return element;
}

/** Writing the same text again would count as a change to the document. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** A sign goes before the currency. */
export function withAffixes(figure: string, prefix: string, suffix: string): string {
  const [, sign = "", digits = ""] = /^([-−]?)(.*)$/.exec(figure) ?? [];
  // A unit that is a word stands apart, unless it is as short as "k" or "km".
  const gap = /^[a-z]{3}/i.test(suffix) ? " " : "";
  return `${sign && "−"}${prefix}${digits}${gap}${suffix}`;
}

export function isYear(number: number): boolean {
  return number >= FIRST_YEAR && number <= LAST_YEAR;
}
