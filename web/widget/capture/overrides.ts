// Rules for single elements of a copy, for the looks that its markup and sheets cannot give.

import { document, getComputedStyle, Map, native, Object } from "../builtins.ts";
import { addStyle, computed, is, type Pairs } from "./copy.ts";
import { textOf, unwritten } from "./sheets.ts";

const PSEUDO = /::(before|after|marker|placeholder)/g;
const NOT_PROPERTIES = ["offset", "computedOffset", "easing", "composite"];

export class Overrides {
  readonly #pairs: Pairs;
  readonly #numbers = new Map<Element, number>();
  css = "";

  constructor(pairs: Pairs) {
    this.#pairs = pairs;
  }

  add(element: Element, declarations: string, pseudo = ""): void {
    const copy = this.#pairs.get(element);
    if (!copy || !declarations) return;
    if (!pseudo) {
      addStyle(copy, declarations);
      return;
    }
    const number = this.#numbers.get(copy) ?? this.#numbers.size;
    this.#numbers.set(copy, number);
    native(copy).setAttribute("data-inlay-pin", `${number}`);
    this.css += `@layer inlay{[data-inlay-pin="${number}"]${pseudo}{${declarations}}}`;
  }

  /** Holds properties at the values that they have now. */
  keep(element: Element, names: Iterable<string>, pseudo = ""): void {
    this.add(element, computed(element, names, pseudo), pseudo);
  }

  keepAnimated(animations: Animation[]): void {
    for (const animation of animations) {
      const effect = animation.effect as KeyframeEffect | null;
      if (!effect?.target) continue;
      const keys = Object.keys(Object.assign({}, ...effect.getKeyframes()));
      const names = keys
        .filter((key) => !NOT_PROPERTIES.includes(key))
        .map((key) => (key.startsWith("--") ? key : key.replace(/[A-Z]/g, "-$&").toLowerCase()));
      this.keep(effect.target, names, effect.pseudoElement ?? "");
    }
  }

  /** Makes up for what the CSSOM could not write. */
  keepUnwritten(): void {
    for (const element of this.#pairs.keys())
      this.keep(element, unwritten(native(element).getAttribute("style") ?? ""));
    for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) {
      if (!sheet.href && unwritten(textOf(sheet)).length > 0) this.#keepUnwrittenIn(sheet.cssRules, ":root");
    }
  }

  #keepUnwrittenIn(rules: CSSRuleList, outer: string): void {
    for (const rule of rules) {
      const { style, selectorText, cssRules } = rule as Partial<CSSStyleRule>;
      const selector = selectorText?.replaceAll("&", `:is(${outer})`);
      const names = unwritten(style?.cssText ?? "");
      if (selector && names.length > 0) {
        const owners = selector.replace(/(^|[\s>+~,])::/g, "$1*::").replace(PSEUDO, "");
        for (const element of document.querySelectorAll(owners))
          for (const pseudo of ["", ...(selector.match(PSEUDO) ?? [])]) this.keep(element, names, pseudo);
      }
      if (cssRules) this.#keepUnwrittenIn(cssRules, selector ?? outer);
    }
  }

  /**
   * With no script, only CSS can scroll a box. So a mark is put at the corner that is in view, and
   * `onBox` and `onMark` say how the box goes to it.
   */
  keepScrolled(onBox: string, onMark: string): void {
    for (const element of this.#pairs.keys()) {
      const { scrollLeft, scrollTop, clientWidth, clientHeight } = native(element);
      if ((!scrollLeft && !scrollTop) || is(element, "html")) continue;
      const free = ["::after", "::before"].find((part) => getComputedStyle(element, part).content === "none");
      if (!free) continue;
      const isStatic = getComputedStyle(element).position === "static";
      this.add(element, `${isStatic ? "position:relative;" : ""}scroll-padding:0!important;${onBox}`);
      this.add(
        element,
        `content:"";position:absolute;pointer-events:none;left:${scrollLeft}px;top:${scrollTop}px;` +
          `width:${clientWidth}px;height:${clientHeight}px;${onMark}`,
        free,
      );
    }
  }
}
