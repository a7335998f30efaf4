// Makes a drawing's clickable parts reachable by keyboard.

import { document, getComputedStyle, MouseEvent, WeakSet } from "../builtins.ts";

const adapted = new WeakSet<Element>();

/** A listener added by script leaves no trace, but its author nearly always sets the cursor. */
function isClickable(element: Element): boolean {
  const pointsAt = (target: Element | null): boolean =>
    target !== null && getComputedStyle(target).cursor === "pointer";
  return element.hasAttribute("onclick") || (pointsAt(element) && !pointsAt(element.parentElement));
}

export function reachByKeyboard(): void {
  for (const element of document.querySelectorAll<SVGElement>(
    "svg :not(a,[tabindex],[tabindex] *,a *,defs *,foreignObject *)",
  )) {
    if (adapted.has(element) || element.closest("button,a,[tabindex]") || !isClickable(element)) continue;
    adapted.add(element);
    element.tabIndex = 0;
    if (!element.hasAttribute("role")) element.setAttribute("role", "button");
    // The parts of an `img` are hidden from assistive technology.
    element.closest("svg[role=img]")?.setAttribute("role", "group");
    element.addEventListener("keydown", (event) => {
      if (event.target !== element || (event.key !== "Enter" && event.key !== " ")) return;
      event.preventDefault();
      element.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
    });
  }
}
