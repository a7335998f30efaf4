// Tells apart the controls that share a label, as a list's do, by the row that each is in.

import { Element, Map, native, Set, Text, WeakMap } from "../builtins.ts";
import { LABEL_END, UNREAD } from "../labels.ts";
import { hash } from "../replay/fingerprint.ts";
import type { Control } from "./controls.ts";

interface Labelled {
  element: Element;
  label: string;
}

/** A row's later words, such as its sum or its status, change as it is used. */
const NAMING_TEXTS = 3;

/** What each field held when it was first seen. A row's name is often one that the user may change. */
const firstTexts = new WeakMap<Element, string>();
/** Those that the widget opened with. Any other is the user's own, drawn again, and no edit would have it. */
const defaultTexts = new Set<string | undefined>();

export function noteFirstText({ element }: Control): void {
  if (firstTexts.has(element)) return;
  const isText = native(element).matches("input:not([type]),input[type=text i]");
  firstTexts.set(element, isText ? (element as HTMLInputElement).value : "");
}

export function noteDefaultText({ element }: Control): void {
  defaultTexts.add(firstTexts.get(element));
}

function textOf(node: Node): string {
  if (node instanceof Text) return node.data;
  const first = firstTexts.get(node as Element);
  return first && defaultTexts.has(first) ? first : "";
}

function addTexts(node: Node, label: string, texts: string[]): string[] {
  const words = textOf(node).trim();
  if (/\p{L}/u.test(words) && !label.includes(words.replace(LABEL_END, ""))) texts.push(words);
  if (!(node instanceof Element) || native(node).matches(`${UNREAD},button`)) return texts;
  for (const child of native(node).childNodes) if (texts.length < NAMING_TEXTS) addTexts(child, label, texts);
  return texts;
}

function ancestorsOf(element: Element | null): Element[] {
  return element ? [element, ...ancestorsOf(native(element).parentElement)] : [];
}

function tally<T>(items: T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** `alike` share an identity. Each gets a hash of every text of its row that no other row has in that place. */
export function rowNames(alike: Labelled[]): Map<Element, string[]> {
  const holds = tally(alike.flatMap(({ element }) => ancestorsOf(element)));
  const named = alike.map(({ element, label }) => {
    const own = ancestorsOf(element).filter((ancestor) => holds.get(ancestor) === 1);
    const row = own.find((each) => native(each).matches("tr,li")) ?? (alike.length > 1 && own.at(-1));
    const texts = row ? addTexts(row, label, []) : [];
    return [element, texts.map((words, place) => hash(`${place} ${words}`))] as const;
  });
  const uses = tally(named.flatMap(([, names]) => names));
  return new Map(named.map(([element, names]) => [element, names.filter((name) => uses.get(name) === 1)]));
}
