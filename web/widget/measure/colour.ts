// Colours as the browser computed them, and WCAG contrast.

import { Map, Math, Number, OffscreenCanvas } from "../builtins.ts";

/** Red, green and blue from 0 to 255, then alpha from 0 to 1. */
export type Colour = [number, number, number, number];

const parsed = new Map<string, Colour>();
let pixel: OffscreenCanvasRenderingContext2D | null | undefined;

export function parseColour(css: string): Colour {
  let colour = parsed.get(css);
  if (!colour) {
    let channels = /^#[\da-f]{6}$/.test(css)
      ? css.match(/\w\w/g)?.map((hex) => Number.parseInt(hex, 16))
      : undefined;
    channels ??= css.startsWith("rgb") ? css.match(/[\d.]+/g)?.map(Number) : painted(css);
    const [red = 0, green = 0, blue = 0, alpha = 1] = channels ?? [];
    colour = [red, green, blue, alpha];
    if (parsed.size < 1000) parsed.set(css, colour);
  }
  return colour;
}

/** For `oklch()` and the like, which stay as written when computed. */
function painted(css: string): number[] {
  pixel ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pixel) return [];
  pixel.clearRect(0, 0, 1, 1);
  pixel.fillStyle = css;
  pixel.fillRect(0, 0, 1, 1);
  return [...pixel.getImageData(0, 0, 1, 1).data].map((value, index) => (index === 3 ? value / 255 : value));
}

export function over(top: Colour, bottom: Colour, opacity = 1): Colour {
  const alpha = top[3] * opacity;
  const mix = (channel: 0 | 1 | 2): number => top[channel] * alpha + bottom[channel] * (1 - alpha);
  return [mix(0), mix(1), mix(2), 1];
}

function linear(channel: number): number {
  const value = channel / 255;
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

function luminance(colour: Colour): number {
  return 0.2126 * linear(colour[0]) + 0.7152 * linear(colour[1]) + 0.0722 * linear(colour[2]) + 0.05;
}

export function contrast(first: Colour, second: Colour): number {
  const ratio = luminance(first) / luminance(second);
  return Math.max(ratio, 1 / ratio);
}

export function hex(colour: Colour): string {
  const pair = (value: number): string => Math.round(value).toString(16).padStart(2, "0");
  return `#${colour.slice(0, 3).map(pair).join("")}`;
}
