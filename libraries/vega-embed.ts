// Makes Vega interpret its expressions, since a host's policy may forbid compiling them, and reports
// a chart that fails or comes out empty.

import { Object, Reflect, realm } from "../web/widget/builtins.ts";
import { chartFaults, libraryFailed, probe } from "./report.ts";

/** A node of Vega's scene graph. */
interface Part {
  role?: string;
  marktype?: string;
  items?: Part[];
}
interface Embedded {
  view?: { container(): Element | null; scenegraph(): { root: Part } };
}
type Embed = (...given: unknown[]) => Promise<Embedded>;

const embed: Embed = Reflect.get(realm, "vegaEmbed");

function hasData({ role, marktype, items = [] }: Part): boolean {
  return role === "mark" && marktype !== "group" ? items.length > 0 : items.some(hasData);
}

function watch(embedding: Promise<Embedded>): Promise<Embedded> {
  let result: Embedded | undefined;
  probe({
    isBusy: () => !result,
    read() {
      const element = result?.view?.container();
      if (!element || !result?.view) return [];
      const lack = hasData(result.view.scenegraph().root) ? undefined : "no row gave a mark";
      return chartFaults({ library: "Vega", element, height: element.getBoundingClientRect().height, lack });
    },
  });
  return embedding.then(
    (embedded) => {
      result = embedded;
      return embedded;
    },
    (error) => {
      result = {};
      libraryFailed("Vega", error);
      throw error;
    },
  );
}

function interpreting(...given: unknown[]): unknown {
  const [target, spec, options] = given;
  // With no target, it takes a specification and returns an element.
  const hasTarget = given.length > 2 || (given.length > 1 && !isSpecification(target));
  return watch(
    hasTarget
      ? embed(target, spec, { ast: true, ...Object(options) })
      : embed(target, { ast: true, ...Object(spec) }),
  );
}

function isSpecification(value: unknown): boolean {
  return typeof value === "string" ? /^(https?:)?\/\//.test(value) : !("nodeType" in Object(value));
}

Object.assign(realm, {
  vegaEmbed: Object.assign(interpreting, embed, { embed: interpreting, default: interpreting }),
});
