// An attribute that the browser rejects.

import type { Observation } from "#generated/wire.ts";
import { CSS, getComputedStyle, native, SVGGraphicsElement } from "../../builtins.ts";
import { excerpt } from "../../channel.ts";
import { isVisible } from "../../elements.ts";

const LENGTH = /^(c?[xy]|[xy][12]|r[xy]?|width|height)$/;
const SIZE = /^(r[xy]?|width|height)$/;
/** Text takes a list of them. */
const LENGTHS = /^[\s,]*([+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?([a-z]{1,4}|%)?([\s,]+|$))*$|\(|^auto$/i;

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

export function badAttribute(element: Element, attribute: Attr): Observation | undefined {
  if (!isRejected(element, attribute) || !isVisible(element)) return undefined;
  const subject = `${attribute.name}="${excerpt(attribute.value, 60)}"`;
  return { kind: "bad-attribute", subject, detail: native(element).localName };
}
