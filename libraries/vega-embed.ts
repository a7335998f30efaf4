// Makes Vega interpret its expressions, since a host's policy may forbid compiling them.

import { Object, Reflect, realm } from "../web/widget/builtins.ts";

type Embed = (...given: unknown[]) => unknown;

const embed: Embed = Reflect.get(realm, "vegaEmbed");

function interpreting(...given: unknown[]): unknown {
  const [target, spec, options] = given;
  // With no target, it takes a specification and returns an element.
  const hasTarget = given.length > 2 || (given.length > 1 && !isSpecification(target));
  return hasTarget
    ? embed(target, spec, { ast: true, ...Object(options) })
    : embed(target, { ast: true, ...Object(spec) });
}

function isSpecification(value: unknown): boolean {
  return typeof value === "string" ? /^(https?:)?\/\//.test(value) : !("nodeType" in Object(value));
}

Object.assign(realm, {
  vegaEmbed: Object.assign(interpreting, embed, { embed: interpreting, default: interpreting }),
});
