// Lets the keyboard reach and press what a widget made only for a pointer.

import {
  document,
  Element,
  getComputedStyle,
  HTMLLabelElement,
  MouseEvent,
  native,
  realm,
  SVGElement,
  WeakMap,
} from "../builtins.ts";
import { isRendered } from "../elements.ts";
import { isListenedFor } from "../replay/recorder.ts";
import { later, listen } from "../timing.ts";

const NATIVE = "a[*|href],button,input,select,textarea,summary,[contenteditable],[controls]";
/** A click on a canvas or a form means nothing without its position. */
const NEVER = `${NATIVE},:is(${NATIVE},defs) *,[tabindex],canvas,form,dialog`;
/** Any other element has a role that its table, list or outline needs. */
const ROLELESS = "div,span,a,b,i,em,strong,small,p,img,svg,svg *";

/** The attributes that we gave each element. */
const adapted = new WeakMap<Element, string[]>();

function isHeard(element: Element, types: string[]): boolean {
  let target: Node | null = element;
  while (target && !types.some((type) => isListenedFor(target as Node, type)))
    target = native(target).parentNode;
  return target !== null || types.some((type) => isListenedFor(realm, type));
}

function hasHand(element: Element | null): boolean {
  return element !== null && getComputedStyle(element).cursor === "pointer";
}

function isClickable(element: Element): boolean {
  // A label stands in for a control that is styled away.
  if (element instanceof HTMLLabelElement && element.control)
    return !isRendered(element.control) && !element.control.matches(":disabled");
  // A framework's root listens for everything, on behalf of whatever it will hold.
  const isOwn = isListenedFor(element, "click") && !isListenedFor(element, "submit");
  const isInvited = hasHand(element) || element.matches("[role=button],[role=tab]");
  // What holds controls listens on their behalf, unless it is a row or looks clickable itself.
  if (element.querySelector(`${NATIVE},[tabindex],canvas`))
    return (
      isOwn &&
      (isInvited || element.matches("li,tr")) &&
      !element.querySelector("[type=radio],[type=checkbox]")
    );
  // A listener further up leaves no trace here, but its author nearly always sets the cursor.
  const isPart = hasHand(element.parentElement) || element.parentElement?.closest("label");
  return isOwn || (isInvited && !isPart && isHeard(element, ["click"]));
}

/** An element that was empty when we judged it may since have become a wrapper. */
function withdrawFromWrappers(): void {
  for (const element of document.querySelectorAll(`[role=button][tabindex]:has(${NATIVE})`)) {
    for (const name of adapted.get(element) ?? []) element.removeAttribute(name);
    adapted.delete(element);
  }
}

export function reachByKeyboard(): void {
  withdrawFromWrappers();
  // Innermost first, so that a wrapper is known to be one.
  for (const element of [...document.querySelectorAll<HTMLElement>(`body :not(${NEVER})`)].reverse()) {
    if (!isClickable(element)) continue;
    const isWrapper = element.querySelector(`${NATIVE},[tabindex],table,ul,ol,h1,h2,h3,h4`);
    const isRoleless = !isWrapper && element.matches(ROLELESS) && !element.hasAttribute("role");
    adapted.set(element, isRoleless ? ["tabindex", "role"] : ["tabindex"]);
    element.tabIndex = 0;
    if (isRoleless) element.setAttribute("role", "button");
    // The parts of an `img` are hidden from assistive technology.
    if (element instanceof SVGElement) element.closest("svg[role=img]")?.setAttribute("role", "group");
  }
}

export function pressByKeyboard(): void {
  let pointedAt: EventTarget | null = null;
  listen("pointerdown", ({ target }) => {
    pointedAt = target;
  });
  listen("keyup", ({ key }) => {
    if (key === "Tab") pointedAt = null;
  });

  const press = (event: KeyboardEvent): void => {
    const { target, key } = event;
    if (!event.isTrusted || event.defaultPrevented || (key !== "Enter" && key !== " ")) return;
    if (!(target instanceof Element) || !native(target).matches(`[tabindex]:not(${NATIVE},canvas,form)`))
      return;
    // The widget's own keys come first. In a plain page, a click would not have moved the focus here.
    const isOurs = isHeard(target, ["keydown", "keyup", "keypress"])
      ? adapted.has(target) && !target.contains(pointedAt as Node | null)
      : adapted.has(target) || isClickable(target);
    if (!isOurs) return;
    event.preventDefault();
    const { x, y, width, height } = target.getBoundingClientRect();
    const click = { bubbles: true, cancelable: true, clientX: x + width / 2, clientY: y + height / 2 };
    // Apart from the key's own event, so that the journal has it as a click like any other.
    if (!event.repeat) later(() => target.dispatchEvent(new MouseEvent("click", click)));
  };
  listen("keydown", press, { capture: false });
}
