// Draws a card inside Open WebUI's own embed, for a page in which our script has none.

import "../../element/inlay.ts";
import { newCard, recordIn, settle } from "./record.ts";

const record = recordIn(document.getElementById("inlay-call")?.outerHTML);
if (record) {
  const card = newCard();
  // An embed is told no theme, and has a white backdrop.
  card.setAttribute("theme", "light");
  // The app rounds the frame's corners.
  document.body.style.padding = "6px";
  document.body.replaceChildren(card);
  settle(card, record, 0, { sources: record.sources ?? undefined, state: record.outcome.state ?? undefined });
  const tellHeight = (): void =>
    parent.postMessage({ type: "iframe:height", height: document.body.offsetHeight }, "*");
  new ResizeObserver(tellHeight).observe(card);
}
