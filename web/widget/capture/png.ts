// A picture of the whole widget, drawn from a copy inside an SVG image. DOM-to-image libraries need
// a same-origin helper frame, which a sandboxed document cannot have.

import { PNG_SIDE_PIXELS } from "#generated/limits.ts";
import {
  document,
  encodeURIComponent,
  frameHeight,
  getComputedStyle,
  Image,
  Math,
  matchMedia,
  native,
  Promise,
  XMLSerializer,
} from "../builtins.ts";
import { view } from "../view.ts";
import { addStyle, carrySheets, computed, copyTree, type Pairs, SVG, scratch } from "./copy.ts";
import { Overrides } from "./overrides.ts";
import { adoptedCss, withPreludes } from "./sheets.ts";
import { holdStill, STATES } from "./still.ts";

const PADDING = 16;
const SCALE = 2;
const BACKGROUND = ["color", "image", "position", "size", "repeat"].map((name) => `background-${name}`);
const STILL_CSS =
  "@layer inlay{*,::before,::after{animation:none!important;transition:none!important;" +
  "scroll-behavior:auto!important;scroll-snap-align:none!important}}";

/** In the picture, the root is an `<svg>` of ours, and media queries ask about the picture. */
function adapted(css: string): string {
  return withPreludes(css, (prelude) => {
    const [, before, query] = /^(\s*(?:\/\*.*?\*\/\s*)*@media)(.*)$/is.exec(prelude) ?? [];
    if (query) return `${before} ${matchMedia(query).matches ? "all" : "not all"}`;
    return prelude
      .replace(/:([\w-]+)/g, (whole, name) =>
        ["root", ...STATES].includes(name) ? `[data-inlay-${name}]` : whole,
      )
      .replace(/(?<=^|[\s>+~,(/])svg(?![\w-])/g, "svg:where(:not([data-inlay-frame]))");
  });
}

/** HTML allows names, such as `@click`, that would make the picture invalid XML. */
function dropOddNames(copy: Element): void {
  for (const { name, namespaceURI } of [...native(copy).attributes]) {
    const isValid = (namespaceURI ? /^(xlink|xml):[a-z]+$/i : /^[a-z_][\w.-]*$/i).test(name);
    if (!isValid || name === "xmlns") native(copy).removeAttribute(name);
  }
}

/** A page paints the body's background over its whole canvas, unless the root has one. */
function spreadBackground(pairs: Pairs): Element {
  const { backgroundColor, backgroundImage } = getComputedStyle(document.documentElement);
  const isBare = backgroundColor === "rgba(0, 0, 0, 0)" && backgroundImage === "none";
  const owner = (isBare && document.body) || document.documentElement;
  const canvas = scratch().createElement("inlay-canvas");
  addStyle(canvas, `all:initial!important;display:flow-root!important;height:100%!important;`);
  addStyle(canvas, computed(owner, BACKGROUND));
  addStyle(pairs.get(owner) as Element, "background:none!important");
  return canvas;
}

async function drawing(width: number, height: number): Promise<string> {
  const root = document.documentElement;
  const pairs = copyTree(root);
  const [page, body] = [pairs.get(root) as Element, pairs.get(document.body)];
  const overrides = new Overrides(pairs);
  holdStill(pairs, overrides);
  const canvas = spreadBackground(pairs);
  canvas.append(page);
  page.setAttribute("data-inlay-root", "");
  // The picture holds all of the content, so its own viewport may be larger than the frame's.
  overrides.keep(root, ["width", "height", "font-size"]);
  if (view.fixed) {
    const [across, down] = [root.clientWidth / 100, frameHeight() / 100];
    addStyle(
      page,
      `--inlay-vh:${down}px;--inlay-vmin:${Math.min(across, down)}px;--inlay-vmax:${Math.max(across, down)}px`,
    );
  }
  addStyle(page, "overflow:visible!important");
  if (body && view.zoom) addStyle(body, "scale:none!important");
  if (view.zoom && view.fullscreen)
    for (const part of document.querySelectorAll("body>svg")) overrides.keep(part, ["height"]);
  const style = page.appendChild(scratch().createElement("style"));
  style.textContent = adapted(adoptedCss()) + STILL_CSS + overrides.css;
  await carrySheets(pairs, adapted);
  for (const copy of pairs.values()) dropOddNames(copy);

  const box = `all:initial;display:block;width:${width}px;height:${height}px;`.replaceAll(";", "!important;");
  const rem = computed(root, ["font-size"]);
  return (
    `<svg xmlns="${SVG}" data-inlay-frame="" width="${width}" height="${height}" style="${box}${rem}">` +
    `<foreignObject style="${box}" width="${width}" height="${height}">` +
    `${new XMLSerializer().serializeToString(canvas)}</foreignObject></svg>`
  );
}

export async function png(): Promise<Blob | null> {
  const root = document.documentElement;
  const zoom = (view.zoom ?? 100) / 100;
  const [width, height] = [Math.round(root.scrollWidth / zoom), Math.round(root.scrollHeight / zoom)];
  // biome-ignore lint/suspicious/noControlCharactersInRegex: XML allows none of them
  const markup = (await drawing(width, height)).replace(/[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g, "");
  const picture = new Image();
  // The URL parser encodes the rest, and unlike `encodeURIComponent` it accepts any text.
  picture.src = `data:image/svg+xml,${markup.replace(/[%#\s]/g, encodeURIComponent)}`;
  await picture.decode();

  const canvas = document.createElement("canvas");
  const scale = Math.min(SCALE, PNG_SIDE_PIXELS / (Math.max(width, height) + 2 * PADDING));
  [canvas.width, canvas.height] = [(width + 2 * PADDING) * scale, (height + 2 * PADDING) * scale];
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = getComputedStyle(root).getPropertyValue("--color-background-primary");
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(picture, PADDING * scale, PADDING * scale, width * scale, height * scale);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
