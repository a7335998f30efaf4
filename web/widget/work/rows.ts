// Tells apart the controls that share a label, as a list's do, by the row that each is in.

import { Element, Map, native, Text } from "../builtins.ts";
import { LABEL_END, UNREAD } from "../labels.ts";
import { hash } from "../replay/fingerprint.ts";

interface Labelled {
  element: Element;
  label: string;
}

/** A row's later words, such as its sum or its status, change as it is used. */
function firstWords(node: Node, label: string): string {
  if (node instanceof Text) {
    const words = node.data.trim();
    return /\p{L}/u.test(words) && !label.includes(words.replace(LABEL_END, "")) ? words : "";
  }
  if (!(node instanceof Element) || native(node).matches(`${UNREAD},button`)) return "";
  for (const child of native(node).childNodes) {
    const words = firstWords(child, label);
    if (words) return words;
  }
  return "";
}

function ancestorsOf(element: Element | null): Element[] {
  return element ? [element, ...ancestorsOf(native(element).parentElement)] : [];
}

function tally<T>(items: T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** `alike` share an identity. Each gets a hash of its row's first words, or nothing if those are not its own. */
export function rowNames(alike: Labelled[]): Map<Element, string> {
  const holds = tally(alike.flatMap(({ element }) => ancestorsOf(element)));
  const named = alike.map(({ element, label }) => {
    const own = ancestorsOf(element).filter((ancestor) => holds.get(ancestor) === 1);
    const row = own.find((each) => native(each).matches("tr,li")) ?? (alike.length > 1 && own.at(-1));
    return [element, row ? firstWords(row, label) : ""] as const;
  });
  const uses = tally(named.map(([, words]) => words));
  return new Map(
    named.map(([element, words]) => [element, words && uses.get(words) === 1 ? hash(words) : ""]),
  );
}
