// Mistakes that raise no error: a sum gone wrong, an attribute that the browser rejects, and a handler
// that will fail when it is used.

import type { Observation } from "#generated/wire.ts";
import { CSS, document, getComputedStyle, Math, native, realm, SVGGraphicsElement } from "../builtins.ts";
import { excerpt } from "../channel.ts";
import { isVisible } from "../elements.ts";
import { about, quoted } from "./observation.ts";
import type { Label } from "./scene.ts";

const BAD_VALUE = /(?<![a-z])(NaN(?![A-Z])|undefined(?![a-z]))|\[object \w+\]|Invalid Date/;
const LENGTH = /^(c?[xy]|[xy][12]|r[xy]?|width|height)$/;
const SIZE = /^(r[xy]?|width|height)$/;
/** Text takes a list of them. */
const LENGTHS = /^[\s,]*([+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?([a-z]{1,4}|%)?([\s,]+|$))*$|\(|^auto$/i;
const CALLED =
  /^\s*(?:return\s+)?(?!(?:if|for|while|switch|function|async|this|event|evt|void|return|typeof|await)\b)([a-z_$\x80-\uffff][\w$\x80-\uffff]*)\s*[(.]/i;

/** The card leaves out those that are the author's own words. */
export function badValues(labels: Label[]): Observation[] {
  const fields = [...document.querySelectorAll("input,select")] as HTMLInputElement[];
  const values = fields
    .filter(isVisible)
    .map((element) => ({ element, text: element.type === "password" ? "" : element.value }));
  return [...labels, ...values].flatMap((label) => {
    const { 0: detail, index = 0 } = BAD_VALUE.exec(label.text) ?? {};
    const text = label.text.slice(Math.max(0, index - 20));
    return detail ? [{ ...about("bad-value", { ...label, text }), detail }] : [];
  });
}

function isRejected(shape: Element, { name, value }: Attr): boolean {
  if (name === "style") return /(NaN|undefined)(%|px|deg)/.test(value);
  if (!(shape instanceof SVGGraphicsElement)) return false;
  const variable = /^(fill|stroke)$/.test(name) && /^var\((--[\w-]+)\)$/.exec(value)?.[1];
  if (variable) return !getComputedStyle(shape).getPropertyValue(variable);
  if (LENGTH.test(name))
    return !LENGTHS.test(value) || (SIZE.test(name) && /^\s*-0*\.?0*[1-9](?!.*e-)/.test(value));
  if (!/^(d|points|transform|viewBox)$/.test(name) || /^\s*(none)?\s*$/.test(value)) return false;
  if (name === "transform") return shape.transform.baseVal.length === 0;
  const isPath = name !== "d" || CSS.supports("clip-path", `path("${value.replace(/\s/g, " ")}")`);
  return !isPath || /NaN|undefined|Infinity|\$\{/.test(value);
}

/** The handler's own scope is the only one that knows a `const`, or a field of its form. */
function isDefined(name: string, element: Element): boolean {
  if (name in realm || name in element || name in realm.document) return true;
  const asker = document.createElement("i");
  asker.setAttribute("onclick", `return typeof ${name}`);
  return (asker.onclick as () => string)() !== "undefined";
}

/** The name that a handler's code starts by using, if nothing has that name yet. */
export function missingNameIn(code: string, element: Element): string | undefined {
  const name = CALLED.exec(code)?.[1];
  return name && !isDefined(name, element) ? name : undefined;
}

export function badAttributes(isLive: boolean): Observation[] {
  const found: Observation[] = [];
  for (const element of document.querySelectorAll("*")) {
    for (const attribute of native(element).attributes) {
      const { name, value } = attribute;
      const isHandler = isLive && /^on(?!load|error)/.test(name) && name in element;
      const missing = isHandler && missingNameIn(value, element);
      if (missing) found.push({ kind: "dead-handler", subject: quoted(value), detail: missing });
      else if (isRejected(element, attribute) && isVisible(element))
        found.push({
          kind: "bad-attribute",
          subject: `${name}="${excerpt(value, 60)}"`,
          detail: native(element).localName,
        });
    }
  }
  return found;
}
