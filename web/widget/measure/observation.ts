// The figures and words in an observation, as the card can read them.

import { QUOTED_UNITS } from "#generated/limits.ts";
import type { Observation, ObservationKind } from "#generated/wire.ts";
import { Math, native } from "../builtins.ts";
import { excerpt } from "../channel.ts";

/** Ornaments and emoji are not read. The pattern is slow to compile, so it is asked last. */
export const READABLE = /[\p{L}\p{N}]/u;

export function quoted(label: string): string {
  return excerpt(label, QUOTED_UNITS);
}

/** Rounded down, so that a figure under a minimum never reads as the minimum. */
export function tenths(figure: number): number {
  return Math.min(Math.max(0, Math.floor(figure * 10)), 1e7) || 0;
}

export function wholePixels(pixels: number): number {
  return Math.ceil(tenths(pixels) / 10);
}

export function about(
  kind: ObservationKind,
  label: { element: Element; text: string; library?: string },
  amount = 0,
  detail = "",
): Observation {
  const library =
    label.library ?? (native(label.element).closest("svg[aria-roledescription]") ? "Mermaid" : "");
  const id = native(label.element).closest("[id]:not(svg,body)")?.getAttribute("id") ?? "";
  return { kind, subject: quoted(label.text), detail, amount, library, id: quoted(id) };
}
