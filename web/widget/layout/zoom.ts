// Pans a zoomed drawing by dragging. Keys and touch pan it as they would any scrolling page.

import { frameHeight, frameWidth, scrollBy, scrollTo, scrollX, scrollY } from "../builtins.ts";
import { sendWithinBudget } from "../channel.ts";
import { isEngaged } from "../guards/engagement.ts";
import { listen, throttled } from "../timing.ts";
import { onView, view } from "../view.ts";

let scale = 1;
/** The point of the drawing at the middle of the frame, which a zoom keeps there. */
let scrolled = [0, 0];
let isInwards = false;
const step = throttled(() => sendWithinBudget({ type: "zoom", inwards: isInwards }), 200);

export function watchZoom(): void {
  listen("scroll", () => {
    scrolled = [scrollX(), scrollY()];
  });
  listen("pointermove", (event) => {
    if (scale > 1 && event.buttons === 1 && event.pointerType !== "touch")
      scrollBy(-event.movementX, -event.movementY);
  });
  listen("keydown", ({ key, ctrlKey, metaKey }) => {
    if (view.zoom && "+=-".includes(key) && !ctrlKey && !metaKey)
      sendWithinBudget({ type: "zoom", inwards: key !== "-" });
  });
  // Added late, because a listener that may cancel slows every scroll that passes over the card.
  const pinch = (event: WheelEvent): void => {
    if (!view.zoom || !event.ctrlKey || !isEngaged()) return;
    event.preventDefault();
    isInwards = event.deltaY < 0;
    step();
  };
  let canPinch = false;
  listen("pointerdown", () => {
    if (!view.zoom || canPinch) return;
    canPinch = true;
    listen("wheel", pinch, { passive: false });
  });
}

function recentre(): void {
  const next = (view.zoom ?? 100) / 100;
  if (next === scale) return;
  const middle = [frameWidth() / 2, frameHeight() / 2];
  const [left = 0, top = 0] = middle.map(
    (half, axis) => (((scrolled[axis] ?? 0) + half) * next) / scale - half,
  );
  scale = next;
  scrollTo(left, top);
  scrolled = [scrollX(), scrollY()];
}

export function keepZoomCentred(): void {
  onView(recentre);
}
