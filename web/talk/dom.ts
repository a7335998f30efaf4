// Adds to a card's shadow tree. Every string becomes a text node.

import css from "#built/talk.css.txt";

let sheet: CSSStyleSheet | undefined;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** One of the card's own boxes, with our styles in force. */
export function boxOf(card: Element, name: "body" | "stage" | "notices"): HTMLElement | undefined {
  const root = card.shadowRoot;
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
  }
  if (root && !root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
  return root?.querySelector<HTMLElement>(`.${name}`) ?? undefined;
}
