// A reply's text, as the passages between its calls.

export interface TextOptions {
  into: Element;
  /** Takes each new piece of the model's text, in place of `into`. */
  onText?(text: string): void;
  /**
   * Draws one passage into its own element in `into`, as a Markdown renderer would. It gets all of the
   * passage each time that it has grown. The text is the model's: sanitize any HTML that you make of it.
   */
  renderText?(text: string, element: HTMLElement): void;
}

export interface Added {
  /** Gets each element that is added to `into`. */
  onAdded?(element: Element): void;
}

interface Passage {
  /** Where it begins in the reply's text. */
  start: number;
  element?: HTMLElement;
}

/** Rendering the whole for each piece would cost the square of its length. */
const RENDER_MS = 50;
const RENDER_SHARE = 0.1;

export class Passages {
  text = "";
  readonly #options: TextOptions & Added;
  readonly #all: Passage[] = [];
  #open: Passage | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #pauseMs = 0;

  constructor(options: TextOptions & Added) {
    this.#options = options;
  }

  add(piece: string): void {
    const { into, onText, renderText } = this.#options;
    this.#open ??= { start: this.text.length };
    this.text += piece;
    onText?.(piece);
    if (onText && !renderText) return;
    const passage = this.#open;
    const text = passage.element ? piece : this.text.slice(passage.start);
    if (!passage.element && !text.trim()) return;
    passage.element ??= this.#addElement(passage);
    if (!renderText) (passage.element ?? into).append(text);
    else this.#timer ??= setTimeout(() => this.#render(), this.#pauseMs);
  }

  /** Later text is another passage. */
  close(): void {
    if (this.#timer !== undefined) this.#render();
    this.#open = undefined;
  }

  /** Keeps only this much of the text. What `onText` has had cannot be taken back. */
  truncate(length: number): void {
    this.close();
    this.text = this.text.slice(0, length);
    while ((this.#all.at(-1)?.start ?? -1) >= length) this.#all.pop()?.element?.remove();
    this.#open = this.#all.at(-1);
    this.#render();
    this.close();
  }

  #addElement(passage: Passage): HTMLElement | undefined {
    const { into } = this.#options;
    const element = into.ownerDocument?.createElement("div");
    if (!element) return undefined;
    this.#all.push(passage);
    element.className = "assistant";
    this.#options.onAdded?.(element);
    return into.appendChild(element);
  }

  #render(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const { start, element } = this.#open ?? {};
    if (!element) return;
    const [text, began] = [this.text.slice(start), performance.now()];
    if (this.#options.renderText) this.#options.renderText(text, element);
    else element.textContent = text;
    this.#pauseMs = Math.max(RENDER_MS, (performance.now() - began) / RENDER_SHARE);
  }
}
