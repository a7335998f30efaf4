// Controls by a key that the same source gives again. It serves where there is no journal: in a
// document that runs no script, and in a version 1 record.

import type { Saved } from "#generated/wire.ts";
import { document, Event, JSON, Map, Object, Set, String } from "../builtins.ts";
import { send } from "../channel.ts";
import { isEngaged } from "../guards/engagement.ts";
import type { Controls, Value } from "../protocol.ts";
import { later, listen } from "../timing.ts";
import { EDITABLE, isSecret, isToggle, setValue, shownText, valueIn, watchPasswords } from "./fields.ts";

const UNSAVED = "[type=hidden i],[type=button i],[type=submit i],[type=reset i],[type=image i],[readonly]";

/** Keys are stored, so their form can never change. */
export function keyed(): Map<string, HTMLElement> {
  const found = new Map<string, HTMLElement>();
  const counts = new Map<string, number>();
  for (const control of document.querySelectorAll<HTMLInputElement>(
    `input,select,textarea,details,${EDITABLE}:not(form)`,
  )) {
    if (control.matches(UNSAVED) || isSecret(control)) continue;
    const name = control.id
      ? `#${control.id}`
      : [control.localName, control.getAttribute("type"), control.name].join(" ");
    const count = counts.get(name) ?? 0;
    counts.set(name, count + 1);
    found.set(`${name} ${count}`, control);
  }
  return found;
}

/** Threat: stored markup would give an inert document tags that its source was not allowed. */
export function plainValue(control: HTMLElement): Value {
  return control.isContentEditable ? shownText(control) : valueIn(control);
}

/** Sets the value as a user would, so that the widget's listeners see it. */
function enter(control: HTMLElement, value: Value): void {
  if (isToggle(control)) return void control.click();
  if (control.isContentEditable) Object.assign(control, { innerText: String(value) });
  else setValue(control, value);
  if (control.localName === "details") return;
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}

/** Returns those that found no control. */
export function enterControls(values: Controls): Controls {
  let controls = keyed();
  let mayHaveChanged = false;
  return values.filter(([key, value]) => {
    // Setting one control can make the widget build or rebuild others.
    if (mayHaveChanged && !controls.get(key)?.isConnected) [controls, mayHaveChanged] = [keyed(), false];
    const control = controls.get(key);
    const isClearedRadio = control?.matches("[type=radio i]") && !value;
    if (control && !isClearedRadio && String(plainValue(control)) !== String(value)) {
      enter(control, value);
      mayHaveChanged = true;
    }
    return !control;
  });
}

export function parsedFields(fields: Saved["fields"]): Controls {
  return fields.map(([key, json]) => [key, JSON.parse(json)]);
}

const touched = new Set<string>();
let isEntering = false;

/** In an inert document, tells the card of each control that the user sets. */
export function watchControls(): void {
  touched.clear();
  watchPasswords();
  const tell = (isChanged: (control: HTMLElement) => boolean): void => {
    const changed = isEntering ? [] : [...keyed()].filter(([, control]) => isChanged(control));
    const fields = changed.map(([key, control]): [string, string] => [
      key,
      JSON.stringify(plainValue(control)),
    ]);
    for (const [key] of fields) touched.add(key);
    if (fields.length > 0) send({ type: "entered", fields });
  };
  listen("input", ({ target }) => tell((control) => control === target));
  // The parser fires it too.
  listen("toggle", ({ target }) => isEngaged() && tell((control) => control === target));
  listen("reset", ({ target }) => later(() => tell((control) => control.closest("form") === target)));
}

/** What the user has set in this document is newer than any saved value. */
export function restoreControls(values: Controls): void {
  isEntering = true;
  try {
    enterControls(values.filter(([key]) => !touched.has(key)));
  } finally {
    isEntering = false;
  }
}
