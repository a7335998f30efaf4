// What a form control or an editable text holds.

import type { Held } from "#generated/wire.ts";
import {
  Array,
  Element,
  HTMLDetailsElement,
  HTMLElement,
  HTMLSelectElement,
  native,
  Object,
  Reflect,
  String,
} from "../builtins.ts";

export type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export const EDITABLE = "[contenteditable]:not([contenteditable=false i])";

export function isField(target: unknown): target is Field {
  return target instanceof Element && native(target).matches(`input,select,textarea,${EDITABLE}`);
}

export function isToggle(element: Element): element is HTMLInputElement {
  return element.matches("[type=checkbox i],[type=radio i]");
}

function isEditable(element: Element): element is HTMLElement {
  return element instanceof HTMLElement && !element.matches("input,select,textarea,details");
}

export function valueIn(element: Element): Held {
  if (element instanceof HTMLDetailsElement) return element.open;
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ value }) => value);
  if (isToggle(element)) return element.checked;
  return isEditable(element) ? element.innerHTML : (element as Field).value;
}

/** As the browser does, past any setter that a framework has put on the element. No event fires. */
export function setValue(element: Element, value: Held): void {
  const set = (name: string): boolean => Reflect.set(Object.getPrototypeOf(element), name, value, element);
  if (String(valueIn(element)) === String(value)) return;
  if (element instanceof HTMLSelectElement) {
    for (const option of element.options)
      option.selected = Array.isArray(value) && value.includes(option.value);
  } else if (element instanceof HTMLDetailsElement) set("open");
  else if (isToggle(element)) set("checked");
  else set(isEditable(element) ? "innerHTML" : "value");
}

export function shownText(element: HTMLElement): string {
  // biome-ignore lint/performance/useDomNodeTextContent: line breaks count, and hidden text does not
  return element.innerText;
}

/** As the user reads it. */
export function textIn(field: Field): string {
  if (field instanceof HTMLSelectElement)
    return [...field.selectedOptions].map(({ text }) => text).join(", ");
  return isEditable(field as Element) ? shownText(field) : field.value;
}
