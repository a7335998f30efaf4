// Markup for an SVG file, for the card to clean. Its animations are kept.

import baseCss from "#built/base.css.txt";
import { document, getComputedStyle, native } from "../builtins.ts";
import { mainDrawing } from "../layout/fit.ts";
import { view } from "../view.ts";
import { addStyle, carrySheets, copyTree, type Pairs, SVG, scratch } from "./copy.ts";
import { Overrides } from "./overrides.ts";
import { textOf } from "./sheets.ts";

const PAINT = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "stop-color",
  "color",
  "font-family",
  "font-size",
  "font-weight",
];

/** Editors know no CSS variables, so paint is also set as attributes. */
function setPaintAttributes(pairs: Pairs, drawing: Element): void {
  for (const [element, copy] of pairs) {
    const { namespaceURI, localName, parentElement } = native(element);
    if (namespaceURI !== SVG || /^(style|title|desc|animate|set|mpath)/.test(localName)) continue;
    const own = getComputedStyle(element);
    const parent = element === drawing ? undefined : getComputedStyle(parentElement as Element);
    for (const name of PAINT) {
      const value = own.getPropertyValue(name);
      const differs = value !== parent?.getPropertyValue(name) || element.hasAttribute(name);
      // An animation would start from the value that it had reached.
      const isAnimated = element.querySelector(`:scope>[attributeName="${name}"]`);
      if (differs && !isAnimated && !value.includes("url(")) copy.setAttribute(name, value);
    }
  }
}

function entitle(copy: Element): void {
  const own = copy.querySelector(":scope>title");
  const title = scratch().createElementNS(SVG, "title");
  title.textContent = view.title;
  // Not first, where it would shift every `:nth-child`.
  if (own) own.replaceWith(title);
  else copy.append(title);
  if (own?.textContent) copy.appendChild(scratch().createElementNS(SVG, "desc")).append(own.textContent);
}

export async function svg(): Promise<string | null> {
  const drawing = mainDrawing ?? document.querySelector("svg");
  if (!drawing) return null;
  const pairs = copyTree(drawing);
  const copy = pairs.get(drawing) as Element;
  const overrides = new Overrides(pairs);
  setPaintAttributes(pairs, drawing);
  overrides.keepUnwritten();
  const [box, shown] = [
    drawing.viewBox.baseVal,
    { width: drawing.clientWidth, height: drawing.clientHeight },
  ];
  const { width, height } = box?.width && (view.fullscreen || box.width > shown.width) ? box : shown;
  await carrySheets(pairs);

  const outside = [...document.styleSheets].filter(
    ({ href, ownerNode }) => !href && !drawing.contains(ownerNode),
  );
  const style = scratch().createElementNS(SVG, "style");
  style.textContent = [
    baseCss,
    `@layer inlay{:root{${view.variables}}}`,
    ...outside.map(textOf),
    overrides.css,
  ].join("\n");
  copy.append(style);
  entitle(copy);

  // The drawing is now the root, so the defaults for a root would replace what it inherited.
  overrides.keep(drawing, ["color", "font-family", "font-size", "font-style", "font-weight"]);
  const own = getComputedStyle(drawing);
  if (own.backgroundColor === "rgba(0, 0, 0, 0)")
    addStyle(copy, `background-color:${own.getPropertyValue("--color-background-primary")}`);
  copy.setAttribute("width", `${width}`);
  copy.setAttribute("height", `${height}`);
  return copy.outerHTML;
}
