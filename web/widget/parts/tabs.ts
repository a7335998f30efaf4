// `<viz-tabs>`: shows one of its sections at a time. Its tabs are an ordinary choice in the document.

import { Event, Math, MutationObserver, Number, Object } from "../builtins.ts";
import { view } from "../view.ts";
import { bindKey, writeKey } from "../work/declared.ts";
import { type Inspected, Part, piece, setText } from "./part.ts";

const WORDS = { en: ["Back", "Next"], zh: ["上一步", "下一步"] } as const;
const MOVES: Record<string, (index: number, count: number) => number> = {
  ArrowLeft: (index, count) => (index + count - 1) % count,
  ArrowRight: (index, count) => (index + 1) % count,
  Home: () => 0,
  End: (_, count) => count - 1,
};

function setAttributes(element: Element, attributes: Record<string, string | null>): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

export class Tabs extends Part {
  static override observedAttributes = ["steps", "name", "label"];
  readonly #list = piece("div", "tabs");
  readonly #heading = piece("div", "heading");
  readonly #position = piece("span", "position");
  readonly #back = piece("button", "back");
  readonly #next = piece("button", "next");
  #wanted = 0;

  readonly inspected: Inspected = {
    problems: () => {
      const isTitled = (section: Element): boolean =>
        this.hasAttribute("steps") || section.hasAttribute("aria-label");
      const isSound = this.#sections.length > 0 && this.#sections.every(isTitled);
      return [...this.attributeProblems(), ...(isSound ? [] : ['each child must be a <section title="…">'])];
    },
  };

  get #sections(): HTMLElement[] {
    return [...this.querySelectorAll<HTMLElement>(":scope>section")];
  }

  /** The index of the section on show. */
  get value(): number {
    return Math.max(0, Math.min(this.#wanted, this.#sections.length - 1));
  }

  set value(index: unknown) {
    this.#wanted = Math.trunc(Number(index)) || 0;
    this.draw();
  }

  protected build(): void {
    this.#list.role = "tablist";
    this.#heading.role = "status";
    this.prepend(this.#list);
    if (this.hasAttribute("steps")) this.#addSteps();
    this.#list.addEventListener("keydown", (event) => {
      const index = MOVES[event.key]?.(this.value, this.#sections.length);
      if (index === undefined) return;
      event.preventDefault();
      this.#choose(index);
      (this.#list.children[index] as HTMLElement).focus();
    });
    new MutationObserver(() => this.draw()).observe(this, { childList: true });
    bindKey(this, this.text("name"));
  }

  #addSteps(): void {
    const words = WORDS[view.lang.startsWith("zh") ? "zh" : "en"];
    for (const [index, button] of [this.#back, this.#next].entries()) {
      [button.type, button.textContent] = ["button", words[index] as string];
      button.addEventListener("click", () => this.#choose(this.value + (index ? 1 : -1)));
    }
    // The sections are still to be parsed, so only the style sheet can put this after them.
    this.#list.after(this.#heading, piece("div", "stepper", this.#back, this.#position, this.#next));
  }

  #choose(index: number): void {
    if (index === this.value || !this.#sections[index]) return;
    this.value = index;
    for (const type of ["input", "change"]) this.dispatchEvent(new Event(type, { bubbles: true }));
  }

  #tabAt(index: number): Element {
    const found = this.#list.children[index];
    if (found) return found;
    const tab = piece("button", "tab");
    [tab.type, tab.role] = ["button", "tab"];
    tab.addEventListener("click", () => this.#choose(index));
    return this.#list.appendChild(tab);
  }

  protected draw(): void {
    const [sections, chosen, isSteps] = [this.#sections, this.value, this.hasAttribute("steps")];
    setAttributes(this.#list, { "aria-label": this.text("label") || (isSteps ? "Step" : "Tab") });
    for (const [index, section] of sections.entries()) {
      // A title would be a tooltip over the whole section.
      const [title, tab, isChosen] = [
        section.title || section.ariaLabel,
        this.#tabAt(index),
        index === chosen,
      ];
      setAttributes(section, {
        title: null,
        "aria-label": title,
        role: "tabpanel",
        hidden: isChosen ? null : "",
      });
      const name = title ?? `${index + 1}`;
      setAttributes(tab, {
        "aria-selected": `${isChosen}`,
        tabindex: isChosen ? "0" : "-1",
        "aria-label": isSteps ? name : null,
      });
      setText(tab, isSteps ? "" : name);
      if (isChosen) setText(this.#heading, title ?? "");
    }
    while (this.#list.children.length > sections.length) this.#list.lastChild?.remove();
    setText(this.#position, `${chosen + 1} / ${Math.max(sections.length, 1)}`);
    // A disabled button would drop the focus.
    setAttributes(this.#back, { "aria-disabled": `${chosen === 0}` });
    setAttributes(this.#next, { "aria-disabled": `${chosen >= sections.length - 1}` });
    if (sections.length > this.#wanted) writeKey(this.text("name"), chosen);
  }
}
