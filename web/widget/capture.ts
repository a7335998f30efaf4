// Pictures of the widget as it is now. DOM-to-image libraries need a same-origin helper frame,
// which a sandboxed document cannot have.

import type { Picture } from "#generated/wire.ts";
import {
  document,
  encodeURIComponent,
  fetch,
  getComputedStyle,
  HTMLCanvasElement,
  HTMLInputElement,
  HTMLOptionElement,
  HTMLTextAreaElement,
  Image,
  KeyframeEffect,
  Map,
  Math,
  NodeFilter,
  native,
  Object,
  Promise,
  Reflect,
  Set,
  String,
  SVGElement,
  XMLSerializer,
} from "./builtins.ts";
import { view } from "./view.ts";

const SVG = "http://www.w3.org/2000/svg";
const PADDING = 16;
const SCALE = 2;
const LONGEST_SIDE = 8192;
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

function rulesOf(sheets: Iterable<CSSStyleSheet>): string {
  return [...sheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText)).join("\n");
}

/** The frame's defaults and theme, without its zoom or fullscreen rules. */
function defaultCss(): string {
  return `${rulesOf(document.adoptedStyleSheets.slice(0, 1))}@layer inlay{:root{${view.variables}}}`;
}

function background(): string {
  return getComputedStyle(document.documentElement).getPropertyValue("--color-background-primary");
}

/** Copies a tree, and pairs each element with its copy. */
function cloned(root: Element): Map<Element, Element> {
  const copy = root.cloneNode(true) as Element;
  const copies = [copy, ...copy.querySelectorAll("*")];
  const pairs = new Map(
    [root, ...root.querySelectorAll("*")].map((element, index) => [element, copies[index] as Element]),
  );
  return pairs;
}

/** In a picture, animations would start again from their first frame. */
function freeze(pairs: Map<Element, Element>, animations: Animation[]): void {
  for (const { effect } of animations) {
    if (!(effect instanceof KeyframeEffect) || !effect.target || effect.pseudoElement) continue;
    const style = getComputedStyle(effect.target);
    const copy = pairs.get(effect.target) as HTMLElement | undefined;
    for (const name of new Set(effect.getKeyframes().flatMap(Object.keys))) {
      if (name in style && name !== "offset" && copy)
        Reflect.set(native(copy).style, name, Reflect.get(style, name));
    }
  }
}

/** Writes what lives only in memory into the markup. */
function carryState(element: Element, copy: Element): void {
  if (element instanceof HTMLInputElement) {
    copy.setAttribute(
      "value",
      element.type === "password" ? "*".repeat(element.value.length) : element.value,
    );
    copy.toggleAttribute("checked", element.checked);
  } else if (element instanceof HTMLOptionElement) copy.toggleAttribute("selected", element.selected);
  else if (element instanceof HTMLTextAreaElement) copy.textContent = element.value;
  else if (element instanceof HTMLCanvasElement) {
    const { width, height } = getComputedStyle(element);
    const pixels = `background-image:url(${element.toDataURL()});background-size:100% 100%;background-origin:content-box`;
    // A picture runs no scripts, so its canvas is an ordinary inline element.
    const display = getComputedStyle(element).display.replace(/^inline$/, "inline-block");
    (copy as HTMLElement).style.cssText += `;${pixels};display:${display};width:${width};height:${height}`;
    copy.replaceChildren();
  } else if (native(element).matches("script,noscript,meta,base")) copy.remove();
  // HTML allows names, such as `@click`, that would make the picture invalid XML.
  for (const { name } of [...native(copy).attributes]) {
    if (!/^(xlink:|xml:)?[a-z_][\w.-]*$/i.test(name) || name === "xmlns") native(copy).removeAttribute(name);
  }
}

async function png(): Promise<Blob | null> {
  const root = document.documentElement;
  const zoom = (view.zoom ?? 100) / 100;
  const [width, height] = [root.scrollWidth / zoom, root.scrollHeight / zoom];
  const pairs = cloned(root);
  freeze(pairs, document.getAnimations());
  for (const [element, copy] of pairs) carryState(element, copy);
  const page = pairs.get(root) as HTMLElement;
  const style = document.createElement("style");
  style.textContent = `${defaultCss()}*{animation:none!important;transition:none!important}`;
  page.append(style);
  const comments = document.createNodeIterator(page, NodeFilter.SHOW_COMMENT);
  for (let comment = comments.nextNode(); comment; comment = comments.nextNode()) comment.nodeValue = "";
  // The pinned rules are in the CSSOM only.
  for (const sheet of document.styleSheets) {
    const copy = pairs.get(sheet.ownerNode as Element);
    if (copy && !sheet.href) copy.textContent = rulesOf([sheet]);
    else if (copy && sheet.href)
      copy.replaceWith(
        Object.assign(document.createElement("style"), {
          textContent: await (await fetch(sheet.href)).text(),
        }),
      );
  }
  const size = `width:${width}px!important;height:${height}px!important;max-width:none!important;margin:0!important`;
  const picture = new Image();
  const drawing =
    `<svg xmlns="${SVG}" width="${width}" height="${height}" style="${size}"><foreignObject width="100%" height="100%">` +
    `${new XMLSerializer().serializeToString(page)}</foreignObject></svg>`;
  // The URL parser encodes the rest, and unlike `encodeURIComponent` it accepts any text.
  picture.src = `data:image/svg+xml,${drawing.replace(/[%#\s]/g, encodeURIComponent)}`;
  await picture.decode();

  const canvas = document.createElement("canvas");
  const scale = Math.min(SCALE, LONGEST_SIDE / (Math.max(width, height) + 2 * PADDING));
  [canvas.width, canvas.height] = [(width + 2 * PADDING) * scale, (height + 2 * PADDING) * scale];
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = background();
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(picture, PADDING * scale, PADDING * scale, width * scale, height * scale);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** Markup for the card to clean. Editors know no CSS variables, so paint is also set as attributes. */
function svg(): string | null {
  const drawing = document.querySelector("svg");
  if (!drawing) return null;
  const pairs = cloned(drawing);
  freeze(
    pairs,
    document.getAnimations().filter((animation) => animation.id),
  );
  for (const [element, copy] of pairs) {
    const own = getComputedStyle(element);
    const parent =
      element === drawing ? undefined : getComputedStyle(native(element).parentElement as Element);
    for (const name of element instanceof SVGElement ? PAINT : []) {
      const value = own.getPropertyValue(name);
      const differs = value !== parent?.getPropertyValue(name) || element.hasAttribute(name);
      if (differs && !value.includes("url(") && !/^(style|title|desc|animate|set)/.test(element.localName))
        copy.setAttribute(name, value);
    }
  }
  const copy = pairs.get(drawing) as SVGSVGElement;
  const outside = [...document.querySelectorAll("style")].filter((style) => !drawing.contains(style));
  const style = document.createElementNS(SVG, "style");
  style.textContent = [defaultCss(), ...outside.map((element) => element.textContent)].join("\n");
  copy.append(style);
  copy.style.backgroundColor ||= background();
  const { width, height } = drawing.viewBox.baseVal?.width
    ? drawing.viewBox.baseVal
    : drawing.getBoundingClientRect();
  const shown = view.fullscreen ? width : drawing.clientWidth;
  copy.setAttribute("width", String(shown));
  copy.setAttribute("height", String(Math.round((shown * height) / width)));
  return copy.outerHTML;
}

export async function capture(format: Picture): Promise<Blob | string | null> {
  return format === "png" ? png() : svg();
}
