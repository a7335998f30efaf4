// A widget's fields and choices: finding them by a key that the same source gives again, and setting them.

import type { Held } from "#generated/wire.ts";
import { Array, document, Event, JSON, Map, MouseEvent, native, Object, String } from "../builtins.ts";
import { wordsIn } from "../labels.ts";
import { EDITABLE, isToggle, setValue, shownText, valueIn } from "./fields.ts";
import { isMarkedSecret, isSecret } from "./secrets.ts";

export interface Control {
  key: string;
  /** A field, a `<details>`, a toggle, or the group of a choice. */
  element: HTMLElement;
  /** Those of a choice. */
  options?: HTMLElement[];
}

/** Each control's key, and what to set it to. */
export type Settings = [key: string, held: Held][];

const UNSAVED = "[type=hidden i],[type=button i],[type=submit i],[type=reset i],[type=image i],[readonly]";
const MARKS = ["aria-pressed", "aria-selected", "aria-checked"];
export const MARKED = `:is(${MARKS.map((name) => `[${name}]`)}):not(input,option,form)`;
const GROUPS = "[role=group],[role=radiogroup],[role=tablist],[role=listbox],[role=toolbar],fieldset";
const ALONE = "[role=switch],[role=checkbox]";

/** Keys are stored, so their form can never change. */
function numbering(): (element: HTMLElement, kind: string) => string {
  const counts = new Map<string, number>();
  return (element, kind) => {
    const id = native(element).getAttribute("id");
    const name = id ? `#${id}` : kind;
    counts.set(name, (counts.get(name) ?? -1) + 1);
    return `${name} ${counts.get(name)}`;
  };
}

/** In the order of the document. No secret is among them. */
export function controls(): Control[] {
  const [keyOf, groups] = [numbering(), new Map<Element, HTMLElement[]>()];
  const found: (Control | HTMLElement[])[] = [];
  const all = `input,select,textarea,details,${EDITABLE}:not(form),${MARKED}`;
  for (const element of document.querySelectorAll<HTMLInputElement>(all)) {
    if (element.matches(MARKED)) {
      const group = element.matches(ALONE)
        ? element
        : (element.closest(GROUPS) ?? element.parentElement ?? element);
      if (!groups.has(group)) found.push(groups.set(group, []).get(group) as HTMLElement[]);
      groups.get(group)?.push(element);
    } else if (!element.matches(UNSAVED) && !isMarkedSecret(element)) {
      const key = keyOf(element, [element.localName, element.getAttribute("type"), element.name].join(" "));
      if (!isSecret(element)) found.push({ key, element });
    }
  }
  const holders = new Map([...groups].map(([group, options]) => [options, group as HTMLElement]));
  return found.map((each) => {
    if (!Array.isArray(each)) return each;
    const element = (each.length > 1 ? holders.get(each) : each[0]) as HTMLElement;
    return { key: keyOf(element, "choice"), element, ...(each.length > 1 && { options: each }) };
  });
}

export function isMark({ element, options }: Control): boolean {
  return options !== undefined || element.matches(MARKED);
}

function isOn(option: Element): boolean {
  return MARKS.some((name) => option.getAttribute(name) === "true");
}

/** No two are the same. */
export function optionNames(options: HTMLElement[]): string[] {
  const counts = new Map<string, number>();
  return options.map((option, index) => {
    const words = wordsIn(option);
    const label = option.getAttribute("aria-label") || option.getAttribute("title");
    const name = (/[\p{L}\p{N}]/u.test(words) ? words : label || words) || `${index + 1}`;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count > 1 ? `${name} (${count})` : name;
  });
}

/** Threat: stored markup would give an inert document tags that its source was not allowed. So text is plain. */
export function heldBy(control: Control): Held {
  const { element, options } = control;
  if (options)
    return options.some(isOn) ? optionNames(options).filter((_, at) => isOn(options[at] as Element)) : [];
  if (isMark(control)) return isOn(element);
  return element.isContentEditable ? shownText(element) : valueIn(element);
}

export function isSameHeld(one: Held | undefined, other: Held): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** A chosen option often gains a tick. */
export function isSameOption(one: string, other: string): boolean {
  const bare = (name: string): string => name.replace(/^[^\p{L}\p{N}+−-]+|[^\p{L}\p{N}+#−-]+$/gu, "") || name;
  return bare(one) === bare(other);
}

function press(element: HTMLElement): void {
  element.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, composed: true }));
}

/** Each press may draw the whole choice again. Choosing one option often clears the others, so those go last. */
function choose({ key, options = [] }: Control, wanted: string[]): void {
  let now = options;
  for (const isWanted of [true, false]) {
    for (let index = 0; index < now.length; index++) {
      const option = now[index] as HTMLElement;
      if (isOn(option) === isWanted) continue;
      const name = optionNames(now)[index] as string;
      if (wanted.some((each) => isSameOption(each, name)) !== isWanted) continue;
      press(option);
      if (!option.isConnected) now = controls().find((control) => control.key === key)?.options ?? [];
    }
  }
}

/** Sets it as a user would, so that the widget's listeners see it. */
export function enter(control: Control, held: Held): void {
  const { element, options } = control;
  if (isSameHeld(held, heldBy(control)) || (held === false && native(element).matches("[type=radio i]")))
    return;
  if (options) return void choose(control, [held].flat().map(String));
  if (isMark(control) || isToggle(element)) return void press(element);
  if (element.isContentEditable) Object.assign(element, { innerText: String(held) });
  else setValue(element, held);
  if (element.localName === "details") return;
  for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }));
}

/** For a replay, whose keys are exact. */
export function enterByKey(settings: Settings): void {
  const list = (): Map<string, Control> => new Map(controls().map((control) => [control.key, control]));
  let all = list();
  for (const [key, held] of settings) {
    // Setting one control can make the widget build or rebuild others.
    if (!all.get(key)?.element.isConnected) all = list();
    const control = all.get(key);
    if (control) enter(control, held);
  }
}
