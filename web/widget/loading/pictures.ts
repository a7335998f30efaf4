// Stands in for a remote picture, so that the layout around it holds.

import { Element, encodeURIComponent, Math, Number, native, URL } from "../builtins.ts";
import { isRemote } from "./files.ts";

const USUAL_SIZE = [300, 200];
const LABEL_LENGTH = 40;
/** How picture services take a size: `960x320`, `/400/300`, `?w=400&h=300`, and `/64` for a square. */
const SIZES = [
  /(\d{2,4})x(\d{2,4})/,
  /\/(\d{2,4})\/(\d{2,4})(?![\w-]|\/\d)/,
  /[?&]w(?:idth)?=(\d+)(?:.*&h(?:eight)?=(\d+))?/,
];
const SQUARE = /\/(\d{2,3})(?:[?/]|$)/;

function addressKey(picture: Element): string {
  if (picture.localName === "img") return "src";
  return picture.hasAttribute("href") ? "href" : "xlink:href";
}

/** The address, if this is a remote `<img>` or `<image>`. */
export function remotePicture(target: unknown): string | undefined {
  if (!(target instanceof Element) || !/^(img|image)$/.test(native(target).localName)) return undefined;
  const address = target.getAttribute(addressKey(target));
  return isRemote(address) ? address.trim() : undefined;
}

function sizeOf(picture: Element, address: string): number[] {
  const [width, height] = ["width", "height"].map((name) => Number(picture.getAttribute(name)));
  if (width && height) return [width, height];
  const side = SQUARE.exec(address)?.[1];
  const [, across = side, down = side] = SIZES.map((size) => size.exec(address)).find((found) => found) ?? [];
  return Number(across) ? [Number(across), Number(down) || (Number(across) * 2) / 3] : USUAL_SIZE;
}

export function showPicture(picture: Element, source: string): void {
  const sources = picture.closest("picture")?.querySelectorAll("source") ?? [];
  for (const other of [picture, ...sources]) other.removeAttribute("srcset");
  picture.setAttribute(addressKey(picture), source);
}

export function showPlaceholder(picture: Element, address: string): void {
  const [width = 0, height = 0] = sizeOf(picture, address);
  const host = URL.canParse(address, "https://a") ? new URL(address, "https://a").host : "";
  const words = [...(picture.getAttribute("alt") || host)];
  const label = words.slice(0, LABEL_LENGTH).join("") + (words.length > LABEL_LENGTH ? "…" : "");
  const size = Math.min(height / 8, (1.3 * width) / Math.max(label.length, 24));
  const text = label.toWellFormed().replace(/[<&\p{Cc}]/gu, (c) => (c < " " ? " " : `&#${c.charCodeAt(0)};`));
  // Mid grey reads on either theme, so the picture need not change with it.
  const drawing =
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">` +
    '<rect width="100%" height="100%" fill="#888" opacity=".2"/>' +
    `<path transform="translate(${width / 2} ${height / 2}) scale(${size / 10})" fill="none" stroke="#808080" ` +
    'stroke-linejoin="round" d="M-10-17h20v15h-20zv13l6-6 5 5 3-3 6 5"/>' +
    `<text x="50%" y="50%" dy="1.2em" text-anchor="middle" font-family="sans-serif" font-size="${size}" ` +
    `fill="#808080">${text}</text></svg>`;
  showPicture(picture, `data:image/svg+xml,${encodeURIComponent(drawing)}`);
}
