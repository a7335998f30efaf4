// A label that is too small to read.

import { MIN_TEXT_PIXELS } from "#generated/limits.ts";
import type { Observation } from "#generated/wire.ts";
import { isInside } from "../../elements.ts";
import { shrunk } from "../../layout/fit.ts";
import { isMasked, isSmallOnPurpose } from "../exemptions.ts";
import { about, READABLE, tenths } from "../observation.ts";
import type { Label } from "../scene.ts";

export function tiny(label: Label): Observation | undefined {
  if (label.size >= MIN_TEXT_PIXELS - 0.05 || !READABLE.test(label.text)) return undefined;
  if (isSmallOnPurpose(label) || isMasked(label)) return undefined;
  const growth = [...shrunk].find(([drawing]) => isInside(label.element, drawing))?.[1] ?? 1;
  const isReadable = label.size * growth >= MIN_TEXT_PIXELS - 0.05;
  return about(
    isReadable ? "fitted-text" : "tiny-text",
    label,
    tenths(label.size * (isReadable ? 1 : growth)),
  );
}
