// Keeps a script from setting, by any of the DOM's ways, the two attributes that `markup.ts` keeps out of markup.

import {
  Attr,
  document,
  Function,
  HTMLLinkElement,
  Node,
  Object,
  Proxy,
  Reflect,
  String,
} from "../builtins.ts";
import { patchMethod, patchReading, patchSetter } from "../patch.ts";
import { isRiskyRel } from "./markup.ts";

// Bound now, because the widget can replace anything on a prototype.
const call = Function.prototype.call;
const { apply, get, set } = Reflect;
const lower: (text: string) => string = call.bind(String.prototype.toLowerCase);
const reader = <Value>(owner: object, name: string): ((of: object) => Value) =>
  call.bind(Object.getOwnPropertyDescriptor(owner, name)?.get as () => Value);
const typeOf = reader<number>(Node.prototype, "nodeType");
const nameOf = reader<string>(Attr.prototype, "localName");
const { ATTRIBUTE_NODE } = Node;
const { createElement } = document;

/** Each value becomes a string once, since an object could give another the second time. */
function harmlessRel(value: unknown): string {
  const rel = `${value}`;
  return isRiskyRel(rel) ? "" : rel;
}

/** `nested` makes markup harmless as a frame's `srcdoc`. */
export function guardAttributes(nested: (html: unknown) => unknown): void {
  const harmless = (name: string, value: unknown): unknown => {
    if (name.length !== 3 && name.length !== 6) return value;
    return lower(name) === "rel" ? harmlessRel(value) : lower(name) === "srcdoc" ? nested(value) : value;
  };
  patchMethod("Element.prototype.setAttribute", (_, given, original) => {
    if (given.length < 2) return original();
    const name = `${given[0]}`;
    return original(name, harmless(name, given[1]));
  });
  patchMethod("Element.prototype.setAttributeNS", (_, given, original) => {
    if (given.length < 3) return original();
    const name = `${given[1]}`;
    return original(given[0], name, harmless(name, given[2]));
  });
  for (const member of [
    "Attr.prototype.value",
    "Node.prototype.nodeValue",
    "Node.prototype.textContent",
  ] as const)
    patchSetter(member, (node, value, original) =>
      original(typeOf(node) === ATTRIBUTE_NODE ? harmless(nameOf(node), value ?? "") : value),
    );
  guardRel();
}

function guardRel(): void {
  patchSetter("HTMLLinkElement.prototype.rel", (_, rel, original) => original(harmlessRel(rel)));
  const rel = Object.getOwnPropertyDescriptor(HTMLLinkElement.prototype, "rel");
  const getRel: (link: object) => string = call.bind(rel?.get as () => string);
  const setRel: (link: object, rel: unknown) => void = call.bind(rel?.set as () => void);
  // The list that the widget changes is that of a link with no address, and the result goes through `rel`.
  patchReading(
    "HTMLLinkElement.prototype.relList",
    (link, listOf) => {
      const spare = createElement("link");
      const list = listOf(spare) as DOMTokenList;
      const inStep = <Result>(action: () => Result): Result => {
        const before = getRel(link);
        setRel(spare, before);
        const result = action();
        if (getRel(spare) !== before) setRel(link, getRel(spare));
        return result;
      };
      return new Proxy(list, {
        get(_, name): unknown {
          const member = inStep(() => get(list, name));
          return typeof member === "function"
            ? (...given: unknown[]) => inStep(() => apply(member, list, given))
            : member;
        },
        set: (_, name, value) => inStep(() => set(list, name, value)),
      });
    },
    function (value) {
      setRel(this, value);
    },
  );
}
