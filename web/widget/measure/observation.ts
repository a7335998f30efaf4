// The figures and words in an observation, as the card can read them.

import { Math } from "../builtins.ts";
import { excerpt } from "../channel.ts";

export function quoted(label: string): string {
  return excerpt(label, 60);
}

/** Rounded, so that two readings of something still are equal. */
export function toTenths(figure: number): number {
  return Math.min(Math.max(0, Math.floor(figure * 10)), 1e7) / 10 || 0;
}

export function wholePixels(pixels: number): number {
  return Math.ceil(toTenths(pixels));
}
