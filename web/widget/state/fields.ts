// What a form control or an editable text holds, and whether it is a secret.

import {
  Array,
  Element,
  HTMLDetailsElement,
  HTMLElement,
  HTMLSelectElement,
  MutationObserver,
  native,
  Object,
  Reflect,
  realm,
  Set,
  String,
} from "../builtins.ts";
import type { Value } from "../protocol.ts";

export type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const SECRET =
  "[type=password i],[type=file i],[autocomplete*=password i],[autocomplete*=cc- i],[autocomplete*=one-time-code i]";
export const EDITABLE = "[contenteditable]:not([contenteditable=false i])";

/** A "show password" button changes the field's type, or draws it again. It must still not be saved. */
const secrets = new Set<Node | string>();
const typeChanges = new MutationObserver(notePasswords);

function notePasswords(records: MutationRecord[]): void {
  for (const { target, oldValue } of records) if (oldValue?.toLowerCase() === "password") secrets.add(target);
}

export function watchPasswords(): void {
  typeChanges.observe(realm.document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
}

export function isSecret(field: Element): boolean {
  notePasswords(typeChanges.takeRecords());
  const is = field.matches(SECRET) || secrets.has(field) || secrets.has(field.id);
  if (is && field.id) secrets.add(field.id);
  return is;
}

export function isField(target: unknown): target is Field {
  return target instanceof Element && native(target).matches(`input,select,textarea,${EDITABLE}`);
}

export function isToggle(element: Element): element is HTMLInputElement {
  return element.matches("[type=checkbox i],[type=radio i]");
}

function isEditable(element: Element): element is HTMLElement {
  return element instanceof HTMLElement && !element.matches("input,select,textarea,details");
}

export function valueIn(element: Element): Value {
  if (element instanceof HTMLDetailsElement) return element.open;
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ value }) => value);
  if (isToggle(element)) return element.checked;
  return isEditable(element) ? element.innerHTML : (element as Field).value;
}

/** As the browser does, past any setter that a framework has put on the element. No event fires. */
export function setValue(element: Element, value: Value): void {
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
