// Labels that are on screen but hard to read: too small, too faint, or on top of each other.

import { MIN_CONTRAST, MIN_TEXT_PIXELS } from "#generated/limits.ts";
import type { Observation } from "#generated/wire.ts";
import { Math, native } from "../builtins.ts";
import { isInside } from "../elements.ts";
import { overlap } from "./clipping.ts";
import { contrast, hex, over } from "./colour.ts";
import { isMasked, isRecoloured, mayFaceAway } from "./excuses.ts";
import { quoted, toTenths, wholePixels } from "./observation.ts";
import { backdropOf, covers, type Label, layers, middleOf, type Scene } from "./scene.ts";

/** Ornaments and emoji are not read. The pattern is slow to compile, so it is asked last. */
const READABLE = /[\p{L}\p{N}]/u;

export function tiny(label: Label): Observation | undefined {
  if (label.size >= MIN_TEXT_PIXELS - 0.05 || !READABLE.test(label.text)) return undefined;
  if (native(label.element).closest("sub,sup,math,.katex,[baseline-shift]")) return undefined;
  return {
    type: "tiny-text",
    label: quoted(label.text),
    size: toTenths(label.size),
    scale: Math.round(label.scale * 100),
  };
}

export function faint(label: Label, scene: Scene): Observation | undefined {
  if (!label.colour?.[3]) return undefined;
  const backdrop = backdropOf(label, scene);
  if (!backdrop) return undefined;
  const ink = over(label.colour, backdrop, label.opacity);
  const ratio = contrast(ink, backdrop);
  return ratio >= MIN_CONTRAST ||
    !READABLE.test(label.text) ||
    native(label.element).closest(":disabled,[aria-disabled=true]") ||
    isRecoloured(label)
    ? undefined
    : {
        type: "low-contrast",
        label: quoted(label.text),
        ratio: toTenths(ratio),
        ink: hex(ink),
        backdrop: hex(backdrop),
      };
}

export function overlaps(labels: Label[], scene: Scene): Observation[] {
  const layerOf = layers();
  /** A menu or a dialog with its own background hides what is under it, as it should. */
  const isOverlay = (top: Label, under: Label): boolean => {
    const layer = layerOf(top.element);
    const [x, y] = middleOf(top.box);
    const hides = (patch: Scene["patches"][number]): boolean =>
      isInside(patch.element, layer) &&
      isInside(top.element, patch.element) &&
      covers(patch, x, y) &&
      (patch.colour?.[3] ?? 1) > 0.7;
    return layer !== null && !isInside(under.element, layer) && scene.patches.some(hides);
  };
  const collision = (a: Label, b: Label): number => {
    const size = Math.min(a.size, b.size);
    const depths = a.lines.flatMap((first) => b.lines.map((second) => overlap(first, second)));
    const [width, height] = depths.find(([width, height]) => width > size * 0.35 && height > size * 0.25) ?? [
      0, 0,
    ];
    return Math.min(width, height);
  };
  const isDeliberate = (a: Label, b: Label): boolean => {
    // The same words twice, a little apart, make a shadow or an outline.
    const isShadow =
      a.text === b.text && Math.abs(a.box.left - b.box.left) + Math.abs(a.box.top - b.box.top) < a.size * 0.4;
    const formula = native(a.element).closest("math,.katex");
    return (
      isShadow ||
      [a, b].some((label) => mayFaceAway(label) || isMasked(label)) ||
      isInside(b.element, formula) ||
      isOverlay(a, b) ||
      isOverlay(b, a)
    );
  };

  const candidates = labels.filter((label) => !label.isSlanted && label.opacity > 0.25);
  candidates.sort((a, b) => a.box.top - b.box.top);
  const found: Observation[] = [];
  for (const [index, a] of candidates.entries()) {
    for (let next = index + 1, b = candidates[next]; b && b.box.top < a.box.bottom; b = candidates[++next]) {
      const pixels = a.box.left < b.box.right && b.box.left < a.box.right ? collision(a, b) : 0;
      if (pixels === 0 || !READABLE.test(a.text) || !READABLE.test(b.text) || isDeliberate(a, b)) continue;
      found.push({
        type: "overlapping-text",
        label: quoted(a.text),
        other: quoted(b.text),
        pixels: wholePixels(pixels),
      });
      break;
    }
  }
  return found;
}
