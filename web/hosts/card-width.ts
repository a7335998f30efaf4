/** The room that an element has for a card, in CSS pixels. Zero if it is hidden, or not in a page. */
export function cardWidthIn(element: Element | undefined): number {
  if (!element?.clientWidth) return 0;
  const { paddingLeft, paddingRight } = getComputedStyle(element);
  return Math.round(element.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight));
}
