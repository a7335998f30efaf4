// Reads and writes the values of a widget's form controls.

import {
  Array,
  document,
  Event,
  HTMLDetailsElement,
  HTMLSelectElement,
  Map,
  MutationObserver,
  Object,
  realm,
  String,
  WeakSet,
} from "../builtins.ts";
import { listen } from "../timing.ts";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement | HTMLDetailsElement;
type Value = string | boolean | string[];
export type ControlValues = Map<string, Value>;

const UNSAVED =
  "[type=file i],[type=hidden i],[type=button i],[type=submit i],[type=reset i],[type=image i],[readonly]," +
  "[autocomplete*=password i],[autocomplete*=cc- i],[autocomplete*=one-time-code i]";

/** A "show password" button changes the field's type, and it must still not be saved. */
const passwords = new WeakSet<Node>();
const typeChanges = new MutationObserver(notePasswords);

function notePasswords(records: MutationRecord[]): void {
  for (const { target, oldValue } of records)
    if (oldValue?.toLowerCase() === "password") passwords.add(target);
}

export function watchPasswords(): void {
  const start = (): void =>
    typeChanges.observe(realm.document, {
      subtree: true,
      attributeFilter: ["type"],
      attributeOldValue: true,
    });
  listen("DOMContentLoaded", start);
}

/** Each control under a key that the same source gives again. */
function keyed(): Map<string, Control> {
  notePasswords(typeChanges.takeRecords());
  const found = new Map<string, Control>();
  const counts = new Map<string, number>();
  for (const control of document.querySelectorAll<Control>("input,select,textarea,details")) {
    if (control.matches(`${UNSAVED},[type=password i]`) || passwords.has(control)) continue;
    const name = control.id
      ? `#${control.id}`
      : [control.localName, control.getAttribute("type"), control.name].join(" ");
    const count = counts.get(name) ?? 0;
    counts.set(name, count + 1);
    found.set(`${name} ${count}`, control);
  }
  return found;
}

function isToggle(control: Control): control is HTMLInputElement {
  return control.matches("[type=checkbox i],[type=radio i]");
}

function valueIn(control: Control): Value {
  if (control instanceof HTMLDetailsElement) return control.open;
  if (control instanceof HTMLSelectElement) return [...control.selectedOptions].map((option) => option.value);
  return isToggle(control) ? control.checked : control.value;
}

export function readControls(): ControlValues {
  return new Map([...keyed()].map(([key, control]) => [key, valueIn(control)]));
}

/** Sets the value as a user would, so that the widget's listeners see it. */
function enter(control: Control, value: Value): void {
  if (control instanceof HTMLDetailsElement) control.open = value === true;
  else if (isToggle(control)) control.click();
  else {
    if (control instanceof HTMLSelectElement) {
      for (const option of control.options)
        option.selected = Array.isArray(value) && value.includes(option.value);
    } else Object.assign(control, { value });
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  }
}

/** Removes from `values` each one that found its control. */
export function writeControls(values: ControlValues): void {
  let controls = keyed();
  let mayHaveChanged = false;
  for (const [key, value] of values) {
    // Restoring one control can make the widget build or rebuild others.
    if (mayHaveChanged && !controls.get(key)?.isConnected) [controls, mayHaveChanged] = [keyed(), false];
    const control = controls.get(key);
    if (!control) continue;
    values.delete(key);
    const isClearedRadio = control.matches("[type=radio i]") && !value;
    if (isClearedRadio || String(valueIn(control)) === String(value)) continue;
    enter(control, value);
    mayHaveChanged = true;
  }
}
