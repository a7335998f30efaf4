// Keeps a card's notices in view while its widget is.
//
// `position: sticky` does most of it, with no lag. It knows nothing of a composer that lies over the
// chat, and a wrapper that hides its overflow defeats it. So what remains is found by hit testing.

const STEP = 8;

/**
 * The lowest band of the window, from `top` down to the notices, that holds them with nothing over
 * it. A gap under a composer is too thin. Failing that, the band at `top`, or else the tallest.
 */
function clearBand(host: Element, box: DOMRect, top: number): [from: number, to: number] {
  const page = host.getRootNode() as Document;
  const [first, last] = [Math.max(box.left, 0) + 2 * STEP, Math.min(box.right, innerWidth) - 2 * STEP];
  const isClear = (y: number): boolean =>
    [last, (first + last) / 2, first].every((x) => page.elementFromPoint(x, y - 1) === host);
  let tallest: [number, number] = [0, 0];
  let to: number | undefined;
  // Rows are fixed to the window, so that the notices do not shake as the card scrolls.
  for (
    let y = Math.min(box.bottom, innerHeight);
    y > Math.max(top, 0);
    y = (Math.ceil(y / STEP) - 1) * STEP
  ) {
    to = isClear(y) ? (to ?? y) : undefined;
    if (to === undefined) continue;
    if (to - y >= box.height + STEP) return [y, to];
    if (to - y > tallest[1] - tallest[0]) tallest = [y, to];
  }
  return to === undefined ? tallest : [Math.max(top, 0), to];
}

function place(host: Element, list: HTMLElement): void {
  list.style.translate = "";
  const box = list.getBoundingClientRect();
  const stage = list.parentElement?.firstElementChild?.getBoundingClientRect();
  if (!stage) return;
  const [from, to] = clearBand(host, box, stage.top);
  const wanted = to > from && to < box.bottom ? box.bottom - to + STEP : 0;
  // Where only a strip of the widget shows, they leave the card, but only for a user who is in it.
  const ceiling = from === stage.top && host.shadowRoot?.activeElement ? 0 : from;
  const lift = Math.max(0, Math.min(wanted, box.top - ceiling));
  if (lift > 0) list.style.translate = `0 ${-lift}px`;
  list.classList.toggle("afloat", stage.height > 0 && box.top - lift < stage.bottom);
}

/** Returns a function that ends it. A card with no notice, or out of view, does no work. */
export function keepNoticesInView(host: Element): () => void {
  const list = host.shadowRoot?.querySelector(".notices") as HTMLElement;
  const update = (): void => place(host, list);
  // One that lands under the pointer must not take the second half of a double click as consent.
  const guard = (event: MouseEvent): void => {
    if (event.detail < 2 || !list.matches(".afloat")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  list.addEventListener("click", guard, true);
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
    for (const box of [host, list, list.parentElement?.firstElementChild]) if (box) sizes.observe(box);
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
