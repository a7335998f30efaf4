// Keeps a card's notices in view while its widget is.
//
// `position: sticky` does most of it, with no lag. It knows nothing of a composer that lies over the
// chat, and a wrapper that hides its overflow defeats it. So what remains is found by hit testing.

const STEP = 8;

/** The rows of the window, between two heights, in which nothing covers the card. */
function clearRows(host: Element, { left, right }: DOMRect, top: number, bottom: number): [number, number] {
  const page = host.getRootNode() as Document;
  const [first, last] = [Math.max(left, 0) + 2 * STEP, Math.min(right, innerWidth) - 2 * STEP];
  const isClear = (y: number): boolean =>
    [last, (first + last) / 2, first].every((x) => page.elementFromPoint(x, y) === host);
  // Rows are fixed to the window, so that the notices do not shake as the card scrolls.
  let [from, to] = [Math.max(top, 0), Math.min(bottom, innerHeight) - 1];
  while (to > from && !isClear(to)) to = (Math.ceil(to / STEP) - 1) * STEP;
  while (to > from && !isClear(from)) from += STEP;
  return [from, to + 1];
}

function place(host: Element, list: HTMLElement): void {
  list.style.translate = "";
  const box = list.getBoundingClientRect();
  const card = host.shadowRoot?.querySelector(".card")?.getBoundingClientRect();
  const stage = list.previousElementSibling?.getBoundingClientRect();
  if (!card || !stage) return;
  const [from, to] = clearRows(host, box, stage.top, box.bottom);
  const wanted = to > from && to < box.bottom ? box.bottom - to + STEP : 0;
  // Where only a strip of the widget shows, they leave the card, but only for a user who is in it.
  const ceiling = host.shadowRoot?.activeElement ? (from > stage.top ? from : 0) : from;
  const lift = Math.max(0, Math.min(wanted, box.top - ceiling));
  if (lift > 0) list.style.translate = `0 ${-lift}px`;
  list.classList.toggle("afloat", stage.height > 0 && box.top - lift < stage.bottom);
}

/** Returns a function that ends it. A card with no notice, or out of view, does no work. */
export function keepNoticesInView(host: Element): () => void {
  const list = host.shadowRoot?.querySelector(".notices") as HTMLElement;
  const update = (): void => place(host, list);
  const sizes = new ResizeObserver(update);
  let following: AbortController | undefined;

  const follow = (isWanted: boolean): void => {
    following?.abort();
    sizes.disconnect();
    if (!isWanted) return;
    following = new AbortController();
    const options = { capture: true, passive: true, signal: following.signal };
    // A scroll does not leave its shadow tree, and typing can make a composer grow.
    for (let node: Node | undefined = list; node; node = (node.getRootNode() as ShadowRoot).host) {
      for (const type of ["scroll", "keyup"]) node.getRootNode().addEventListener(type, update, options);
    }
    addEventListener("resize", update, options);
    for (const box of [host, list, list.previousElementSibling]) if (box) sizes.observe(box);
  };
  const sight = new IntersectionObserver((entries) => follow(entries.at(-1)?.isIntersecting === true));

  const changes = new MutationObserver(() => {
    sight.disconnect();
    if (list.childElementCount === 0) {
      list.classList.remove("afloat");
      return follow(false);
    }
    // Where they do not all fit, one that waits for an answer comes before the newest.
    const shown = list.querySelector(".notice:has(.chip + .chip)") ?? list.lastElementChild;
    list.scrollTop = (shown as HTMLElement).offsetTop;
    update();
    // The body, since the element itself may be scrolled away behind a fullscreen card.
    sight.observe(list.parentElement as Element);
  });
  changes.observe(list, { childList: true, subtree: true, characterData: true });

  return () => {
    changes.disconnect();
    sight.disconnect();
    follow(false);
  };
}
