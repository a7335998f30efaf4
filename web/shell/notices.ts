// The lines under the widget in an exported interactive file. All that a widget says stays text.

import { EXPORT_QUOTE_UNITS } from "#generated/limits.ts";

/** There is at most one notice in each slot, so a widget cannot pile them up. */
type Slot = "alert" | "denied" | "question" | "restoring" | "navigated" | "link" | "file" | "follow-up";

const list = document.body.appendChild(document.createElement("footer"));
const shown = new Map<Slot, HTMLElement>();
const pinned = new Set<Slot>();
list.setAttribute("aria-live", "polite");

export function element<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  properties: Partial<HTMLElementTagNameMap[Name]>,
): HTMLElementTagNameMap[Name] {
  return Object.assign(document.createElement(name), properties);
}

/** Words that are not ours, set apart so that they cannot pass for the file's. */
export function quote(text: string): HTMLElement {
  return element("bdi", { textContent: `${text}`.slice(0, EXPORT_QUOTE_UNITS) });
}

export function dismiss(slot: Slot): void {
  shown.get(slot)?.remove();
  shown.delete(slot);
  pinned.delete(slot);
}

/** Each button also ends the notice. Enter in a field presses the first. */
export function show(slot: Slot, parts: (Node | string)[], buttons: Record<string, () => void>): void {
  const notice = element("form", { onsubmit: (event) => event.preventDefault() });
  const text = element("p", {});
  text.append(...parts);
  notice.append(text);
  for (const [textContent, act] of Object.entries(buttons)) {
    const onclick = (event: Event): void => {
      event.preventDefault();
      dismiss(slot);
      act();
    };
    notice.append(element("button", { textContent, onclick }));
  }
  dismiss(slot);
  shown.set(slot, list.appendChild(notice));
}

/** Threat: a widget swaps an offer as the user reaches for it. So it stays until they next act in the widget. */
export function offer(...notice: Parameters<typeof show>): void {
  if (pinned.has(notice[0])) return;
  show(...notice);
  pinned.add(notice[0]);
}

export function unpin(): void {
  pinned.clear();
}
